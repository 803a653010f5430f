//! The two sides, and how a game ends.

use std::fmt;

/// One of the two sides.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// Crosses, who usually start.
    X,
    /// Noughts.
    O,
}

impl Mark {
    /// Both sides, X first.
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The opposing side.
    pub fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// The letter that notation and JSON use: `x` or `o`.
    pub fn letter(self) -> char {
        match self {
            Self::X => 'x',
            Self::O => 'o',
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::X => "X",
            Self::O => "O",
        })
    }
}

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side completed a line.
    Win(Mark),
    /// The board filled up without a line.
    Draw,
}

impl Outcome {
    /// The word for how a game stands: `ongoing`, `x`, `o` or `draw`.
    pub fn word(outcome: Option<Self>) -> &'static str {
        match outcome {
            None => "ongoing",
            Some(Self::Win(Mark::X)) => "x",
            Some(Self::Win(Mark::O)) => "o",
            Some(Self::Draw) => "draw",
        }
    }

    pub(crate) fn winner(self) -> Option<Mark> {
        match self {
            Self::Win(winner) => Some(winner),
            Self::Draw => None,
        }
    }

    /// The result for `side`: +1 for a win, 0 for a draw and −1 for a loss.
    pub(crate) fn score_for(self, side: Mark) -> i8 {
        match self {
            Self::Win(winner) if winner == side => 1,
            Self::Win(_) => -1,
            Self::Draw => 0,
        }
    }
}
