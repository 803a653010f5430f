//! Why a board was not read.

use super::Marks;
use crate::game::text::{counted, shortened};
use crate::game::{BoardError, MoveListError, PositionError, VariantError};

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text holds no board.
    #[error("there is no board here: write one like xo./.x./...")]
    NoBoard,
    /// The text is longer than this many bytes.
    #[error("the text is longer than the limit of {0} bytes")]
    TooLong(usize),
    /// A cell holds something that is not a mark.
    #[error("{text:?} in cell {cell} is not a mark: write {expected}, or set --marks X,O,EMPTY")]
    #[non_exhaustive]
    Mark {
        /// The start of what the cell holds.
        text: String,
        /// The cell's number, counted from 1.
        cell: usize,
        /// What would have been read.
        expected: String,
    },
    /// The rows differ in length.
    #[error("the rows differ in length: write a position like xo./.x./...")]
    Ragged,
    /// The text can be read in more than one way, for the reason given.
    #[error("{0}")]
    Unclear(String),
    /// A list is cut short.
    #[error("the brackets do not match: write a list like [[1,-1,0],[0,1,0],[0,0,0]]")]
    Brackets,
    /// This many cells, with nothing between the rows, fill no square board.
    #[error(
        "{0} {verb} no square board: put / between the rows, or give --size ROWSxCOLS",
        verb = if *.0 == 1 { "cell makes" } else { "cells make" }
    )]
    CellCount(usize),
    /// A row of a table has too few fields or too many.
    #[error("this row has {}, but the others have {expected}", counted(*.found as u64, "field"))]
    #[non_exhaustive]
    Fields {
        /// How many the row has.
        found: usize,
        /// How many the file's rows have.
        expected: usize,
    },
    /// The field for the side to move holds this text.
    #[error("{0:?} is not a side to move: write x or o")]
    Side(String),
    /// The field for k holds this text.
    #[error("{0:?} is not a value for k: write how many marks in a row win")]
    LineLength(String),
    /// The board is not of the size that was asked for.
    #[error("this board has {found}, but the size is {}x{}", .size.0, .size.1)]
    #[non_exhaustive]
    WrongSize {
        /// What was there instead, such as `8 cells`.
        found: String,
        /// The rows and the columns asked for.
        size: (usize, usize),
    },
    /// The cells make no sense as they were read, but they do under another coding.
    #[error("{cause}; it makes sense with --marks {}", .marks.as_argument())]
    #[non_exhaustive]
    OtherCoding {
        /// What is wrong under the coding in use.
        cause: Box<ReadError>,
        /// The coding that fits.
        marks: Box<Marks>,
    },
    /// No game of three in a row reaches the board, but one with a longer line does.
    #[error("{cause}; if it takes more than 3 in a row, give -k, such as -k {k}")]
    #[non_exhaustive]
    OtherK {
        /// What is wrong if three in a row win.
        cause: Box<ReadError>,
        /// The least k that fits.
        k: usize,
    },
    /// The board is out of range.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// No game reaches these marks.
    #[error(transparent)]
    Impossible(#[from] PositionError),
    /// The size, k and the rule do not go together.
    #[error(transparent)]
    Variant(#[from] VariantError),
    /// A move in a list is not legal.
    #[error(transparent)]
    Moves(#[from] MoveListError),
    /// A list of moves does not say how large its board is.
    #[error("a list of moves needs its board: give --size ROWSxCOLS, such as 3x3 or 15x15")]
    MovesWithoutSize,
}

impl ReadError {
    /// Whether the text has a board's form, and only the game on it is impossible.
    pub fn is_about_play(&self) -> bool {
        matches!(self, Self::Impossible(_) | Self::OtherK { .. })
    }
}

/// As much of a user's text as a message needs.
pub(super) fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 24;

    shortened(text, MAX_CHARACTERS)
}
