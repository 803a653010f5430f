//! The quantised net and its accumulator. A move changes one row each of the cells in line with it
//! or a leap away, so only their sums are touched. They are whole numbers, so an undo restores them.

use std::ops::{Add, Sub};

use super::float::shape_rows;
use super::head::Summary;
use super::weights::{CEILING, FEATURES, NEIGHBOURS, PARAMETERS, POOLING, UNITS, neighbour_row};
use crate::game::Cell;
use crate::gomoku::pattern::{Change, Grid, Pattern, Patterns, Windows};

/// A unit's 1.0, as a whole number.
const ONE: f32 = 256.0;
const TOP: i16 = (CEILING * ONE) as i16;

/// The rows of four lines and of 24 neighbours must add up within 16 bits.
const MAX_LINE: f32 = 4000.0;
const MAX_NEIGHBOUR: f32 = 680.0;

/// A policy weight's 1.0, as a whole number. Its products with a cell's features add up within 32 bits.
const WEIGHT_ONE: f32 = 1024.0;

/// A policy score's 1.0, as a whole number.
pub(crate) const POLICY_ONE: i32 = (ONE * WEIGHT_ONE) as i32;

/// A copy of the weights in which no row straddles a line of the cache.
#[repr(align(64))]
struct Aligned([f32; PARAMETERS]);

/// The weights for one rule, with each shape's row in whole numbers.
pub(super) struct QuantisedNet {
    weights: Box<Aligned>,
    rows: Vec<Units>,
    neighbours: Vec<Units>,
}

impl QuantisedNet {
    pub(super) fn new(weights: &[f32], patterns: &Patterns) -> Self {
        let round = |&row| Units::round(row, MAX_NEIGHBOUR);
        let rows = shape_rows(weights, patterns).into_iter();

        Self {
            weights: Box::new(Aligned(std::array::from_fn(|index| weights[index]))),
            rows: rows.map(|row| Units::round(row.0, MAX_LINE)).collect(),
            neighbours: NEIGHBOURS.of(weights).iter().map(round).collect(),
        }
    }

    /// What a change of a line adds to its cell's sums.
    #[inline(always)]
    fn line_step(&self, change: &Change, view: usize) -> Units {
        let row = |pattern: Pattern| self.rows[usize::from(pattern.shapes[view])];
        row(change.after) - row(change.before)
    }
}

/// The net's sums for a [`Grid`]. They follow its moves only when they are asked for an output.
pub(crate) struct Accumulator<'a> {
    net: &'a QuantisedNet,
    /// For each cell, the sums of its rows in X's view and in O's.
    cells: Vec<[Units; 2]>,
    /// For each number of marks so far, the features of the free cells added up, less those of
    /// the empty board.
    pooled: Vec<[[i32; UNITS]; 2]>,
}

/// What each of a cell's features adds to its score, in X's view and in O's.
pub(crate) struct PolicyWeights([Units; 2]);

