//! The settings and the bookkeeping of a depth-first search, kept out of the algorithms' way.

use super::outcome::MAX_DEPTH;
use super::recorder::Recorder;
use super::{Event, Game, SearchError, Side, Window};
use crate::limits::{Deadline, Limits};

const NODES_BETWEEN_CLOCK_CHECKS: u64 = 1024;

type Heuristic<'a, S> = Box<dyn Fn(&S) -> f64 + 'a>;

/// Minimax or alpha-beta on a game, from its initial state, trying the moves in their order.
///
/// ```
/// use dooz::game::{Board, Position};
/// use dooz::search::{BoardGame, Search};
///
/// let game = BoardGame::new(Position::start(Board::classic()));
/// assert_eq!(Search::alpha_beta(&game).run()?.nodes, 18_297);
///
/// let short = Search::alpha_beta(&game).with_depth(2, |position| game.open_lines(position));
/// assert_eq!(short.run()?.best().map(|cell| cell.number()), Some(5));
/// # Ok::<(), dooz::search::SearchError>(())
/// ```
pub struct Search<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) prunes: bool,
    pub(super) depth: usize,
    pub(super) heuristic: Heuristic<'a, G::State>,
    /// The search gives up at these.
    pub limits: Limits,
    pub(crate) max_nodes: u64,
    /// A trace folds all below this depth, even if it fits.
    pub(crate) recorded_depth: usize,
}

/// The best value found at a node, and the first move that gave it.
pub(super) struct Best<A> {
    side: Side,
    pub(super) value: f64,
    pub(super) action: Option<A>,
}

impl<A: Clone> Best<A> {
    pub(super) fn none_yet(side: Side) -> Self {
        Self {
            side,
            value: side.worst(),
            action: None,
        }
    }

    /// MAX keeps the highest value and MIN the lowest. On a tie, the earlier move stays.
    pub(super) fn keep_if_better(&mut self, value: f64, action: &A) {
        let is_better = match self.side {
            Side::Max => value > self.value,
            Side::Min => value < self.value,
        };
        if is_better || self.action.is_none() {
            self.value = value;
            self.action = Some(action.clone());
        }
    }
}

/// Follows one search: how deep it is, how much it has visited, and whether it may go on.
pub(super) struct Walk<'a, G: Game> {
    pub(super) search: &'a Search<'a, G>,
    pub(super) deadline: Deadline,
    /// The nodes from the root to the current one, both included.
    pub(super) path_length: usize,
    pub(super) nodes: u64,
    pub(super) used_heuristic: bool,
    pub(super) recorder: Option<Recorder<'a, G>>,
}

impl<G: Game> Walk<'_, G> {
    pub(super) fn enter(
        &mut self,
        state: &G::State,
        window: Option<Window>,
    ) -> Result<(), SearchError> {
        if self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_CHECKS) {
            self.deadline.check()?;
        }
        if self.nodes == self.search.max_nodes {
            return Err(SearchError::TooManyNodes(self.nodes));
        }
        if self.path_length > MAX_DEPTH {
            return Err(SearchError::TooDeep);
        }

        self.nodes += 1;
        self.path_length += 1;

        if let Some(recorder) = &mut self.recorder {
            recorder.enter(state, window);
        }
        Ok(())
    }

    /// The heuristic's value for the current node, if the search may go no deeper.
    pub(super) fn estimate_at_depth_limit(&mut self, state: &G::State) -> Option<f64> {
        let is_at_limit = self.path_length > self.search.depth;

        self.used_heuristic |= is_at_limit;
        is_at_limit.then(|| (self.search.heuristic)(state))
    }

    pub(super) fn leave_leaf(&mut self, value: f64) -> Result<Best<G::Action>, SearchError> {
        if value.is_nan() {
            return Err(SearchError::NotANumber);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.leave_leaf(value);
        }

        self.path_length -= 1;
        Ok(Best {
            value,
            ..Best::none_yet(Side::Max)
        })
    }

    /// The child after `action` is done, and the current node now has this value and window.
    pub(super) fn back_up(&mut self, action: &G::Action, value: f64, window: Option<Window>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.back_up(action, value, window);
        }
    }

    pub(super) fn cut(&mut self, state: &G::State, window: Window) {
        if let Some(recorder) = &mut self.recorder {
            recorder.cut(state, window);
        }
    }

    pub(super) fn leave(&mut self, best: Best<G::Action>) -> Result<Best<G::Action>, SearchError> {
        if best.action.is_none() {
            return Err(SearchError::NoActions);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.note(Event::Leave);
        }

        self.path_length -= 1;
        Ok(best)
    }
}
