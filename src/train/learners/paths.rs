//! The paper's path memory: a game's moves are scored +1, 0 or −1, and stored.
//!
//! Paths that reach the same position, up to symmetry, share that step. So a move's stored score
//! is the sum over all the paths that went through it.

use super::table::Table;
use crate::game::{Outcome, Position};
use crate::train::self_play::Game;

pub(super) fn learn(memory: &mut Table, game: &Game) {
    let outcome = game.position().outcome().expect("the game is over");

    for after in game.telling_steps() {
        memory.store(after, outcome);
    }
}

impl Table {
    /// Adds a game's result, for the side that moved, to the step that led to `after`.
    pub(crate) fn store(&mut self, after: &Position, outcome: Outcome) {
        let result = outcome.score_for(after.to_move().other());

        // A model's file holds the sum as an `i32`.
        self.update(after, |sum| {
            (sum as i32).saturating_add(result.into()).into()
        });
    }
}
