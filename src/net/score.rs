//! A cell's score, and the step from scores to moves.

use crate::game::{Cell, Cells};

/// Scores closer than this count as equal, so that rounding never decides a move.
pub(crate) const TIE: f32 = 1e-4;

/// A learner's score for one free cell, with the parts that add up to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellScore {
    /// The cell.
    pub cell: Cell,
    /// The sum of the four parts. The cell with the highest is played.
    pub total: f32,
    /// For completing a line.
    pub win: f32,
    /// For blocking a line.
    pub block: f32,
    /// For the lines through the cell.
    pub position: f32,
    /// From the hidden layers. In a path memory: from the stored results.
    pub hidden: f32,
}

/// The `cells` whose score is within `margin` of the highest.
pub(crate) fn near_best(cells: Cells, scores: &[f32], margin: f32) -> Cells {
    let best = cells
        .iter()
        .map(|cell| scores[cell.index()])
        .fold(f32::NEG_INFINITY, f32::max);
    cells
        .iter()
        .filter(|cell| scores[cell.index()] >= best - margin)
        .collect()
}
