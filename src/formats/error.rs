//! Why a board, a file of boards or a record was not read.

use super::sheet::TextError;
use crate::game::move_list::MoveListError;
use crate::game::{BoardError, PositionError, Variant, VariantError};

/// Why a text is no position or no game. Its kind tells a front which setting would mend it.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The text holds no board.
    #[error("there is no board here: write one like xo./.x./...")]
    NoBoard,
    /// The text is in none of the forms of a record.
    #[error("it holds no game: give SGF that starts with (; or a .psq, or moves such as b2a1c3")]
    NoGame,
    /// The text is longer than this many bytes.
    #[error("the text is longer than the limit of {0} bytes")]
    TooLong(usize),
    /// The rows differ in length.
    #[error("the rows differ in length: write a position like xo./.x./...")]
    Ragged,
    /// The text itself must be mended, as the message says.
    #[error("{0}")]
    Malformed(String),
    /// A cell holds something that is no mark in the coding.
    #[error("{0}")]
    Mark(String),
    /// The text holds more than one drawing or record.
    #[error("this is more than one {0}: give one")]
    Several(&'static str),
    /// This many cells, with nothing between the rows, fill no square board.
    #[error("no square board has {0}: put / between the rows, or give the size")]
    CellCount(String),
    /// The text leaves the board's size open, for this reason.
    #[error("{0}: give the size")]
    OpenSize(&'static str),
    /// The board has this many cells or rows, but this size was asked for.
    #[error("this board has {0}, but the size is {rows}x{columns}", rows = .1.0, columns = .1.1)]
    WrongSize(String, (usize, usize)),
    /// The cells make no sense as they were read, but they do under this coding.
    #[error("{0}; it makes sense with the marks {1} (X,O,EMPTY)")]
    OtherCoding(String, String),
    /// No game of three in a row reaches the board, but one with this k does.
    #[error("{0}; it is possible if {1} in a row win")]
    OtherK(Box<ReadError>, usize),
    /// The record is of a game that dooz does not play, unless it is told a rule to read it under.
    #[error("{0}")]
    OtherRule(String),
    /// The sides have not taken turns, and nothing says which is to move.
    #[error("{0}; a puzzle needs the side to move")]
    Uneven(PositionError),
    /// No game reaches these marks.
    #[error(transparent)]
    Impossible(#[from] PositionError),
    /// The size, k and the rule do not go together.
    #[error(transparent)]
    Variant(#[from] VariantError),
    /// The board is over 8×8, where only a small one will do.
    #[error(transparent)]
    TooLarge(BoardError),
    /// A move is not legal on this board.
    #[error("{0} (it was read as {1})")]
    Moves(MoveListError, Variant),
    /// The game with this number, of those in a file, is wrong.
    #[error("game {0}: {1}")]
    Game(usize, Box<ReadError>),
    /// The file is not text, or reading it failed.
    #[error(transparent)]
    Text(#[from] TextError),
}

impl ReadError {
    /// Whether the text has a board's form, and only the game on it is impossible.
    pub(crate) fn is_about_play(&self) -> bool {
        matches!(
            self,
            Self::Impossible(_) | Self::Uneven(_) | Self::OtherK(..)
        )
    }
}

pub(super) fn malformed<T>(reason: impl Into<String>) -> Result<T, ReadError> {
    Err(ReadError::Malformed(reason.into()))
}
