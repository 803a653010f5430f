//! A row of weights or of sums in whole numbers, on which one vector instruction works at once.

use std::ops::{Add, Sub};

use super::weights::{CEILING, UNITS};

/// A unit's 1.0, as a whole number.
pub(super) const ONE: f32 = 256.0;
const TOP: i16 = (CEILING * ONE) as i16;

/// One side's view of a line or of a cell. It fills one line of the processor's cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Units(pub(super) [i16; UNITS]);

impl Units {
    pub(super) const ZERO: Self = Self([0; UNITS]);

    pub(super) fn round(row: [f32; UNITS], most: f32) -> Self {
        Self(row.map(|value| (value * ONE).clamp(-most, most).round() as i16))
    }

    /// Half the square of each sum, from 0 up to the ceiling.
    #[inline(always)]
    pub(super) fn features(mut self) -> Self {
        // The upper half of a product is one instruction. 16 × 8 ÷ 65,536 is ½ ÷ ONE.
        for unit in &mut self.0 {
            let sum = (*unit).clamp(0, TOP);
            *unit = ((i32::from(sum * 16) * i32::from(sum * 8)) >> 16) as i16;
        }
        self
    }

    /// Adds `step` to these sums, and gives what their features gain.
    #[inline(always)]
    pub(super) fn grow(&mut self, step: Self) -> Self {
        let before = *self;
        *self = before + step;
        self.features() - before.features()
    }

    #[inline(always)]
    pub(super) fn only_if(mut self, counts: bool) -> Self {
        for unit in &mut self.0 {
            *unit &= -i16::from(counts);
        }
        self
    }
}

impl Add for Units {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        for unit in 0..UNITS {
            self.0[unit] += other.0[unit];
        }
        self
    }
}

impl Sub for Units {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        for unit in 0..UNITS {
            self.0[unit] -= other.0[unit];
        }
        self
    }
}
