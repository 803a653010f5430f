//! What a text says besides the cells: the game that is played, and the side to move.

use super::marks::{Marks, Sign};
use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::{excerpt, plain};
use crate::game::{BoardChoice, Mark, Variant};

/// What a column or a record's field that holds a board is called, as `bare_name` gives it.
pub(crate) const BOARD_NAMES: [&str; 5] = ["position", "board", "state", "cells", "grid"];

/// The same for a list of moves.
pub(crate) const LIST_NAMES: [&str; 2] = ["moves", "opening"];

/// The same for the side to move.
pub(super) const MOVER_NAMES: [&str; 5] = ["tomove", "mover", "turn", "sidetomove", "toplay"];

#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    pub(super) board: BoardChoice,
    pub(super) to_move: Option<Mark>,
    /// Whether a drawing numbers its rows from the bottom.
    pub(super) is_from_the_bottom: bool,
}

impl Stated {
    /// Reads the fields for a game such as `15x15 k5 standard`, for k and for the side to move.
    /// Each may be empty.
    pub(super) fn in_fields(
        [game, k, mover]: [&str; 3],
        marks: Option<&Marks>,
    ) -> Result<Self, ReadError> {
        // The field may hold a board's cells instead, which are no game's name.
        let is_name = game.split_whitespace().nth(1) == Some("k5");
        let game = (!game.is_empty()).then(|| game.parse::<Variant>());
        let game = game.filter(|game| is_name || game.is_ok()).transpose()?;

        let mut stated = Self {
            board: game.map(BoardChoice::from).unwrap_or_default(),
            ..Self::default()
        };
        let refuse = |text: &str, why: &str| malformed(format!("{:?} is not {why}", excerpt(text)));

        match Sign::of(&plain(k)) {
            Sign::Blank => {}
            Sign::Number(k @ 0..) => stated.board.k = Some(k as usize),
            _ => return refuse(k, "a value for k: write how many marks in a row win"),
        }

        let mover = plain(mover);
        stated.to_move = match Sign::of(&mover) {
            _ if let Some(side) = marks.and_then(|marks| marks.meaning(&mover)) => side,
            Sign::Letter(side) => Some(side),
            Sign::Number(1) => Some(Mark::X),
            Sign::Number(-1 | 2) => Some(Mark::O),
            Sign::Blank | Sign::Number(0) => None,
            _ => return refuse(&mover, "a side to move: write x or o"),
        };
        Ok(stated)
    }

    /// Takes what a caption such as `4x4 k4, O to move` says. The first caption to say it counts.
    pub(super) fn take_from(&mut self, caption: &str) {
        let caption = caption.to_lowercase();
        let mut words: Vec<&str> = caption.split(|c: char| !c.is_alphanumeric()).collect();
        words.retain(|word| !word.is_empty());

        let side = words.windows(3).find_map(|words| match *words {
            [side, "to", "move" | "play"] | ["to", "move" | "play", side] => Sign::of(side).mark(),
            _ => None,
        });
        let k = (words.iter()).find_map(|word| word.strip_prefix('k')?.parse().ok());
        let rule = (words.iter().skip_while(|word| **word != "k5").nth(1))
            .and_then(|word| word.parse().ok());

        self.to_move = self.to_move.or(side);
        self.board.k = self.board.k.or(k);
        self.board.rule = self.board.rule.or(rule);
    }
}

/// Splits `xo./.x./... o` into the board and the side to move.
pub(super) fn split_off_side(text: &str) -> Option<(&str, Mark)> {
    let text = text.trim_end().trim_end_matches(" to move");
    let (board, side) = text.rsplit_once(char::is_whitespace)?;

    // In `x o x . . . . . . o` the last letter is as likely a cell too many.
    let is_one_list = !board.contains(['/', '\n']) && board.split_whitespace().count() > 8;
    let is_listed = board.matches(',').count() > 1;

    // Where spaces are the empty cells, it is as likely the last row.
    let above = board.trim_end().rsplit_once('\n');
    let is_row = above.is_some_and(|(_, line)| line.chars().all(|c| "xoXO ".contains(c)));

    let side = Sign::of(side).mark()?;
    (!is_one_list && !is_listed && !is_row).then_some((board.trim_end_matches(','), side))
}
