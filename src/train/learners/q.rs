//! Tabular Q-learning by self-play. Q is what a move is worth to the side that makes it.
//!
//! ```text
//! target = the result, +1 or 0                  if the move ends the game
//!          −discount × the best reply's Q       otherwise
//!
//! Q += step size × (target − Q)
//! ```
//!
//! One table serves both sides, hence the minus: what is good for the opponent is bad for the
//! mover. A move is filed under the position that it leads to, its "afterstate", so moves that
//! lead to the same position share what they learn.

use super::table::Table;
use crate::train::self_play::Game;

pub(super) fn learn(table: &mut Table, game: &Game, step_size: f32, discount: f32) {
    // The last move comes first, so that one game can carry its result back to the start.
    for after in game.path[1..].iter().rev() {
        let target = match after.outcome() {
            Some(outcome) => outcome.score_for(after.to_move().other()).into(),
            None => {
                let replies = after.legal_moves().iter();
                let worths = replies.map(|cell| table.value(&after.play(cell)));
                -discount * worths.fold(f32::NEG_INFINITY, f32::max)
            }
        };

        table.update(after, |q| {
            let q = q as f32;

            // Rounding must not make a move worth more than a win.
            (q + step_size * (target - q)).clamp(-1.0, 1.0).into()
        });
    }
}
