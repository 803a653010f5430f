//! Files of openings for a match: a list of moves on each line.

use std::io::Read;

use super::boards::{BOARD_NAMES, LIST_NAMES};
use super::sheet::{Lines, MAX_BYTES, Separator, column_named, plain};
use super::{ReadError, TextError};
use crate::game;
use crate::game::move_list::MoveListError;
use crate::game::{State, Variant};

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
        let state = State::from_moves(board.into(), text)?;
        Ok((!state.is_over()).then(|| state.moves().to_vec()))
    })
}

/// Like [`openings`], for five in a row.
///
/// # Errors
/// As for [`openings`].
pub fn gomoku_openings(input: impl Read, board: Variant) -> Result<Vec<State>, OpeningsError> {
    read(input, |text| {
        let position = State::from_moves(board, text)?;
        Ok((!position.is_over()).then_some(position))
    })
}

/// `parse` gives `None` for a finished game.
fn read<T>(
    input: impl Read,
    parse: impl Fn(&str) -> Result<Option<T>, MoveListError>,
) -> Result<Vec<T>, OpeningsError> {
    let mut openings = Vec::new();
    let mut lines = Lines::new(input)?;
    let mut column = None;

    while let Some(line) = lines.next()? {
        if line.is_filler() {
            continue;
        }
        let refusal = |fault| OpeningsError::Line(line.number, fault);
        let row = (line.text.as_deref()).ok_or(refusal(ReadError::TooLong(MAX_BYTES)))?;

        let list = match column {
            Some((separator, column)) => Separator::split(separator, row)
                .get(column)
                .map(String::from),
            None if let Some(found) = column_in(row) => {
                column = Some(found);
                continue;
            }
            None => Some(row.into()),
        };
        let list = list.ok_or(refusal(ReadError::NoBoard))?;
        let opening = parse(&plain(&list))
            .map_err(|fault| refusal(ReadError::Malformed(fault.to_string())))?;

        if openings.len() == MAX_OPENINGS {
            return Err(OpeningsError::TooMany);
        }
        openings.push(opening.ok_or(OpeningsError::Finished(line.number))?);
    }

    if openings.is_empty() {
        return Err(OpeningsError::Empty);
    }
    Ok(openings)
}

/// Where the openings are, if `row` is a header with a column such as `moves`.
fn column_in(row: &str) -> Option<(Separator, usize)> {
    let separator = Separator::ALL.into_iter().find(|it| it.is_in(row));
    let separator = separator.unwrap_or(Separator::Character('\t'));
    let names = separator.names(row);

    let column = column_named(&names, &LIST_NAMES).or(column_named(&names, &BOARD_NAMES))?;
    Some((separator, column))
}
