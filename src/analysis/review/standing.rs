//! How a position stands for one side.

use std::fmt;

use crate::solve::Value;

/// What is known of one side's prospects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// The solver or the prover has covered every case.
    Proved(Value),
    /// The engine's guess at the side's share of the points, from 0 to 1.
    Estimated(f32),
    /// The position was out of reach.
    Undecided,
}

impl Standing {
    /// The side's share of the points, from 0 to 1. A draw is a half.
    pub fn win_chance(self) -> Option<f32> {
        match self {
            Self::Proved(Value::Win) => Some(1.0),
            Self::Proved(Value::Draw) => Some(0.5),
            Self::Proved(Value::Loss) => Some(0.0),
            Self::Estimated(chance) => Some(chance),
            Self::Undecided => None,
        }
    }

    /// The result of perfect play, if it is proved.
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Proved(value) => Some(value),
            _ => None,
        }
    }

    /// The same, as the other side sees it.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Proved(value) => Self::Proved(value.opposite()),
            Self::Estimated(chance) => Self::Estimated(1.0 - chance),
            Self::Undecided => Self::Undecided,
        }
    }
}

/// Prints `win`, `draw` or `loss`, or an estimate, which is never all or nothing: `~54%`.
impl fmt::Display for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Self::Proved(value) => value.to_string(),
            Self::Estimated(chance) => format!("~{:.0}%", (100.0 * chance).clamp(1.0, 99.0)),
            Self::Undecided => "undecided".into(),
        })
    }
}
