//! From the sum over all cells to the value, and to the vector that scores each cell.

use super::vector::{add, add_scaled, dot, layer};
use super::weights::{BOARD, BOARD_BIAS, FEATURES, SCORE, SCORE_BIAS, SUMMARY, VALUE};

/// What the net makes of the whole board.
#[derive(Clone, Copy)]
pub(crate) struct Summary([f32; SUMMARY]);

impl Summary {
    #[inline(always)]
    pub(super) fn new(weights: &[f32], pooled: &[f32; FEATURES]) -> Self {
        let mut units = layer(pooled, BOARD.of(weights), &BOARD_BIAS.of(weights)[0]);

        for unit in &mut units {
            *unit = unit.max(0.0);
        }
        Self(units)
    }

    /// The log of the odds that the side to move wins.
    #[inline(always)]
    pub(super) fn value(&self, weights: &[f32]) -> f32 {
        dot(&self.0, &VALUE.of(weights)[0])
    }

    /// What each of a cell's features adds to its score. It depends on the whole board, so that a
    /// cell can know whether it is time to attack or to defend.
    #[inline(always)]
    pub(super) fn taste(&self, weights: &[f32]) -> [f32; FEATURES] {
        layer(&self.0, SCORE.of(weights), &SCORE_BIAS.of(weights)[0])
    }

    /// Takes the loss's slopes at the value and the taste, and gives those at the pooled features.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        weights: &[f32],
        pooled: &[f32; FEATURES],
        (value_slope, taste_slope): (f32, &[f32; FEATURES]),
        gradient: &mut [f32],
    ) -> [f32; FEATURES] {
        add_scaled(&mut VALUE.of_mut(gradient)[0], &self.0, value_slope);
        add(&mut SCORE_BIAS.of_mut(gradient)[0], taste_slope);

        let mut unit_slopes = [0.0; SUMMARY];
        for unit in (0..SUMMARY).filter(|&unit| self.0[unit] > 0.0) {
            add_scaled(&mut SCORE.of_mut(gradient)[unit], taste_slope, self.0[unit]);
            unit_slopes[unit] = value_slope * VALUE.of(weights)[0][unit]
                + dot(taste_slope, &SCORE.of(weights)[unit]);
        }
        add(&mut BOARD_BIAS.of_mut(gradient)[0], &unit_slopes);

        let mut pooled_slopes = [0.0; FEATURES];
        for (feature, slope) in pooled_slopes.iter_mut().enumerate() {
            add_scaled(
                &mut BOARD.of_mut(gradient)[feature],
                &unit_slopes,
                pooled[feature],
            );
            *slope = dot(&unit_slopes, &BOARD.of(weights)[feature]);
        }
        pooled_slopes
    }
}

/// The chance that these log odds stand for.
pub(crate) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
