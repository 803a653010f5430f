//! What can be asked of a player, and the answers to that.

use std::fmt;
use std::str::FromStr;

use crate::limits::Undecided;

/// What can be asked of a player. Each asks more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Requirement {
    /// From the empty board it never loses; on a board that the first player wins, it always
    /// wins as X.
    Unbeatable,
    /// In every position, each of its choices keeps the value.
    Optimal,
    /// In every position, each of its choices is [sharp](crate::solve::Verdict::sharp).
    Sharp,
}

/// Prints `unbeatable`, `optimal` or `sharp`.
impl fmt::Display for Requirement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Unbeatable => "unbeatable",
            Self::Optimal => "optimal",
            Self::Sharp => "sharp",
        })
    }
}

/// Reads what it prints.
impl FromStr for Requirement {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        [Self::Unbeatable, Self::Optimal, Self::Sharp]
            .into_iter()
            .find(|requirement| requirement.to_string() == text)
            .ok_or("the requirement is unbeatable, optimal or sharp")
    }
}

/// Whether a requirement holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// It holds, and every case was covered.
    Proved,
    /// The player was seen to break it.
    Refuted,
    /// It held for every answer seen, but the player varies, so it may have others.
    Sampled,
    /// A limit was reached first. [`Undecided::Stopped`] also stands for a player that failed.
    Undecided(Undecided),
    /// It was not looked into, or the oracle cannot judge it on this board.
    Unknown,
}

impl Finding {
    /// True if it is proved, and false if it is refuted.
    pub fn truth(self) -> Option<bool> {
        match self {
            Self::Proved => Some(true),
            Self::Refuted => Some(false),
            _ => None,
        }
    }
}
