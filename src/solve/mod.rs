//! Perfect play: the exact value of a position, and the moves that keep it.
//!
//! An [`Oracle`] answers for any board. Near the end of a game, and everywhere on 3×3, it
//! visits every continuation once. Elsewhere it asks a tuned search.
//!
//! That search stays small and exact by these ideas:
//!
//! - Wins, forced blocks and forks are seen without search, since they leave no choice.
//! - Cells on no open line are written off, and mirror images share an entry. The game is the same,
//!   and since an extra mark never hurts, nobody needs a waiting move.
//! - A cell is skipped if another lies on all its open lines, and so is at least as good.
//! - If pairs of cells cover the attacker's lines, the defender answers a cell with its partner.
//! - Let a line that lacks *m* marks weigh 2⁻ᵐ. If the attacker's weigh under ½, the defender stops
//!   them all (Erdős and Selfridge).
//! - The full search takes turns with one for short wins, and one in which the defender only
//!   blocks. Each settles the question when it succeeds.
//! - A full table forgets its cheapest entries, which costs time and no exactness.
//!
//! ```
//! use dooz::solve::{Oracle, Value};
//!
//! let verdict = Oracle::default().verdict(&"o../xxo/.x.".parse()?)?;
//!
//! assert_eq!(verdict.value, Value::Draw);
//! assert_eq!(verdict.optimal.to_string(), "2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exhaustive;
mod lines;
mod oracle;
mod solver;
mod table;

use std::fmt;

use crate::game::{Cell, Cells};
pub use oracle::Oracle;
pub(crate) use oracle::{FEW_EMPTY_CELLS, OraclePool};
pub(crate) use solver::ANY_NUMBER_OF_MOVES;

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
    sharp: Option<Cells>,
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
