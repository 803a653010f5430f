//! What a search knows about a node's value, and how that is written.

use std::fmt;

/// What is known about a node's value, for MAX.
///
/// After a depth limit, it is the value of the tree whose leaves are the heuristic's estimates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Score {
    /// The value itself.
    Exactly(f64),
    /// Only an upper bound.
    AtMost(f64),
    /// Only a lower bound.
    AtLeast(f64),
    /// The mean result of the playouts through the node.
    Mean(f64),
}

impl Score {
    /// The number, whichever kind it is.
    pub fn number(self) -> f64 {
        match self {
            Self::Exactly(number)
            | Self::AtMost(number)
            | Self::AtLeast(number)
            | Self::Mean(number) => number,
        }
    }
}

/// Prints `3`, `≤ 2`, `≥ -0.5`, or a mean such as `0.25`.
impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Self::Exactly(value) => written(value),
            Self::AtMost(bound) => format!("≤ {}", written(bound)),
            Self::AtLeast(bound) => format!("≥ {}", written(bound)),
            Self::Mean(mean) => format!("{:.2}", (mean * 100.0).round() / 100.0 + 0.0),
        })
    }
}

/// The values that still matter at a node of an alpha-beta search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub(super) alpha: f64,
    pub(super) beta: f64,
}

impl Window {
    pub(super) const OPEN: Self = Self {
        alpha: f64::NEG_INFINITY,
        beta: f64::INFINITY,
    };

    /// The most that MAX can already secure on the way to the node; −∞ at first.
    pub fn alpha(self) -> f64 {
        self.alpha
    }

    /// The least that MIN can already hold MAX to on the way to the node; +∞ at first.
    pub fn beta(self) -> f64 {
        self.beta
    }
}

/// Prints `α=3 β=+∞`.
impl fmt::Display for Window {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (alpha, beta) = (written(self.alpha), written(self.beta));
        write!(formatter, "α={alpha} β={beta}")
    }
}

/// A number as a person would write it: no `.0`, no `-0`, and no endless decimals.
pub(super) fn written(number: f64) -> String {
    /// Any number that was typed with up to 15 digits fits, with its sign and its point.
    const MAX_LENGTH: usize = 17;

    if number.is_infinite() {
        return if number > 0.0 { "+∞" } else { "-∞" }.into();
    }

    // Adding zero turns −0 into 0.
    let shortest = (number + 0.0).to_string();

    if shortest.len() <= MAX_LENGTH && !is_repeating(&shortest) {
        shortest
    } else if (0.001..1e15).contains(&number.abs()) {
        format!("{number:.4}")
    } else {
        format!("{number:.3e}")
    }
}

/// Whether this is the result of a division such as 14 ÷ 3, and not something that was typed.
fn is_repeating(number: &str) -> bool {
    let decimals = number.split_once('.').map_or("", |(_, decimals)| decimals);
    decimals.len() > 12
}
