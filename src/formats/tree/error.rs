//! Why a written tree was refused, and where.

use std::fmt;

use crate::search::ShapeError;

pub(super) type Read<T = ()> = Result<T, TreeError>;

/// Why a written tree was refused. It prints with the line and the column, if it has them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{reason}", spot.map_or(String::new(), |spot| format!("{spot}: ")))]
pub struct TreeError {
    pub(super) reason: String,
    pub(super) spot: Option<Spot>,
}

impl TreeError {
    /// The line and the column of the fault, both counted from 1.
    pub(crate) fn line_and_column(&self) -> Option<(usize, usize)> {
        (self.spot).map(|spot| (spot.line as usize, spot.column as usize))
    }
}

impl From<ShapeError> for TreeError {
    fn from(error: ShapeError) -> Self {
        let reason = error.to_string();
        Self { reason, spot: None }
    }
}

/// A place in the text, counted from 1. A column is a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) line: u32,
    pub(super) column: u32,
}

impl Spot {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    pub(super) fn refuse<T>(self, reason: impl fmt::Display) -> Read<T> {
        Err(TreeError {
            reason: reason.to_string(),
            spot: Some(self),
        })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 1 {
            write!(formatter, "line {}, ", self.line)?;
        }
        write!(formatter, "column {}", self.column)
    }
}
