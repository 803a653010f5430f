//! Why a text was not read.

use crate::game::{BoardError, MoveError, PositionError, Variant, VariantError};

/// Why a text is no position, game or log. Its kind tells a front which setting would mend it.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum ReadError {
    #[error("there is no board here: write one like xo./.x./...")]
    NoBoard,
    #[error("it holds no game: give SGF that starts with (; or a .psq, or moves such as b2a1c3")]
    NoGame,
    #[error("there is no move to review")]
    NoMove,
    #[error("the text is longer than the limit of {0} bytes")]
    TooLong(usize),
    #[error("the rows differ in length: write a position like xo./.x./...")]
    Ragged,
    /// The text itself must be mended, as the message says.
    #[error("{0}")]
    Malformed(String),
    /// A cell holds something that is no mark in the coding.
    #[error("{0}")]
    Mark(String),
    #[error("this is more than one {0}: give one")]
    Several(&'static str),
    #[error("no square board has {0}: put / between the rows, or give the size")]
    CellCount(String),
    #[error("{0}: give the size")]
    OpenSize(&'static str),
    #[error("this board has {0}, but the size is {rows}x{columns}", rows = .1.0, columns = .1.1)]
    WrongSize(String, (usize, usize)),
    #[error("{0}; it makes sense with the marks {1} (X,O,EMPTY)")]
    OtherCoding(String, String),
    #[error("{0}; it is possible if {1} in a row win")]
    OtherK(Box<ReadError>, usize),
    /// The record is of a game that dooz does not play, unless it is told a rule to read it under.
    #[error("{0}")]
    OtherRule(String),
    #[error("{0}; a puzzle needs the side to move")]
    Uneven(PositionError),
    #[error(transparent)]
    Impossible(#[from] PositionError),
    #[error(transparent)]
    Variant(#[from] VariantError),
    /// The board is over 8×8, where only a small one will do.
    #[error(transparent)]
    TooLarge(BoardError),
    #[error("{0} (it was read as {1})")]
    Moves(MoveError, Variant),
    #[error("game {0}: {1}")]
    Game(usize, Box<ReadError>),
    /// The file is not text, or there is too much of it.
    #[error("{0}")]
    Text(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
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
