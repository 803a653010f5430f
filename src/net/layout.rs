//! All of a network's weights lie in one array. This says which part is which.

pub(super) const MAX_HIDDEN: usize = 1024;
pub(super) const MAX_LAYERS: usize = 8;

/// The widths that the shared network's passes are compiled for.
pub(super) const WIDTHS: [usize; 6] = [0, 8, 16, 32, 48, 64];

/// Why a network cannot have the shape asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum NetError {
    #[error("hidden goes from 0 to {MAX_HIDDEN} on 3x3")]
    Hidden,
    #[error("hidden must be one of {:?} on boards other than 3x3", WIDTHS)]
    Width,
    #[error("layers must be 1 on 3x3, and from 1 to {MAX_LAYERS} on other boards")]
    Layers,
}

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
}

/// A named matrix of a network's weights. In a layer, a row belongs to one input.
#[derive(Clone, Copy, Debug)]
pub struct Matrix<'a> {
    /// The name that the manual uses for it.
    pub name: &'a str,
    /// How many rows it has.
    pub rows: usize,
    /// How many weights each row has.
    pub columns: usize,
    /// The weights, row after row.
    pub values: &'a [f32],
}
