//! Alpha-beta: minimax that skips the moves which cannot change the decision.

use super::walk::{Best, Walk};
use super::{Game, SearchError, Side, Window};

/// The same as [`minimax`](super::minimax::minimax), if the value lies between α and β.
///
/// On the way to `state`, MAX could already secure α, and MIN could already hold MAX to β.
/// So a value outside them does not matter, and only a bound is returned for it: the true value
/// is at most a result of α or less, and at least a result of β or more.
pub(super) fn alpha_beta<G: Game>(
    game: &G,
    state: &G::State,
    mut window: Window,
    walk: &mut Walk<'_, G>,
) -> Result<Best<G::Action>, SearchError> {
    walk.enter(state, Some(window))?;

    if game.is_terminal(state) {
        return walk.leave_leaf(game.utility(state));
    }
    if let Some(estimate) = walk.estimate_at_depth_limit(state) {
        return walk.leave_leaf(estimate);
    }

    let side = game.to_move(state);
    let mut best = Best::none_yet(side);

    for action in game.actions(state) {
        let child = game.result(state, &action);
        let value = alpha_beta(game, &child, window, walk)?.value;

        best.keep_if_better(value, &action);
        match side {
            Side::Max => window.alpha = window.alpha.max(value),
            Side::Min => window.beta = window.beta.min(value),
        }
        walk.back_up(&action, best.value, Some(window));

        // The other side has as good a choice higher up, so play will not come here.
        if window.alpha >= window.beta {
            walk.cut(state, window);
            break;
        }
    }
    walk.leave(best)
}
