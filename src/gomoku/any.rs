//! Positions on a board of any size, for programs that serve small boards and five in a row alike.
//!
//! Each kind of board has its own type of cell, so here a cell is its number, counted from 1.

use std::fmt;

use crate::game::variant::Variant;
use crate::game::{self, Mark, Outcome};
use crate::gomoku;

/// A position on a board of any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyPosition {
    /// No side is over 8.
    Small(game::Position),
    /// Five in a row, with a side over 8.
    Large(gomoku::Position),
}

/// A text that names no cell of the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CellError(String);

impl AnyPosition {
    /// The empty board, with X to move.
    pub fn start(variant: Variant) -> Self {
        match variant.small() {
            Some(board) => Self::Small(game::Position::start(board)),
            None => {
                let board = variant
                    .try_into()
                    .expect("what is not small is five in a row");
                Self::Large(gomoku::Position::start(board))
            }
        }
    }

    /// The game that is played.
    pub fn variant(&self) -> Variant {
        match self {
            Self::Small(position) => position.board().into(),
            Self::Large(position) => position.board().into(),
        }
    }

    /// The position, if its board is small.
    pub fn small(&self) -> Option<&game::Position> {
        match self {
            Self::Small(position) => Some(position),
            Self::Large(_) => None,
        }
    }

    /// The position, if the game is five in a row on a board of whatever size.
    pub fn gomoku(&self) -> Option<gomoku::Position> {
        match self {
            Self::Small(position) => position.try_into().ok(),
            Self::Large(position) => Some(position.clone()),
        }
    }

    /// The side whose turn it is, or would be if the game went on.
    pub fn to_move(&self) -> Mark {
        match self {
            Self::Small(position) => position.to_move(),
            Self::Large(position) => position.to_move(),
        }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Small(position) => position.outcome(),
            Self::Large(position) => position.outcome(),
        }
    }

    /// Whether somebody has won, or the board is full.
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// The mark on a cell, if there is one.
    pub fn mark_at(&self, cell: usize) -> Option<Mark> {
        match self {
            Self::Small(position) => position.mark_at(position.board().cell(cell)?),
            Self::Large(position) => position.mark_at(position.board().cell(cell)?),
        }
    }

    /// The cells that may be played, in reading order.
    pub fn legal_moves(&self) -> Vec<usize> {
        match self {
            Self::Small(position) => position.legal_moves().numbers(),
            Self::Large(position) => position.legal_moves().map(gomoku::Cell::number).collect(),
        }
    }

    /// The cells of the line that won. Until then there are none.
    pub fn winning_line(&self) -> Vec<usize> {
        match self {
            Self::Small(position) => position
                .winning_line()
                .iter()
                .map(game::Cell::number)
                .collect(),
            Self::Large(position) => position
                .winning_line()
                .iter()
                .map(|cell| cell.number())
                .collect(),
        }
    }

    /// The position after a move, if that is legal.
    pub fn after(&self, cell: usize) -> Option<Self> {
        match self {
            Self::Small(position) => position
                .try_play(position.board().cell(cell)?)
                .ok()
                .map(Self::Small),
            Self::Large(position) => {
                let mut after = position.clone();
                after.play(position.board().cell(cell)?).ok()?;
                Some(Self::Large(after))
            }
        }
    }

    /// Reads a cell written as its number or as its column and row.
    ///
    /// # Errors
    /// If the text names no cell of this board.
    pub fn parse_cell(&self, text: &str) -> Result<usize, CellError> {
        let refused = |fault: &dyn fmt::Display| CellError(fault.to_string());

        match self {
            Self::Small(position) => (position.board().parse_cell(text))
                .map(game::Cell::number)
                .map_err(|fault| refused(&fault)),
            Self::Large(position) => (position.board().parse_cell(text))
                .map(gomoku::Cell::number)
                .map_err(|fault| refused(&fault)),
        }
    }
}

impl From<game::Position> for AnyPosition {
    fn from(position: game::Position) -> Self {
        Self::Small(position)
    }
}

/// Prints the rows from the top: `xo./.x./...`.
impl fmt::Display for AnyPosition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(position) => position.fmt(formatter),
            Self::Large(position) => position.fmt(formatter),
        }
    }
}
