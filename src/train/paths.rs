//! The paper's path memory: a game's moves are scored +1, 0 or −1, and stored.
//!
//! Paths that reach the same position, up to symmetry, share that step. So a move's stored score
//! is the sum over all the paths that went through it.

use rustc_hash::FxHashMap;

use crate::game::{Board, Cell, Position};
use crate::net::{CellScore, Init};
use crate::player::Rules;

/// A full memory still rescores its steps, but stores no new ones.
pub(crate) const MAX_STEPS: usize = 4_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PathMemory {
    pub(crate) board: Board,
    /// With the rule weights as the prior, or with none.
    pub(crate) has_prior: bool,
    /// By the class of the position that a step leads to: the results for the side that took it.
    pub(crate) steps: FxHashMap<(u64, u64), i32>,
}

impl PathMemory {
    pub(crate) fn new(board: Board, init: Init) -> Self {
        Self {
            board,
            has_prior: init == Init::Rules,
            steps: FxHashMap::default(),
        }
    }

    /// Adds a game's result, for the side that moved, to the step that led to `after`.
    pub(super) fn store(&mut self, after: &Position, result: i8) {
        let key = after.class_key();

        if self.steps.len() < MAX_STEPS || self.steps.contains_key(&key) {
            let score = self.steps.entry(key).or_default();
            *score = score.saturating_add(result.into());
        }
    }

    /// The function that scores a legal move of `position`.
    pub(super) fn scorer(&self, position: &Position) -> impl Fn(Cell) -> CellScore {
        let rule_parts = Rules::parts(position);

        move |cell| {
            let [win, block, share] = if self.has_prior {
                rule_parts(cell)
            } else {
                [0.0; 3]
            };
            let stored = self.steps.get(&position.play(cell).class_key());
            let hidden = stored.map_or(0.0, |&score| score as f32);

            CellScore {
                cell,
                total: win + block + share + hidden,
                win,
                block,
                position: share,
                hidden,
            }
        }
    }
}
