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

use rustc_hash::FxHashMap;

use super::steps::{MAX_STEPS, step_key};
use crate::game::{Cell, Position};
use crate::net::CellScore;
use crate::player::Nature;
use crate::train::TrainError;
use crate::train::round::{Learner, Round};
use crate::train::scorer::{Scorer, by_cell};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct QTable {
    is_symmetric: bool,
    /// A move that was never made is worth 0.
    pub(crate) values: FxHashMap<(u64, u64), f32>,
}

impl Learner for QTable {
    fn play_round(&mut self, round: &mut Round) -> Result<(), TrainError> {
        let (step_size, discount) = (round.step_size(), round.recipe.discount as f32);

        while let Some(game) = round.next_game(self)? {
            // The last move comes first, so that one game can carry its result back to the start.
            for after in game.path[1..].iter().rev() {
                self.learn(after, step_size, discount);
            }
        }
        Ok(())
    }

    fn parameters(&self) -> usize {
        self.values.len()
    }

    fn scores(&self, position: &Position) -> Vec<CellScore> {
        let score = |cell| CellScore::new(cell, [0.0; 3], self.q(position, cell));
        position.legal_moves().iter().map(score).collect()
    }
}

impl QTable {
    pub(super) fn new(is_symmetric: bool) -> Self {
        Self {
            is_symmetric,
            values: FxHashMap::default(),
        }
    }

    fn q(&self, position: &Position, cell: Cell) -> f32 {
        let key = step_key(&position.play(cell), self.is_symmetric);
        self.values.get(&key).copied().unwrap_or(0.0)
    }

    /// Updates the move that led to `after`.
    fn learn(&mut self, after: &Position, step_size: f32, discount: f32) {
        let target = match after.outcome() {
            Some(outcome) => outcome.score_for(after.to_move().other()).into(),
            None => {
                let replies = after.legal_moves().iter().map(|cell| self.q(after, cell));
                -discount * replies.fold(f32::NEG_INFINITY, f32::max)
            }
        };

        let key = step_key(after, self.is_symmetric);
        if self.values.len() < MAX_STEPS || self.values.contains_key(&key) {
            let q = self.values.entry(key).or_default();
            *q += step_size * (target - *q);

            // Rounding must not make a move worth more than a win.
            *q = q.clamp(-1.0, 1.0);
        }
    }
}

impl Scorer for QTable {
    fn totals(&self, position: &Position) -> [f32; 64] {
        by_cell(position, |cell| self.q(position, cell))
    }

    fn nature(&self) -> Nature {
        Nature::listed(self.is_symmetric)
    }
}
