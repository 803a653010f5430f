//! All of a network's weights lie in one array. This says which part is which.

use ndarray::{ArrayView2, ArrayViewMut2};

/// One named matrix within the array of weights.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Slot {
    pub(super) name: String,
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// Its weights start uniform between −spread and +spread.
    pub(super) spread: f32,
    /// Its weights reach the scores directly, so they start at zero to leave the rules in charge.
    pub(super) is_output: bool,
}

impl Slot {
    pub(super) fn inner(name: impl Into<String>, rows: usize, columns: usize, spread: f32) -> Self {
        Self {
            name: name.into(),
            rows,
            columns,
            spread,
            is_output: false,
        }
    }

    pub(super) fn output(name: &str, rows: usize, columns: usize) -> Self {
        let spread = 1.0 / (rows.max(columns) as f32).sqrt();
        Self {
            is_output: true,
            ..Self::inner(name, rows, columns, spread)
        }
    }

    pub(super) fn len(&self) -> usize {
        self.rows * self.columns
    }

    /// Takes this matrix off the front of `weights`.
    pub(super) fn take<'a>(&self, weights: &mut &'a [f32]) -> ArrayView2<'a, f32> {
        let values = weights
            .split_off(..self.len())
            .expect("the weights fit the layout");
        ArrayView2::from_shape((self.rows, self.columns), values).expect("the length fits")
    }

    pub(super) fn take_mut<'a>(&self, weights: &mut &'a mut [f32]) -> ArrayViewMut2<'a, f32> {
        let values = weights
            .split_off_mut(..self.len())
            .expect("the weights fit the layout");
        ArrayViewMut2::from_shape((self.rows, self.columns), values).expect("the length fits")
    }
}

/// A named matrix of a network's weights. In a layer, a row belongs to one input.
#[derive(Clone, Copy, Debug)]
pub struct Tensor<'a> {
    pub(super) slot: &'a Slot,
    pub(super) values: &'a [f32],
}

impl<'a> Tensor<'a> {
    /// The name that the manual uses for it.
    pub fn name(&self) -> &'a str {
        &self.slot.name
    }

    /// The number of rows and of columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.slot.rows, self.slot.columns)
    }

    /// The weights, row after row.
    pub fn values(&self) -> &'a [f32] {
        self.values
    }
}
