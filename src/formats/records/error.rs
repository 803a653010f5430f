//! Why a record was not read.

use crate::formats::{ReadError, TextError};
use crate::game::{Mark, PositionError, Variant, VariantError};

/// Why a file of games, or a game in it, was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The text is in none of the known forms.
    #[error("it holds no game: give SGF, .psq, or a list of moves such as b2a1c3 or 5 1 9")]
    NoGame,
    /// There are more games than this limit.
    #[error("it passes the limit of {0} games: split it")]
    TooMany(usize),
    /// The first number was asked for, and there are as many games as the second.
    #[error("it has no game {0}: its games go from 1 to {1}")]
    NoSuchGame(usize, usize),
    /// The game with this number is wrong, for the reason given.
    #[error("game {0}: {1}")]
    Game(usize, String),
    /// The text is a board, but no position.
    #[error(transparent)]
    Position(#[from] ReadError),
    /// The file is not text, or reading it failed.
    #[error(transparent)]
    Text(#[from] TextError),
}

/// What is wrong with one game.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("it is cut short: a bracket is not closed")]
    CutShort,
    #[error("it is not well-formed SGF ({0}): a ] in a text is written \\]")]
    Syntax(String),
    #[error("it passes the limit of {0} {1}")]
    Limit(usize, &'static str),
    #[error("{0} cannot be read")]
    Unreadable(String),
    #[error("it is a game of {0}, and dooz plays marks in a row, which SGF calls GM[4]")]
    OtherGame(String),
    #[error("{0}; --rule reads its moves under one of those")]
    OtherRule(VariantError),
    #[error("its board is {}x{}: leave out --size", .0.0, .0.1)]
    OtherSize((usize, usize)),
    #[error("the file's games are not all of 3x3: give their board with --size ROWSxCOLS")]
    NoSize,
    #[error("marks are set up after move {0}: dooz takes them only before the first move")]
    LateSetUp(usize),
    #[error("the set-up mark {0:?} is not on the board")]
    StrayMark(String),
    #[error("its set-up marks are no position: {0}")]
    SetUp(#[from] PositionError),
    #[error("move {0}: it is {1}'s turn, and nobody may pass")]
    OutOfTurn(usize, Mark),
    #[error("{0} (it was read as {1}; --size, -k and --rule say otherwise)")]
    Illegal(String, Variant),
    #[error(transparent)]
    Board(#[from] VariantError),
}
