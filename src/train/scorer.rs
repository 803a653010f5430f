//! What games and evaluations need of a learner on a small board: a score for each move.

use std::iter::zip;

use crate::game::{Cells, Position};
use crate::net::{Net, by_cell, near_best};
use crate::player::{Nature, Player, Rules};

/// A goal counts as met only if every wrong move scores at least this far below the best move.
/// Another processor's rounding is thousands of times smaller.
pub(super) const SAFE_MARGIN: f32 = 0.01;

/// A wrong move that scores this near to the best is worth more training.
pub(super) const CLOSE: f32 = 1.0;

pub(super) trait Scorer: Sync {
    /// The score of each legal move by the cell's index, in an unfinished game on its board.
    fn totals(&self, position: &Position) -> [f32; 64];

    /// The legal moves within `margin` of the best.
    fn favourites(&self, position: &Position, margin: f32) -> Cells {
        near_best(position.legal_moves(), &self.totals(position), margin)
    }

    /// The scores of many canonical positions at once: for each, one score a cell.
    fn batch_scores(&self, positions: &[Position]) -> Vec<f32> {
        let scores = |position: &Position| {
            let cells = position.board().cells().len();
            self.totals(position).into_iter().take(cells)
        };
        positions.iter().flat_map(scores).collect()
    }

    fn nature(&self) -> Nature {
        Nature::listed(true)
    }
}

impl Scorer for Net {
    fn totals(&self, position: &Position) -> [f32; 64] {
        self.totals(position)
    }

    fn batch_scores(&self, positions: &[Position]) -> Vec<f32> {
        self.forward(positions)
    }

    fn nature(&self) -> Nature {
        Player::nature(self)
    }
}

impl Scorer for Rules {
    fn totals(&self, position: &Position) -> [f32; 64] {
        let parts = Self::parts(position);
        by_cell(position.legal_moves(), |cell| parts(cell).iter().sum())
    }
}

/// Each position's legal moves within `margin` of its best, given their batch of scores.
pub(super) fn batch_choices(positions: &[Position], scores: &[f32], margin: f32) -> Vec<Cells> {
    let cells = (scores.len() / positions.len().max(1)).max(1);
    let choices = |(it, scores): (&Position, _)| near_best(it.legal_moves(), scores, margin);

    zip(positions, scores.chunks(cells)).map(choices).collect()
}
