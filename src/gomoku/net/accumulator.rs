//! The quantised net and its accumulator. A move changes one row each of the cells in line with it
//! or a leap away, so only their sums are touched. They are whole numbers, so an undo restores them.

use super::float::part;
use super::head::Summary;
use super::policy::{self, Policy, QuantisedRelay};
use super::units::{Aligned, ONE, Units};
use super::weights::{FEATURES, NEIGHBOURS, PARAMETERS, POOLING, UNITS, neighbour_row, shape_row};
use crate::gomoku::pattern::{CellSet, Change, Grid, Pattern, Patterns, Windows};

/// The rows of four lines and of 24 neighbours must add up within 16 bits.
const MAX_LINE: f32 = 4000.0;
const MAX_NEIGHBOUR: f32 = 680.0;

/// The weights for one rule, with each shape's row in whole numbers.
pub(super) struct QuantisedNet {
    weights: Box<Aligned<[f32; PARAMETERS]>>,
    rows: Vec<Aligned<Units>>,
    neighbours: Vec<Units>,
    relay: Box<QuantisedRelay>,
}

impl QuantisedNet {
    pub(super) fn new(weights: &[f32], patterns: &Patterns) -> Self {
        let row = |&shape| Aligned(Units::round(&shape_row(weights, shape), ONE, MAX_LINE));
        let neighbour = |row| Units::round(row, ONE, MAX_NEIGHBOUR);

        Self {
            weights: Box::new(Aligned(*part(weights, 0))),
            rows: patterns.shapes.iter().map(row).collect(),
            neighbours: NEIGHBOURS.of(weights).iter().map(neighbour).collect(),
            relay: Box::new(QuantisedRelay::new(weights)),
        }
    }

    /// What a change of a line adds to its cell's sums.
    #[inline(always)]
    fn line_step(&self, change: &Change, view: usize) -> Units {
        let row = |pattern: Pattern| self.rows[usize::from(pattern.shapes[view])].0;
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
    policy: Policy<'a>,
}

impl<'a> Accumulator<'a> {
    pub(super) fn new(net: &'a QuantisedNet, grid: &Grid) -> Self {
        let board = grid.geometry().board;
        let windows = Windows::new(board);
        let mut cells = vec![[Units::ZERO; 2]; board.cells().len()];

        for (cell, views) in board.cells().zip(&mut cells) {
            for pattern in windows.patterns(cell) {
                for (sums, shape) in views.iter_mut().zip(pattern.shapes) {
                    *sums = *sums + net.rows[usize::from(shape)].0;
                }
            }
        }

        Self {
            net,
            cells,
            pooled: vec![[[0; UNITS]; 2]],
            policy: Policy::new(&net.relay, board),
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

    /// The value once every four is blocked. The net never learns a position with a four on the
    /// board, so its value there means nothing.
    pub(crate) fn settled_value(&mut self, grid: &mut Grid) -> f32 {
        if !grid.own().fives.is_empty() {
            return f32::INFINITY;
        }
        let Some(block) = grid.other().fives.first() else {
            let summary = self.summary(grid);
            return self.value(&summary);
        };
        if grid.is_forbidden(block) {
            return f32::NEG_INFINITY;
        }

        grid.play(block);
        let reply = self.settled_value(grid);
        self.undo(grid);
        grid.undo();
        -reply
    }

    /// For each of these free cells in reading order, the part of its score that was learned, where
    /// [`POLICY_ONE`](policy::POLICY_ONE) stands for 1.
    #[inline(always)]
    pub(crate) fn policy(&mut self, grid: &Grid, summary: &Summary, cells: CellSet) -> &[i32] {
        let weights = summary.policy_weights(&self.net.weights.0);
        policy::score(&mut self.policy, grid, &self.cells, &weights, cells);
        &self.policy.scores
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
