//! What a kind of network must provide: one design is for 3×3, and one for all other boards.

use super::Example;
use super::layout::Slot;
use crate::game::{Board, Cells, Position};
use crate::player::Nature;

pub(super) const MAX_HIDDEN: usize = 1024;
pub(super) const MAX_LAYERS: usize = 8;

/// The widths that the shared network's passes are compiled for.
pub(super) const WIDTHS: [usize; 6] = [0, 8, 16, 32, 48, 64];

/// Why a network cannot have the shape asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// Too many hidden units for the nine-input network.
    #[error("hidden goes from 0 to {MAX_HIDDEN} on 3x3")]
    Hidden,
    /// A width that the shared network is not compiled for.
    #[error("hidden must be one of {:?} on boards other than 3x3", WIDTHS)]
    Width,
    /// Too few or too many layers.
    #[error("layers must be 1 on 3x3, and from 1 to {MAX_LAYERS} on other boards")]
    Layers,
}

/// The size of a network, and which of its weights is which.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shape {
    pub(super) board: Board,
    pub(super) hidden: usize,
    pub(super) layers: usize,
    pub(super) layout: Vec<Slot>,
}

pub(super) trait Design {
    fn layout(&self, board: Board, hidden: usize, layers: usize) -> Result<Vec<Slot>, ShapeError>;

    /// The names of the line detectors, whose weights come first.
    fn detectors(&self) -> &'static [&'static str];

    /// For each cell by its index, the reading of each detector.
    fn readings(&self, position: &Position) -> Vec<Vec<f32>>;

    /// The marks of the mover and of its opponent, as far as it can tell them apart.
    fn sides(&self, position: &Position) -> (Cells, Cells);

    /// The scores of the positions: for each, one score a cell.
    fn forward(&self, shape: &Shape, weights: &[f32], positions: &[Position]) -> Vec<f32>;

    /// The examples' summed loss, and its gradient.
    fn backward(
        &self,
        shape: &Shape,
        weights: &[f32],
        examples: &[Example],
        polish: f32,
    ) -> (f32, Vec<f32>);

    /// Adds to `nature` what else the prover may assume of these weights.
    fn promise(&self, _: Board, _weights: &[f32], _nature: &mut Nature) {}
}
