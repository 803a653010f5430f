//! Why a search gave no answer.

use crate::limits::Undecided;

/// A depth-first search recurses, so this many moves keep it well inside a thread's stack.
pub(super) const MAX_DEPTH: usize = 1000;

/// Why a search gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The time or the memory ran out, or a stop was requested.
    #[error(transparent)]
    Undecided(#[from] Undecided),
    /// The search needs more nodes than it may visit.
    #[error("the search is out of reach: it needs more than {}", crate::game::text::counted(*.0, "node"))]
    TooManyNodes(u64),
    /// A line of play is too long to follow.
    #[error("a line of play is longer than {MAX_DEPTH} moves: limit the search's depth")]
    TooDeep,
    /// The game breaks the contract of [`Game::actions`](super::Game::actions).
    #[error("the game has a state that is not terminal and yet has no actions")]
    NoActions,
    /// A utility or an estimate cannot be compared.
    #[error("a utility or an estimate is not a number")]
    NotANumber,
}
