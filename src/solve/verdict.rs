//! What perfect play makes of a position.

use std::fmt;

use crate::game::{Cell, Cells};

/// The result of perfect play, for the side to move. A better result compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    /// The opponent can force a win.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The side to move can force a win.
    Win,
}

impl Value {
    /// A win or else a loss.
    pub(crate) fn decided(is_win: bool) -> Self {
        if is_win { Self::Win } else { Self::Loss }
    }

    /// The same result, as the other side sees it.
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// A position's value, and all its good moves. A finished game has no moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The result of perfect play, for the side to move.
    pub value: Value,
    /// The moves that keep the value.
    pub optimal: Cells,
    pub(super) sharp: Option<Cells>,
}

impl Verdict {
    /// The optimal moves that win soonest, or lose latest, or, in a drawn position, have the
    /// best chance to beat a uniformly random opponent.
    ///
    /// That chance needs every continuation, so it is `None` where those are too many.
    pub fn sharp(&self) -> Option<Cells> {
        self.sharp
    }
}

/// A position's value, one move that keeps it, and the work that this took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The result of perfect play, for the side to move.
    pub value: Value,
    /// An optimal move, or `None` if the game is over.
    pub best_move: Option<Cell>,
    /// How many positions the search visited.
    pub nodes: u64,
}
