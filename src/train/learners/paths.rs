//! The paper's path memory: a game's moves are scored +1, 0 or −1, and stored.
//!
//! Paths that reach the same position, up to symmetry, share that step. So a move's stored score
//! is the sum over all the paths that went through it.

use rustc_hash::FxHashMap;

use super::steps::{MAX_STEPS, step_key};
use crate::game::{Cell, Outcome, Position};
use crate::net::CellScore;
use crate::player::{Nature, Rules};
use crate::train::TrainError;
use crate::train::round::{Learner, Round};
use crate::train::scorer::{Scorer, by_cell};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PathMemory {
    /// With the rule weights as the prior, or with none.
    has_prior: bool,
    is_symmetric: bool,
    /// By the position that a step leads to: the results for the side that took it.
    pub(crate) steps: FxHashMap<(u64, u64), i32>,
}

impl Learner for PathMemory {
    fn play_round(&mut self, round: &mut Round) -> Result<(), TrainError> {
        while let Some(game) = round.next_game(self)? {
            let outcome = game.position().outcome().expect("the game is over");

            for after in game.telling_steps() {
                self.store(after, outcome);
            }
        }
        Ok(())
    }

    fn parameters(&self) -> usize {
        self.steps.len()
    }

    fn scores(&self, position: &Position) -> Vec<CellScore> {
        position
            .legal_moves()
            .iter()
            .map(self.scorer(position))
            .collect()
    }
}

impl Scorer for PathMemory {
    fn totals(&self, position: &Position) -> [f32; 64] {
        let score = self.scorer(position);
        by_cell(position, |cell| score(cell).total)
    }

    fn nature(&self) -> Nature {
        Nature::listed(self.is_symmetric)
    }
}

impl PathMemory {
    pub(super) fn new(has_prior: bool, is_symmetric: bool) -> Self {
        Self {
            has_prior,
            is_symmetric,
            steps: FxHashMap::default(),
        }
    }

    /// Adds a game's result, for the side that moved, to the step that led to `after`.
    pub(crate) fn store(&mut self, after: &Position, outcome: Outcome) {
        let result = outcome.score_for(after.to_move().other());
        let key = step_key(after, self.is_symmetric);

        if self.steps.len() < MAX_STEPS || self.steps.contains_key(&key) {
            let score = self.steps.entry(key).or_default();
            *score = score.saturating_add(result.into());
        }
    }

    /// The function that scores a legal move of `position`.
    fn scorer(&self, position: &Position) -> impl Fn(Cell) -> CellScore {
        let rule_parts = Rules::parts(position);

        move |cell| {
            let prior = if self.has_prior {
                rule_parts(cell)
            } else {
                [0.0; 3]
            };
            let key = step_key(&position.play(cell), self.is_symmetric);
            let stored = self.steps.get(&key).map_or(0.0, |&score| score as f32);

            CellScore::new(cell, prior, stored)
        }
    }
}