impl<'a> Accumulator<'a> {
    pub(super) fn new(net: &'a QuantisedNet, grid: &Grid) -> Self {
        let board = grid.geometry().board;
        let windows = Windows::new(board);
        let mut cells = vec![[Units::ZERO; 2]; board.cells().len()];

        for (cell, views) in board.cells().zip(&mut cells) {
            for pattern in windows.patterns(cell) {
                for (sums, shape) in views.iter_mut().zip(pattern.shapes) {
                    *sums = *sums + net.rows[usize::from(shape)];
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
        while self.pooled.len() <= grid.marks {
            self.follow(grid);
        }

        let mut pooled = [0.0; FEATURES];
        for (view, features) in pooled.as_chunks_mut::<UNITS>().0.iter_mut().enumerate() {
            let sums = &self.pooled[grid.marks][view ^ grid.to_move as usize];

            for (feature, &sum) in features.iter_mut().zip(sums) {
                *feature = sum as f32 * (POOLING / ONE);
            }
        }
        let is_black = grid.rule.restricts(grid.to_move);
        Summary::new(&self.net.weights.0, &pooled, is_black)
    }

    /// The log of the odds that the side to move wins.
    #[inline(always)]
    pub(crate) fn value(&self, summary: &Summary) -> f32 {
        summary.value(&self.net.weights.0)
    }

    #[inline(always)]
    pub(crate) fn policy_weights(&self, grid: &Grid, summary: &Summary) -> PolicyWeights {
        let floats = summary.policy_weights(&self.net.weights.0);
        let mut views = [Units::ZERO; 2];

        for (view, weights) in floats.as_chunks::<UNITS>().0.iter().enumerate() {
            let side = view ^ grid.to_move as usize;
            for (whole, weight) in views[side].0.iter_mut().zip(weights) {
                *whole = whole_number(weight * WEIGHT_ONE);
            }
        }
        PolicyWeights(views)
    }

    /// The part of a free cell's score that was learned, where [`POLICY_ONE`] stands for 1.
    #[inline(always)]
    pub(crate) fn policy(&self, weights: &PolicyWeights, cell: Cell) -> i32 {
        let mut total = 0;

        for (sums, weights) in self.cells[cell.index()].iter().zip(&weights.0) {
            for (&feature, &weight) in sums.features().0.iter().zip(&weights.0) {
                total += i32::from(feature) * i32::from(weight);
            }
        }
        total
    }

    /// To be called before the grid takes back a move.
    #[inline(always)]
    pub(crate) fn undo(&mut self, grid: &Grid) {
        if self.pooled.len() <= grid.marks {
            return;
        }
        self.pooled.pop();

        let frame = &grid.frames[grid.marks];
        let (taken, side) = (frame.cell, frame.side as usize);

        for change in frame.changes() {
            for (view, sums) in self.cells[change.cell.index()].iter_mut().enumerate() {
                *sums = *sums - self.net.line_step(change, view);
            }
        }
        for &(cell, leap) in &grid.geometry().leaps[taken.index()] {
            for (view, sums) in self.cells[cell.index()].iter_mut().enumerate() {
                *sums = *sums - self.net.neighbours[neighbour_row(leap, side, view)];
            }
        }
    }

    /// Takes in the grid's next move.
    #[inline(always)]
    fn follow(&mut self, grid: &Grid) {
        let marks = self.pooled.len();
        let frame = &grid.frames[marks];
        let (taken, side, free) = (frame.cell, frame.side as usize, &frame.free);

        let mut by_lines = [Units::ZERO; 2];
        for change in frame.changes() {
            for (view, sums) in self.cells[change.cell.index()].iter_mut().enumerate() {
                by_lines[view] = by_lines[view] + sums.grow(self.net.line_step(change, view));
            }
        }

        // Whether a neighbour is free cannot be foreseen, so this loop does without a branch.
        let mut by_leaps = [Units::ZERO; 2];
        for &(cell, leap) in &grid.geometry().leaps[taken.index()] {
            for (view, sums) in self.cells[cell.index()].iter_mut().enumerate() {
                let growth = sums.grow(self.net.neighbours[neighbour_row(leap, side, view)]);
                by_leaps[view] = by_leaps[view] + growth.only_if(free.contains(cell));
            }
        }

        let mut pooled = self.pooled[marks - 1];
        for (view, pooled) in pooled.iter_mut().enumerate() {
            let others = by_leaps[view] - self.cells[taken.index()][view].features();

            for (unit, pooled) in pooled.iter_mut().enumerate() {
                *pooled += i32::from(by_lines[view].0[unit]) + i32::from(others.0[unit]);
            }
        }
        self.pooled.push(pooled);
    }
}

/// Rounds to 16 bits. A cast would do, but the compiler makes no vector instruction of it.
#[inline(always)]
fn whole_number(value: f32) -> i16 {
    // Once this is added, the float's lowest bit is worth 1.
    const SHIFT: f32 = 1.5 * (1 << 23) as f32;

    (value.clamp(-32_000.0, 32_000.0) + SHIFT).to_bits() as i16
}

/// One side's view of a line or of a cell. It fills one line of the processor's cache, and one
/// vector instruction works on all of it.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Units([i16; UNITS]);

impl Units {
    const ZERO: Self = Self([0; UNITS]);

    fn round(row: [f32; UNITS], most: f32) -> Self {
        Self(row.map(|value| (value * ONE).clamp(-most, most).round() as i16))
    }

    /// Half the square of each sum, from 0 up to the ceiling.
    #[inline(always)]
    fn features(mut self) -> Self {
        // The upper half of a product is one instruction. 16 × 8 ÷ 65,536 is ½ ÷ ONE.
        for unit in &mut self.0 {
            let sum = (*unit).clamp(0, TOP);
            *unit = ((i32::from(sum * 16) * i32::from(sum * 8)) >> 16) as i16;
        }
        self
    }

    /// Adds `step` to these sums, and gives what their features gain.
    #[inline(always)]
    fn grow(&mut self, step: Self) -> Self {
        let before = *self;
        *self = before + step;
        self.features() - before.features()
    }

    #[inline(always)]
    fn only_if(mut self, counts: bool) -> Self {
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
