//! From the sum over all cells to the value, and to the policy weights.

use std::iter::zip;

use multiversion::multiversion;

use super::weights::{
    BLACK_BIAS, BOARD, BOARD_BIAS, FEATURES, POLICY_FEATURES, SCORE, SCORE_BIAS, SUMMARY, VALUE,
};
use crate::net::vector::{add, add_scaled};

/// What the net makes of the whole board.
#[derive(Clone, Copy)]
pub(crate) struct Summary([f32; SUMMARY]);

impl Summary {
    #[inline(always)]
    pub(super) fn new(weights: &[f32], pooled: &[f32; FEATURES], is_black: bool) -> Self {
        let mut units = layer(pooled, BOARD.of(weights), &BOARD_BIAS.of(weights)[0]);

        if is_black {
            add(&mut units, &BLACK_BIAS.of(weights)[0]);
        }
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
    pub(super) fn policy_weights(&self, weights: &[f32]) -> [f32; POLICY_FEATURES] {
        layer(&self.0, SCORE.of(weights), &SCORE_BIAS.of(weights)[0])
    }

    /// Takes the loss's slopes at the value and the policy weights, and gives those at `pooled`.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        weights: &[f32],
        (pooled, is_black): (&[f32; FEATURES], bool),
        (value_slope, policy_slope): (f32, &[f32; POLICY_FEATURES]),
        gradient: &mut [f32],
    ) -> [f32; FEATURES] {
        add_scaled(&mut VALUE.of_mut(gradient)[0], &self.0, value_slope);
        add(&mut SCORE_BIAS.of_mut(gradient)[0], policy_slope);

        let mut unit_slopes = [0.0; SUMMARY];
        for unit in (0..SUMMARY).filter(|&unit| self.0[unit] > 0.0) {
            add_scaled(
                &mut SCORE.of_mut(gradient)[unit],
                policy_slope,
                self.0[unit],
            );
            unit_slopes[unit] = value_slope * VALUE.of(weights)[0][unit]
                + dot(policy_slope, &SCORE.of(weights)[unit]);
        }
        add(&mut BOARD_BIAS.of_mut(gradient)[0], &unit_slopes);
        if is_black {
            add(&mut BLACK_BIAS.of_mut(gradient)[0], &unit_slopes);
        }

        let mut pooled_slopes = [0.0; FEATURES];
        for (feature, slope) in pooled_slopes.iter_mut().enumerate() {
            let row = &mut BOARD.of_mut(gradient)[feature];
            add_scaled(row, &unit_slopes, pooled[feature]);
            *slope = dot(&unit_slopes, &BOARD.of(weights)[feature]);
        }
        pooled_slopes
    }
}

pub(crate) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The compiler may not reorder a sum of floats, so this keeps sixteen sums side by side.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
#[inline(never)]
pub(super) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut sums = [0.0; 16];

    for (left, right) in zip(left.as_chunks::<16>().0, right.as_chunks::<16>().0) {
        for lane in 0..16 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    for width in [8, 4, 2, 1] {
        for lane in 0..width {
            sums[lane] += sums[lane + width];
        }
    }
    sums[0]
}

/// A layer: its bias, plus each input times that input's row.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
#[inline(never)]
fn layer<const N: usize>(inputs: &[f32; 64], rows: &[[f32; N]], bias: &[f32; N]) -> [f32; N] {
    let mut sums = *bias;

    // Many inputs are zero. A mask skips them without a branch for each.
    let mut active = 0_u64;
    for (place, &input) in inputs.iter().enumerate() {
        active |= u64::from(input != 0.0) << place;
    }

    while active != 0 {
        let place = active.trailing_zeros() as usize;
        add_scaled(&mut sums, &rows[place], inputs[place]);
        active &= active - 1;
    }
    sums
}
