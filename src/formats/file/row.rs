//! What a file of boards gives: rows, or the reason why it gives none.

use super::layout::Labelled;
use crate::formats::reader::small;
use crate::formats::{Marks, ReadError, TextError};
use crate::game::{Position, State};

/// Why a file of boards cannot be read, or no further.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The rows make sense only under this coding.
    #[error(
        "its boards only make sense under another coding (X,O,EMPTY): add --marks {}",
        .0.as_argument()
    )]
    OtherCoding(Marks),
    /// The rows can be read in more than one way. The text says how to settle it.
    #[error("{0}")]
    Unclear(String),
    /// The file is not text, or reading it failed.
    #[error(transparent)]
    Text(#[from] TextError),
}

/// One row of a file: a position, or the reason why it is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    line: u64,
    position: Result<Position, ReadError>,
    /// The position, if it has a side over 8.
    large: Option<State>,
    label: String,
}

impl Row {
    pub(super) fn new(line: u64, read: Result<Labelled, ReadError>) -> Self {
        let (position, large, label) = match read {
            Ok((any, label)) => (small(&any), any.small().is_none().then_some(any), label),
            Err(fault) => (Err(fault), None, String::new()),
        };
        Self {
            line,
            position,
            large,
            label,
        }
    }

    /// The number of the row's first line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The row's position.
    ///
    /// # Errors
    /// If the row is not a board, or no game reaches it.
    pub fn position(&self) -> Result<Position, &ReadError> {
        self.position.as_ref().copied()
    }

    /// Like [`position`](Self::position), for a board of any size.
    ///
    /// # Errors
    /// If the row is not a board, or no game reaches it.
    pub fn any_position(&self) -> Result<State, &ReadError> {
        match &self.large {
            Some(large) => Ok(large.clone()),
            None => self.position().map(State::from),
        }
    }

    /// What else the row holds, with spaces between the fields. It may be empty.
    pub fn label(&self) -> &str {
        &self.label
    }
}
