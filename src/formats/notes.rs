//! What a text says besides the cells: the side to move, and k.

use super::clean::plain;
use super::error::excerpt;
use super::sign::Sign;
use super::{Marks, ReadError};
use crate::game::Mark;

/// What a column or a JSON field that holds a board is called, as `bare_name` gives it.
pub(super) const BOARD_NAMES: [&str; 5] = ["position", "board", "state", "cells", "grid"];

/// The same for a list of moves.
pub(super) const LIST_NAMES: [&str; 2] = ["moves", "opening"];

/// The same for the side to move.
pub(super) const MOVER_NAMES: [&str; 5] = ["tomove", "mover", "turn", "sidetomove", "toplay"];

/// What a text says about its board, besides the cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Notes {
    pub(super) to_move: Option<Mark>,
    pub(super) k: Option<usize>,
}

impl Notes {
    /// The k that a field gives, if it is filled in.
    pub(super) fn k_named(text: &str) -> Result<Option<usize>, ReadError> {
        match Sign::of(&plain(text)) {
            Sign::Blank => Ok(None),
            Sign::Number(k @ 0..) => Ok(Some(k as usize)),
            _ => Err(ReadError::LineLength(excerpt(text))),
        }
    }

    /// Takes what a caption such as `4x4 k4, O to move` says. The first caption to say it counts.
    pub(super) fn take_from(&mut self, caption: &str) {
        let caption = caption.to_lowercase();
        let words: Vec<&str> = caption
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();

        let side = words.windows(3).find_map(|words| match *words {
            [side, "to", "move" | "play"] | ["to", "move" | "play", side] => Sign::of(side).mark(),
            _ => None,
        });
        let k = words
            .iter()
            .find_map(|word| word.strip_prefix('k')?.parse().ok());

        self.to_move = self.to_move.or(side);
        self.k = self.k.or(k);
    }
}

/// Splits `xo./.x./... o` into the board and the side to move.
pub(super) fn split_off_side(text: &str) -> Option<(&str, Mark)> {
    let text = text.trim_end();
    let (board, side) = text
        .strip_suffix(" to move")
        .unwrap_or(text)
        .rsplit_once(char::is_whitespace)?;

    // In `x o x . . . . . . o` the last letter is as likely a cell too many.
    let is_one_list = !board.contains(['/', '\n']) && board.split_whitespace().count() > 8;
    let is_listed = board.contains(',') && board.matches(',').count() > 1;

    // Where spaces are the empty cells, it is as likely the last row.
    let above = board.trim_end().rsplit_once('\n').map(|(_, last)| last);
    let is_row = above.is_some_and(|line| line.chars().all(|c| "xoXO ".contains(c)));

    let side = Sign::of(side)
        .mark()
        .filter(|_| !is_one_list && !is_listed && !is_row)?;
    Some((board.trim_end_matches(','), side))
}

pub(super) fn side_after_list(text: &str) -> Option<Mark> {
    let (_, after) = text.rsplit_once([']', ')', '}'])?;
    Sign::of(after.trim_start_matches(',')).mark()
}

/// The side that a field such as `o` or `-1` names, if it is filled in.
pub(super) fn side_named(text: &str, marks: Option<&Marks>) -> Result<Option<Mark>, ReadError> {
    let text = plain(text);
    if let Some(side) = marks.and_then(|marks| marks.meaning(&text)) {
        return Ok(side);
    }

    match Sign::of(&text) {
        Sign::Letter(side) => Ok(Some(side)),
        Sign::Number(1) => Ok(Some(Mark::X)),
        Sign::Number(-1 | 2) => Ok(Some(Mark::O)),
        Sign::Blank | Sign::Number(0) => Ok(None),
        _ => Err(ReadError::Side(excerpt(&text))),
    }
}
