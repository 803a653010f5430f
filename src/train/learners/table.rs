//! What a path memory and a Q-table share: each files a move under the position it leads to.

use rustc_hash::FxHashMap;

use crate::game::{Cell, Position};
use crate::net::{CellScore, Init, by_cell};
use crate::player::{Nature, Rules};
use crate::train::Recipe;
use crate::train::scorer::Scorer;

/// A full table still changes its values, but stores no new ones.
const MAX_VALUES: usize = 4_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    /// Whether the rule weights add to what it has stored.
    has_prior: bool,
    is_symmetric: bool,
    /// By the position that a move leads to: its worth for the side that made it.
    pub(crate) values: FxHashMap<(u64, u64), f64>,
}

impl Table {
    pub(super) fn new(recipe: &Recipe) -> Self {
        Self {
            has_prior: recipe.init == Init::Rules && recipe.detectors,
            is_symmetric: recipe.symmetry,
            values: FxHashMap::default(),
        }
    }

    /// With symmetry, turned and mirrored positions share a key.
    fn key(&self, after: &Position) -> (u64, u64) {
        if self.is_symmetric {
            return after.class_key();
        }

        let (own, other) = after.sides();
        (own.bits(), other.bits())
    }

    /// The worth of the move that leads to `after`. One that was never made is worth 0.
    pub(super) fn value(&self, after: &Position) -> f32 {
        *self.values.get(&self.key(after)).unwrap_or(&0.0) as f32
    }

    pub(super) fn update(&mut self, after: &Position, change: impl FnOnce(f64) -> f64) {
        let key = self.key(after);

        if self.values.len() < MAX_VALUES || self.values.contains_key(&key) {
            let value = self.values.entry(key).or_default();
            *value = change(*value);
        }
    }

    pub(crate) fn scorer(&self, position: &Position) -> impl Fn(Cell) -> CellScore {
        let rules = self.has_prior.then(|| Rules::parts(position));

        move |cell| {
            let prior = rules.as_ref().map_or([0.0; 3], |parts| parts(cell));
            CellScore::new(cell, prior, self.value(&position.play(cell)))
        }
    }
}

impl Scorer for Table {
    fn totals(&self, position: &Position) -> [f32; 64] {
        let score = self.scorer(position);
        by_cell(position.legal_moves(), |cell| score(cell).total)
    }

    fn nature(&self) -> Nature {
        Nature::listed(self.is_symmetric)
    }
}
