//! What the person types, or a pipe sends.

use crate::game::Cell;
use std::io::{self, BufRead, Read};

use crate::game::{CellError, State};
use anyhow::{Context, Result, ensure};

/// Only a stream that is not text has a longer line, and that may never end.
const MAX_LINE_MEGABYTES: usize = 16;

pub(super) const HELP: &str = "\
In a game, type one of these on a line:
  5 or b2   play a cell, by its number or by its column and row
  hint      the value of the position, and the best moves
  why       the scores behind your opponent's last move; up to 8x8, beside minimax's verdict
  why now   the same for the board as it stands
  undo      take back your last move
  quit      leave";

#[derive(Clone, Copy)]
pub(super) enum Request {
    Move(Cell),
    Hint,
    Why,
    WhyNow,
    Undo,
    Help,
    Quit,
    Rematch,
    SwapSides,
    NoRematch,
    Nothing,
}

impl Request {
    pub(super) fn parse(line: &str, position: &State) -> Result<Self, CellError> {
        let line = line.to_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();

        Ok(match words[..] {
            [] => Self::Nothing,
            ["hint" | "h"] => Self::Hint,
            ["why" | "why?" | "w"] => Self::Why,
            ["why" | "w", "now"] => Self::WhyNow,
            ["undo" | "u"] => Self::Undo,
            ["help" | "?"] => Self::Help,
            ["quit" | "q" | "exit"] => Self::Quit,
            ["yes" | "y" | "rematch" | "again"] => Self::Rematch,
            ["swap" | "s"] => Self::SwapSides,
            ["no" | "n"] => Self::NoRematch,
            _ => Self::Move(position.board().parse_cell(&line)?),
        })
    }
}

/// The next line of standard input, or `None` at its end.
pub(super) fn read_line() -> Result<Option<String>> {
    let most = MAX_LINE_MEGABYTES << 20;
    let mut bytes = Vec::new();

    let length = (io::stdin().lock().take(most as u64 + 1))
        .read_until(b'\n', &mut bytes)
        .context("cannot read standard input")?;
    ensure!(
        length <= most,
        "a line of the input is longer than {MAX_LINE_MEGABYTES} MB; send one move a line"
    );

    let text = String::from_utf8_lossy(&bytes);
    let line = text.trim_start_matches('\u{feff}').trim();
    Ok((length > 0).then(|| line.chars().map(western_digit).collect()))
}

/// Persian and Arabic keyboards type digits of their own.
fn western_digit(character: char) -> char {
    let zero = match character {
        '۰'..='۹' => '۰',
        '٠'..='٩' => '٠',
        _ => return character,
    };
    char::from_digit(u32::from(character) - u32::from(zero), 10).unwrap_or(character)
}
