//! Minimax: look at every line of play, and back the values up from the leaves.

use super::walk::{Best, Walk};
use super::{Game, SearchError};

/// The value of `state` when both sides play their best, and the first move that reaches it.
///
/// With b moves a state and m moves a game, it takes O(b^m) time and O(m) space.
/// The calls to `walk` only count the nodes, keep the limits and take notes.
pub(super) fn minimax<G: Game>(
    game: &G,
    state: &G::State,
    walk: &mut Walk<'_, G>,
) -> Result<Best<G::Action>, SearchError> {
    walk.enter(state, None)?;

    if game.is_terminal(state) {
        return walk.leave_leaf(game.utility(state));
    }
    if let Some(estimate) = walk.estimate_at_depth_limit(state) {
        return walk.leave_leaf(estimate);
    }

    let mut best = Best::none_yet(game.to_move(state));

    for action in game.actions(state) {
        let child = game.result(state, &action);
        let value = minimax(game, &child, walk)?.value;

        best.keep_if_better(value, &action);
        walk.back_up(&action, best.value, None);
    }
    walk.leave(best)
}
