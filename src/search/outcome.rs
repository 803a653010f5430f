//! What a search finds out, and how its numbers are written.

use std::fmt;

use crate::game::text::counted;
use crate::limits::Undecided;

/// A depth-first search recurses, so this many moves keep it well inside a thread's stack.
pub(super) const MAX_DEPTH: usize = 1000;

/// What a search concluded, and the work that it took.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision<A> {
    /// What the initial state is worth to MAX.
    pub value: f64,
    pub(crate) best: Option<A>,
    /// How many nodes the search visited, with the root and the leaves.
    pub nodes: u64,
    /// Whether the value rests on utilities alone, with no heuristic and no sampling.
    pub is_exact: bool,
}

impl<A> Decision<A> {
    /// The move to make, or `None` if the game is over.
    pub fn best(&self) -> Option<&A> {
        self.best.as_ref()
    }

    pub(super) fn map<B>(self, convert: impl FnOnce(&A) -> B) -> Decision<B> {
        Decision {
            value: self.value,
            best: self.best().map(convert),
            nodes: self.nodes,
            is_exact: self.is_exact,
        }
    }
}

/// Why a search gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum SearchError {
    #[error(transparent)]
    Undecided(#[from] Undecided),
    #[error("the search is out of reach: it needs more than {}", counted(*.0, "node"))]
    TooManyNodes(u64),
    #[error("a line of play is longer than {MAX_DEPTH} moves: limit the search's depth")]
    TooDeep,
    #[error("the game has a state that is not terminal and yet has no actions")]
    NoActions,
    #[error("a utility or an estimate is not a number")]
    NotANumber,
}

/// What is known about a node's value, for MAX.
///
/// After a depth limit, it is the value of the tree whose leaves are the heuristic's estimates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// The value itself.
    Exact(f64),
    /// The value is at most this.
    UpperBound(f64),
    /// The value is at least this.
    LowerBound(f64),
    /// The mean result of the playouts through the node.
    Mean(f64),
}

impl Score {
    pub(crate) fn number(self) -> f64 {
        let (Self::Exact(it) | Self::UpperBound(it) | Self::LowerBound(it) | Self::Mean(it)) = self;
        it
    }
}

/// Prints `3`, `≤ 2`, `≥ -0.5`, or a mean such as `0.25`.
impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Self::Exact(value) => in_figures(value),
            Self::UpperBound(bound) => format!("≤ {}", in_figures(bound)),
            Self::LowerBound(bound) => format!("≥ {}", in_figures(bound)),
            Self::Mean(mean) => format!("{:.2}", (mean * 100.0).round() / 100.0 + 0.0),
        })
    }
}

/// The values that still matter at a node of an alpha-beta search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// The most that MAX can already secure on the way to the node; −∞ at first.
    pub alpha: f64,
    /// The least that MIN can already hold MAX to on the way to the node; +∞ at first.
    pub beta: f64,
}

impl Window {
    pub(super) const OPEN: Self = Self {
        alpha: f64::NEG_INFINITY,
        beta: f64::INFINITY,
    };

    /// The reason for a cut: `α=3 ≥ β=2`.
    pub(crate) fn as_cut(self) -> String {
        format!("α={} ≥ β={}", in_figures(self.alpha), in_figures(self.beta))
    }
}

/// Prints `α=3 β=+∞`.
impl fmt::Display for Window {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (alpha, beta) = (in_figures(self.alpha), in_figures(self.beta));
        write!(formatter, "α={alpha} β={beta}")
    }
}

/// A number as a person would write it: no `.0`, no `-0`, and no endless decimals.
pub(crate) fn in_figures(number: f64) -> String {
    /// Any number that was typed with up to 15 digits fits, with its sign and its point.
    const MAX_LENGTH: usize = 17;
    /// More than these come from a division such as 14 ÷ 3, and were not typed.
    const MAX_DECIMALS: usize = 12;

    // Adding zero turns −0 into 0.
    let shortest = (number + 0.0).to_string();
    let (_, decimals) = shortest.split_once('.').unwrap_or_default();

    match number {
        f64::INFINITY => "+∞".into(),
        f64::NEG_INFINITY => "-∞".into(),
        _ if shortest.len() <= MAX_LENGTH && decimals.len() <= MAX_DECIMALS => shortest,
        _ if (0.001..1e15).contains(&number.abs()) => format!("{number:.4}"),
        _ => format!("{number:.3e}"),
    }
}
