//! The incremental pass. A move changes one line of at most 40 cells, so only their sums are
//! touched. They are whole numbers, so taking a move back restores them exactly.

use super::head::Summary;
use super::plain::shape_rows;
use super::weights::{CEILING, FEATURES, POOLING, UNITS};
use crate::gomoku::pattern::{Grid, Patterns, Windows};
use crate::gomoku::rules::Cell;

/// A unit's 1.0, as a whole number.
const ONE: f32 = 256.0;
const TOP: i16 = (CEILING * ONE) as i16;

/// Four rows must add up within 16 bits.
const MAX_ROW: f32 = 8000.0;

/// The same for the taste, whose products with a cell's features add up within 32 bits.
const TASTE_ONE: f32 = 1024.0;

/// A score's 1.0, as a whole number.
pub(crate) const SCORE_ONE: i32 = (ONE * TASTE_ONE) as i32;

/// One side's view of a line or of a cell. It fills one line of the processor's cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Units([i16; UNITS]);

/// The weights for one rule, with each shape's row in whole numbers.
pub(crate) struct Rounded {
    weights: Vec<f32>,
    rows: Vec<Units>,
}

impl Rounded {
    pub(super) fn new(weights: &[f32], patterns: &Patterns) -> Self {
        let round = |value: f32| (value * ONE).clamp(-MAX_ROW, MAX_ROW).round() as i16;
        let rows = shape_rows(weights, patterns).into_iter();

        Self {
            weights: weights.to_vec(),
            rows: rows.map(|row| Units(row.0.map(round))).collect(),
        }
    }
}

/// The net's sums for a [`Grid`]. They follow its moves only when they are asked for an output.
pub(crate) struct Sums<'a> {
    net: &'a Rounded,
    /// For each cell, the sums of its four rows in X's view and in O's.
    cells: Vec<[Units; 2]>,
    /// For each number of marks so far, the features of the free cells added up, less those of
    /// the empty board.
    pooled: Vec<[[i32; UNITS]; 2]>,
}

/// What each of a cell's features adds to its score, in X's view and in O's.
pub(crate) struct Taste([Units; 2]);

#[inline(always)]
fn feature(sum: i16) -> i16 {
    sum.clamp(0, TOP)
}

impl<'a> Sums<'a> {
    /// The sums of the empty board under `grid`.
    pub(crate) fn new(net: &'a Rounded, grid: &Grid) -> Self {
        let board = grid.geometry().board;
        let windows = Windows::new(board);
        let mut cells = vec![[Units([0; UNITS]); 2]; board.cells().len()];

        for (cell, views) in board.cells().zip(&mut cells) {
            for pattern in windows.patterns(cell) {
                for (sums, shape) in views.iter_mut().zip(pattern.shapes) {
                    for (sum, weight) in sums.0.iter_mut().zip(net.rows[usize::from(shape)].0) {
                        *sum += weight;
                    }
                }
            }
        }

        Self {
            net,
            cells,
            pooled: vec![[[0; UNITS]; 2]],
        }
    }

    /// Follows the grid's moves, and sums up the board.
    #[inline(always)]
    pub(crate) fn summary(&mut self, grid: &Grid) -> Summary {
        while self.pooled.len() <= grid.marks() {
            self.follow(grid);
        }

        let mut pooled = [0.0; FEATURES];
        for (view, features) in pooled.as_chunks_mut::<UNITS>().0.iter_mut().enumerate() {
            let sums = &self.pooled[grid.marks()][view ^ grid.to_move() as usize];

            for (feature, &sum) in features.iter_mut().zip(sums) {
                *feature = sum as f32 * (POOLING / ONE);
            }
        }
        Summary::new(&self.net.weights, &pooled)
    }

    /// The log of the odds that the side to move wins.
    #[inline(always)]
    pub(crate) fn value(&self, summary: &Summary) -> f32 {
        summary.value(&self.net.weights)
    }

    #[inline(always)]
    pub(crate) fn taste(&self, grid: &Grid, summary: &Summary) -> Taste {
        let taste = summary.taste(&self.net.weights);
        let mut views = [Units([0; UNITS]); 2];

        for (view, weights) in taste.as_chunks::<UNITS>().0.iter().enumerate() {
            for (whole, weight) in views[view ^ grid.to_move() as usize]
                .0
                .iter_mut()
                .zip(weights)
            {
                *whole = whole_number(weight * TASTE_ONE);
            }
        }
        Taste(views)
    }

    /// The part of a free cell's score that was learned, where [`SCORE_ONE`] stands for 1.
    #[inline(always)]
    pub(crate) fn learned(&self, taste: &Taste, cell: Cell) -> i32 {
        let mut total = 0;

        for (sums, weights) in self.cells[cell.index()].iter().zip(&taste.0) {
            for (&sum, &weight) in sums.0.iter().zip(&weights.0) {
                total += i32::from(feature(sum)) * i32::from(weight);
            }
        }
        total
    }

    /// To be called before the grid takes back a move.
    #[inline(always)]
    pub(crate) fn retreat(&mut self, grid: &Grid) {
        if self.pooled.len() <= grid.marks() {
            return;
        }
        self.pooled.pop();

        for change in grid.step(grid.marks()).1 {
            let views = &mut self.cells[change.cell.index()];

            for (view, sums) in views.iter_mut().enumerate() {
                let (old, new) = (change.after.shapes[view], change.before.shapes[view]);
                *sums = self.net.exchanged(*sums, old, new);
            }
        }
    }

    /// Takes in the grid's next move.
    #[inline(always)]
    fn follow(&mut self, grid: &Grid) {
        let (taken, changes) = grid.step(self.pooled.len());
        let mut pooled = self.pooled[self.pooled.len() - 1];

        for (view, pooled) in pooled.iter_mut().enumerate() {
            let mut growth = [0_i16; UNITS];

            for change in changes {
                let sums = &mut self.cells[change.cell.index()][view];
                let before = *sums;
                let after = (self.net).exchanged(
                    before,
                    change.before.shapes[view],
                    change.after.shapes[view],
                );
                *sums = after;

                for (unit, growth) in growth.iter_mut().enumerate() {
                    *growth += feature(after.0[unit]) - feature(before.0[unit]);
                }
            }

            let gone = &self.cells[taken.index()][view];
            for (unit, pooled) in pooled.iter_mut().enumerate() {
                *pooled += i32::from(growth[unit] - feature(gone.0[unit]));
            }
        }
        self.pooled.push(pooled);
    }
}

impl Rounded {
    /// The sums with the row of one shape in place of another's.
    #[inline(always)]
    fn exchanged(&self, mut sums: Units, old: u16, new: u16) -> Units {
        let (old, new) = (&self.rows[usize::from(old)], &self.rows[usize::from(new)]);

        for (unit, sum) in sums.0.iter_mut().enumerate() {
            *sum = *sum - old.0[unit] + new.0[unit];
        }
        sums
    }
}

/// Rounds to 16 bits. A cast would do, but the compiler makes no vector instruction of it.
#[inline(always)]
fn whole_number(value: f32) -> i16 {
    // Once this is added, the float's lowest bit is worth 1.
    const SHIFT: f32 = 1.5 * (1 << 23) as f32;

    (value.clamp(-32_000.0, 32_000.0) + SHIFT).to_bits() as i16
}
