//! Which windows a mark falls into, worked out once for each board.

use std::sync::OnceLock;

use super::{CellSet, Pattern, Patterns};
use crate::game::{Cell, DIRECTIONS, FIVE, MAX_SIDE, Mark, Rule, Variant};

/// A search considers the cells this close to a mark: in any direction, and along a line.
const NEAR_AROUND: isize = 2;
const NEAR_IN_LINE: usize = 3;

/// The leaps from a cell to those close by that share no line with it. The first is a knight's move.
pub(crate) const LEAPS: [(isize, isize); 3] = [(1, 2), (1, 3), (2, 3)];

/// One window that a mark falls into.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    /// Four times the watching cell's index, plus the direction.
    slot: u16,
    /// What an X adds to the window.
    step: u16,
}

impl Sight {
    #[inline(always)]
    pub(super) fn cell(self) -> Cell {
        Cell::from_index(usize::from(self.slot / 4))
    }

    #[inline(always)]
    pub(super) fn direction(self) -> usize {
        usize::from(self.slot % 4)
    }

    #[inline(always)]
    pub(super) fn step(self, side: Mark) -> u32 {
        u32::from(self.step) << side as u32
    }
}

pub(crate) struct Geometry {
    pub(crate) board: Variant,
    pub(crate) patterns: &'static Patterns,
    pub(crate) all: CellSet,
    /// For each cell, the windows that it is part of.
    pub(super) sights: Vec<Vec<Sight>>,
    /// For each cell, those close to it.
    pub(crate) near: Vec<CellSet>,
    /// For each cell, those that share a window with it.
    pub(crate) in_line: Vec<CellSet>,
    /// For each cell, those a leap away, with the leap's place in [`LEAPS`].
    pub(crate) leaps: Vec<Vec<(Cell, u8)>>,
    /// For each cell, the share of the board's lines that pass through it.
    pub(crate) line_shares: Vec<f32>,
    empty_windows: Vec<[u32; 4]>,
}

impl Geometry {
    pub(crate) fn of(board: Variant) -> &'static Self {
        const BOARDS: usize = Rule::ALL.len() * MAX_SIDE * MAX_SIDE;
        static ALL: [OnceLock<Box<Geometry>>; BOARDS] = [const { OnceLock::new() }; BOARDS];

        let size = (board.rows() - 1) * MAX_SIDE + board.columns() - 1;
        let place = Rule::ALL.len() * size + board.rule() as usize;
        ALL[place].get_or_init(|| Box::new(Self::new(board)))
    }

    fn new(board: Variant) -> Self {
        let patterns = Patterns::of(board.rule());
        let mut sights = vec![Vec::new(); board.cells().len()];
        let mut empty_windows = vec![[0; 4]; board.cells().len()];

        for cell in board.cells() {
            for (direction, &offset) in DIRECTIONS.iter().enumerate() {
                let rays = board.rays(cell, offset).map(|ray| ray.take(patterns.reach));
                let lengths = rays.clone().map(Iterator::count);
                empty_windows[cell.index()][direction] = patterns.empty_window(lengths);

                for (half, ray) in rays.into_iter().enumerate() {
                    for (place, seen) in ray.enumerate() {
                        sights[seen.index()].push(Sight {
                            slot: (4 * cell.index() + direction) as u16,
                            step: patterns.step(half, place),
                        });
                    }
                }
            }
        }

        let through = board.cells().map(|cell| board.lines_through(cell));
        let lines = through.clone().sum::<usize>() / FIVE;

        Self {
            board,
            patterns,
            all: board.cells().collect(),
            in_line: sights
                .iter()
                .map(|it| it.iter().map(|sight| sight.cell()).collect())
                .collect(),
            sights,
            near: board.cells().map(|cell| near(board, cell)).collect(),
            leaps: board.cells().map(|cell| leaps(board, cell)).collect(),
            line_shares: through.map(|count| count as f32 / lines as f32).collect(),
            empty_windows,
        }
    }
}

fn near(board: Variant, cell: Cell) -> CellSet {
    let around = || -NEAR_AROUND..=NEAR_AROUND;
    let square = around().flat_map(|down| around().map(move |right| (down, right)));
    let rays = DIRECTIONS.iter().flat_map(|&way| board.rays(cell, way));

    square
        .filter_map(|offset| board.shifted(cell, offset))
        .chain(rays.flat_map(|ray| ray.take(NEAR_IN_LINE)))
        .collect()
}

fn leaps(board: Variant, cell: Cell) -> Vec<(Cell, u8)> {
    let mut leaps = Vec::new();

    for (leap, (a, b)) in (0..).zip(LEAPS) {
        let offsets = [(a, b), (a, -b), (b, a), (b, -a)];
        let both_ways = offsets.into_iter().flat_map(|(a, b)| [(a, b), (-a, -b)]);
        let cells = both_ways.filter_map(|offset| board.shifted(cell, offset));

        leaps.extend(cells.map(|cell| (cell, leap)));
    }
    leaps
}

/// Every cell's four windows.
#[derive(Clone)]
pub(crate) struct Windows {
    pub(crate) geometry: &'static Geometry,
    windows: Vec<[u32; 4]>,
}

impl Windows {
    pub(crate) fn new(board: Variant) -> Self {
        let geometry = Geometry::of(board);

        Self {
            geometry,
            windows: geometry.empty_windows.clone(),
        }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, cell: Cell, side: Mark) {
        for &sight in &self.geometry.sights[cell.index()] {
            *self.get_mut(sight) += sight.step(side);
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, cell: Cell, side: Mark) {
        for &sight in &self.geometry.sights[cell.index()] {
            *self.get_mut(sight) -= sight.step(side);
        }
    }

    /// The patterns of the four lines through `cell`.
    #[inline(always)]
    pub(crate) fn patterns(&self, cell: Cell) -> [Pattern; 4] {
        let [a, b, c, d] = self.windows[cell.index()];
        let at = |window| self.geometry.patterns.at(window);
        [at(a), at(b), at(c), at(d)]
    }

    #[inline(always)]
    pub(super) fn get(&self, sight: Sight) -> u32 {
        self.windows.as_flattened()[usize::from(sight.slot)]
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, sight: Sight) -> &mut u32 {
        &mut self.windows.as_flattened_mut()[usize::from(sight.slot)]
    }
}
