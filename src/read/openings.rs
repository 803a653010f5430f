//! Files of openings for a match: a list of moves on each line.

use std::io::Read;

use super::any::small_game;
use super::clean::plain;
use super::{Entries, ReadError, TextError};
use crate::move_list::MoveListError;
use crate::{game, gomoku};

const MAX_OPENINGS: usize = 200_000;

/// Why a file of openings was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningsError {
    /// The line with this number is no opening.
    #[error("line {0}: {1}")]
    Line(u64, ReadError),
    /// The opening on this line leaves nothing to play.
    #[error("line {0}: the game is over after these moves; an opening must leave it open")]
    Finished(u64),
    /// The file holds no opening.
    #[error("it holds no opening: write one on each line, such as h8i9j10")]
    Empty,
    /// The file is past the limit.
    #[error("it holds more than {MAX_OPENINGS} openings: leave some out")]
    TooMany,
    /// The file is not text, or reading it failed.
    #[error(transparent)]
    Text(#[from] TextError),
}

/// Reads openings for a small board: on each line, moves such as `b2a1` or offsets such as `0,0, -1,-1`.
///
/// # Errors
/// If there is none, or one holds an illegal move or ends the game. The error names the line.
pub fn openings(
    input: impl Read,
    board: game::Board,
) -> Result<Vec<Vec<game::Cell>>, OpeningsError> {
    read(input, |text| {
        let (position, moves) = small_game(board, text)?;
        Ok((!position.is_over()).then_some(moves))
    })
}

/// Like [`openings`], for five in a row.
///
/// # Errors
/// As for [`openings`].
pub fn gomoku_openings(
    input: impl Read,
    board: gomoku::Board,
) -> Result<Vec<gomoku::Position>, OpeningsError> {
    read(input, |text| {
        let position = gomoku::Position::from_moves(board, text)?;
        Ok((!position.is_over()).then_some(position))
    })
}

/// `parse` gives `None` for a finished game.
fn read<T>(
    input: impl Read,
    parse: impl Fn(&str) -> Result<Option<T>, MoveListError>,
) -> Result<Vec<T>, OpeningsError> {
    let mut openings = Vec::new();

    for entry in Entries::new(input)? {
        let entry = entry?;
        let opening = entry.text().and_then(|text| Ok(parse(&plain(text))?));
        let opening = opening.map_err(|fault| OpeningsError::Line(entry.line(), fault))?;

        if openings.len() == MAX_OPENINGS {
            return Err(OpeningsError::TooMany);
        }
        openings.push(opening.ok_or(OpeningsError::Finished(entry.line()))?);
    }

    if openings.is_empty() {
        return Err(OpeningsError::Empty);
    }
    Ok(openings)
}
