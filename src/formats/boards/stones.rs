//! A position as each side's stones, as puzzles are given: `x: h8 i8 j8 o: g8 a1, x to move`.

use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::excerpt;
use crate::game::move_list::{self, Place};
use crate::game::{Mark, Variant};

#[derive(Default)]
pub(super) struct Stones {
    stones: Vec<(Place, Mark)>,
    pub(super) to_move: Option<Mark>,
}

impl Stones {
    /// It gives `None` if the text does not start as such a list.
    pub(super) fn read(text: &str) -> Option<Result<Self, ReadError>> {
        let mut owner = side(text.split_once(':')?.0.trim())?;
        let text = text.replace(':', " ").to_lowercase();
        let (mut words, mut list) = (&move_list::names(&text)[..], Self::default());

        // Above a drawing, `X: Ada` names a player.
        let is_stone = |word: &&str| side(word).is_some() || move_list::place(word).is_some();
        words.get(1).copied().filter(is_stone)?;

        while let [word, rest @ ..] = words {
            words = rest;

            match (move_list::place(word), side(word), rest) {
                (Some(place), ..) => list.stones.push((place, owner)),
                (_, Some(side), ["to", "move" | "play", rest @ ..]) => {
                    (list.to_move, words) = (Some(side), rest);
                }
                (_, Some(side), _) => owner = side,
                _ => {
                    let form = "write a list of stones like x: h8 i8 o: g8, x to move";
                    let reason = format!("{:?} is no cell or side: {form}", excerpt(word));
                    return Some(malformed(reason));
                }
            }
        }
        Some(Ok(list))
    }

    /// The mark on each cell, in reading order.
    pub(super) fn marks(&self, board: Variant) -> Result<Vec<Option<Mark>>, ReadError> {
        let mut marks = vec![None; board.cells().len()];

        for &(place, side) in &self.stones {
            let refuse = |why| malformed(format!("the stone {} {why}", move_list::name(place)));

            match board.cell_at(place.0, place.1) {
                None => return refuse(format!("is off the board, which is {board}")),
                Some(cell) if marks[cell.index()].is_none() => marks[cell.index()] = Some(side),
                Some(_) => return refuse("is listed twice".into()),
            }
        }
        Ok(marks)
    }
}

fn side(word: &str) -> Option<Mark> {
    match word.to_lowercase().as_str() {
        "x" | "b" | "black" => Some(Mark::X),
        "o" | "w" | "white" => Some(Mark::O),
        _ => None,
    }
}
