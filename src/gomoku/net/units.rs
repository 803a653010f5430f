//! Rows of 16-bit numbers. Each loop here compiles to one vector instruction for 16 or 32 units.

use std::ops::{Add, Sub};

use super::weights::{CEILING, UNITS};

/// A unit's 1.0, as a whole number.
pub(super) const ONE: f32 = 256.0;
const TOP: i16 = (CEILING * ONE) as i16;

/// It starts with a line of the processor's cache, so that no row straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) T);

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Units<const N: usize = UNITS>(pub(super) [i16; N]);

impl<const N: usize> Units<N> {
    pub(super) const ZERO: Self = Self([0; N]);

    /// Multiplies by `one`, and rounds to at most `most`.
    #[inline(always)]
    pub(super) fn round(row: &[f32; N], one: f32, most: f32) -> Self {
        // Once this is added, the float's lowest bit is worth 1. A cast would do, but the
        // compiler makes no vector instruction of it.
        const SHIFT: f32 = 1.5 * (1 << 23) as f32;

        let mut units = Self::ZERO;
        for (unit, value) in units.0.iter_mut().zip(row) {
            *unit = ((value * one).clamp(-most, most) + SHIFT).to_bits() as i16;
        }
        units
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(i16, i16) -> i16) -> Self {
        for unit in 0..N {
            self.0[unit] = operation(self.0[unit], other.0[unit]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn features(self) -> Self {
        self.combine(self, |sum, _| feature(sum))
    }

    /// Adds `step` to these sums, and gives what their features gain.
    #[inline(always)]
    pub(super) fn grow(&mut self, step: Self) -> Self {
        let before = *self;
        *self = before + step;
        self.features() - before.features()
    }

    #[inline(always)]
    pub(super) fn only_if(self, counts: bool) -> Self {
        self.combine(self, |unit, _| unit & -i16::from(counts))
    }

    #[inline(always)]
    pub(super) fn dot(&self, other: &Self) -> i32 {
        let mut total = 0;

        for unit in 0..N {
            total += i32::from(self.0[unit]) * i32::from(other.0[unit]);
        }
        total
    }
}

impl<const N: usize> Add for Units<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.combine(other, i16::add)
    }
}

impl<const N: usize> Sub for Units<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, i16::sub)
    }
}

#[inline(always)]
pub(super) fn clamped(sum: i16) -> i16 {
    sum.clamp(0, TOP)
}

/// The upper half of the product: it is divided by 65,536.
#[inline(always)]
pub(super) fn scaled(unit: i16, factor: i16) -> i16 {
    ((i32::from(unit) * i32::from(factor)) >> 16) as i16
}

/// Half the square of a sum, from 0 up to the ceiling. 16 × 8 ÷ 65,536 is ½ ÷ [`ONE`].
#[inline(always)]
pub(super) fn feature(sum: i16) -> i16 {
    scaled(clamped(sum) * 16, clamped(sum) * 8)
}
