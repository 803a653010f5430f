//! A cell's score, and the step from scores to moves.

use serde::Serialize;

use crate::game::{Cell, Cells};

/// Scores closer than this count as equal, so that rounding never decides a move.
pub(crate) const TIE: f32 = 1e-4;

/// A learner's score for one free cell, with the parts that add up to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
    /// From the hidden layers. In a path memory or a Q-table: from what it has stored.
    pub hidden: f32,
}

impl CellScore {
    pub(crate) fn new(cell: Cell, [win, block, position]: [f32; 3], hidden: f32) -> Self {
        Self {
            cell,
            total: win + block + position + hidden,
            win,
            block,
            position,
            hidden,
        }
    }
}

pub(crate) fn by_cell(cells: Cells, score: impl Fn(Cell) -> f32) -> [f32; 64] {
    let mut scores = [0.0; 64];

    for cell in cells {
        scores[cell.index()] = score(cell);
    }
    scores
}

pub(super) fn highest(cells: Cells, scores: &[f32]) -> f32 {
    let scores = cells.iter().map(|cell| scores[cell.index()]);
    scores.fold(f32::NEG_INFINITY, f32::max)
}

/// The `cells` whose score is within `margin` of the highest.
///
/// A score that overflowed compares with nothing, so then all cells tie. To return none would
/// let a broken net pass for one without a wrong move.
pub(crate) fn near_best(cells: Cells, scores: &[f32], margin: f32) -> Cells {
    if cells.iter().any(|cell| scores[cell.index()].is_nan()) {
        return cells;
    }

    let least = highest(cells, scores) - margin;
    let is_near = |cell: &Cell| scores[cell.index()] >= least;
    cells.iter().filter(is_near).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overflowed_score_ties_all_cells() {
        let cells = Cells::from_bits(0b111);

        assert_eq!(near_best(cells, &[1.0, 3.0, 2.0], TIE).to_string(), "2");
        assert_eq!(near_best(cells, &[1.0, f32::NAN, 2.0], TIE), cells);
    }
}
