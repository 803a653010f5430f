//! The board of a search. It makes and takes back moves, and keeps the threats up to date.

use super::{CellSet, Geometry, Pattern, Threat, Windows};
use crate::game::random::scramble;
use crate::game::{Cell, Mark, State, Variant};

/// A move is part of up to this many windows.
const MAX_CHANGES: usize = 40;

/// A free cell's line, before and after a move on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) cell: Cell,
    pub(crate) before: Pattern,
    pub(crate) after: Pattern,
}

/// The free cells on which one side makes a threat.
#[derive(Clone, Copy, Default)]
pub(crate) struct Threats {
    pub(crate) fives: CellSet,
    /// An open four or two fours, so that one block is not enough.
    pub(crate) double_fours: CellSet,
    /// At least a four.
    pub(crate) fours: CellSet,
}

/// All that a move changes besides the windows. Taking the move back drops its frame.
#[derive(Clone, Copy)]
struct Frame {
    threats: [Threats; 2],
    free: CellSet,
    near: CellSet,
    key: u64,
    /// The move that led here.
    stone: (Cell, Mark),
    changes: [Change; MAX_CHANGES],
    change_count: usize,
}

pub(crate) struct Grid {
    windows: Windows,
    /// One for each number of marks.
    frames: Vec<Frame>,
    marks: usize,
    to_move: Mark,
}

impl Grid {
    pub(crate) fn new(board: Variant) -> Self {
        let windows = Windows::new(board);
        let (cell, pattern) = (board.centre(), windows.geometry.patterns.at(0));

        let empty = Frame {
            threats: Default::default(),
            free: board.cells().collect(),
            near: CellSet::default(),
            key: 0,
            stone: (cell, Mark::O),
            changes: [Change {
                cell,
                before: pattern,
                after: pattern,
            }; MAX_CHANGES],
            change_count: 0,
        };

        Self {
            windows,
            frames: vec![empty],
            marks: 0,
            to_move: Mark::X,
        }
    }

    pub(crate) fn of(position: &State) -> Self {
        let mut grid = Self::new(position.board());

        for (cell, side) in position.stones() {
            grid.to_move = side;
            grid.play(cell);
        }
        grid.to_move = position.to_move();
        grid
    }

    #[inline(always)]
    pub(crate) fn windows(&self) -> &Windows {
        &self.windows
    }

    #[inline(always)]
    pub(crate) fn geometry(&self) -> &'static Geometry {
        self.windows.geometry
    }

    #[inline(always)]
    pub(crate) fn to_move(&self) -> Mark {
        self.to_move
    }

    /// How many marks are on the board.
    #[inline(always)]
    pub(crate) fn marks(&self) -> usize {
        self.marks
    }

    /// A hash of the marks and the side to move.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.frame().key ^ self.to_move as u64
    }

    /// The key once `cell` is played.
    #[inline(always)]
    pub(crate) fn key_after(&self, cell: Cell) -> u64 {
        self.key() ^ scramble(2 * cell.index() as u64 + self.to_move as u64) ^ 1
    }

    #[inline(always)]
    pub(crate) fn free(&self) -> CellSet {
        self.frame().free
    }

    /// The free cells close to a mark.
    #[inline(always)]
    pub(crate) fn near(&self) -> CellSet {
        self.frame().near & self.frame().free
    }

    /// The threats that the side to move can make.
    #[inline(always)]
    pub(crate) fn own(&self) -> &Threats {
        &self.frame().threats[self.to_move as usize]
    }

    /// The threats that the other side could make, if it were to move.
    #[inline(always)]
    pub(crate) fn other(&self) -> &Threats {
        &self.frame().threats[self.to_move.other() as usize]
    }

    /// The move that brought the marks to this number, and the lines that it changed.
    #[inline(always)]
    pub(crate) fn step(&self, marks: usize) -> (Cell, &[Change]) {
        let frame = &self.frames[marks];
        (frame.stone.0, &frame.changes[..frame.change_count])
    }

    /// Whose move brought the marks to this number.
    #[inline(always)]
    pub(crate) fn side_at(&self, marks: usize) -> Mark {
        self.frames[marks].stone.1
    }

    /// The cells that were free with so many marks on the board.
    #[inline(always)]
    pub(crate) fn free_at(&self, marks: usize) -> &CellSet {
        &self.frames[marks].free
    }

    #[inline(always)]
    fn frame(&self) -> &Frame {
        &self.frames[self.marks]
    }

    /// Makes a move on a free cell. It is for the caller to notice a five.
    #[inline(always)]
    pub(crate) fn play(&mut self, cell: Cell) {
        if self.frames.len() == self.marks + 1 {
            self.frames.push(self.frames[0]);
        }

        let (side, geometry) = (self.to_move, self.geometry());
        let (earlier, later) = self.frames.split_at_mut(self.marks + 1);
        let (last, frame) = (&earlier[self.marks], &mut later[0]);

        frame.threats = last.threats;
        frame.free = last.free;
        frame.free.set(cell, false);
        frame.near = last.near | geometry.near[cell.index()];
        frame.key = last.key ^ scramble(2 * cell.index() as u64 + side as u64);
        frame.stone = (cell, side);

        // Whether a neighbour is free cannot be foreseen, so this loop does without a branch.
        let (mut count, mut hot) = (0, 0_u64);
        for &sight in &geometry.sights[cell.index()] {
            let window = self.windows.get_mut(sight);
            let before = geometry.patterns.at(*window);
            *window += sight.step(side);
            let after = geometry.patterns.at(*window);

            let cell = sight.cell();
            frame.changes[count] = Change {
                cell,
                before,
                after,
            };

            let is_free = last.free.contains(cell);
            let is_hot = (after.threats[side as usize] >= Threat::Four)
                | (before.threats[0] >= Threat::Four)
                | (before.threats[1] >= Threat::Four);
            hot |= u64::from(is_free & is_hot) << count;
            count += usize::from(is_free);
        }
        frame.change_count = count;

        for threats in &mut frame.threats {
            threats.record(cell, [Threat::Dead; 4]);
        }
        while hot != 0 {
            let cell = frame.changes[hot.trailing_zeros() as usize].cell;
            let [a, b, c, d] = self.windows.patterns(cell);
            hot &= hot - 1;

            for (side, threats) in frame.threats.iter_mut().enumerate() {
                let lines = [
                    a.threats[side],
                    b.threats[side],
                    c.threats[side],
                    d.threats[side],
                ];
                threats.record(cell, lines);
            }
        }

        self.marks += 1;
        self.to_move = side.other();
    }

    #[inline(always)]
    pub(crate) fn undo(&mut self) {
        let (cell, side) = self.frame().stone;

        self.windows.remove(cell, side);
        self.marks -= 1;
        self.to_move = side;
    }

    /// Gives the turn to the other side, to see what it threatens. A second pass takes that back.
    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        self.to_move = self.to_move.other();
    }

    /// The cells that leave the other side no double four. If it has none, that is every free cell.
    pub(crate) fn defences(&self) -> CellSet {
        let attacker = self.to_move.other();
        let mut defences = self.free();

        for threat in self.other().double_fours {
            // A double four is stopped on its own cell, or where one of its two fives would be.
            let mut fives = self.fives_after(threat, attacker);
            if fives.len() > 2 {
                fives = CellSet::default();
            }
            fives.set(threat, true);
            defences = defences & fives;
        }
        defences
    }

    /// The free cells that would make five for `side`, with the help of a mark on `cell`.
    fn fives_after(&self, cell: Cell, side: Mark) -> CellSet {
        let geometry = self.geometry();
        let lines = self.windows.patterns(cell);
        let mut fives = CellSet::default();

        for &sight in &geometry.sights[cell.index()] {
            if lines[sight.direction()].threats[side as usize] >= Threat::Four {
                let pattern = geometry
                    .patterns
                    .at(self.windows.get(sight) + sight.step(side));
                fives.set(sight.cell(), pattern.threats[side as usize] == Threat::Five);
            }
        }
        fives & self.free()
    }
}

impl Threats {
    #[inline(always)]
    fn record(&mut self, cell: Cell, lines: [Threat; 4]) {
        let at_least = |least| lines.iter().filter(|&&threat| threat >= least).count();
        let fours = at_least(Threat::Four);

        self.fives.set(cell, at_least(Threat::Five) > 0);
        self.double_fours
            .set(cell, fours + at_least(Threat::OpenFour) > 1);
        self.fours.set(cell, fours > 0);
    }
}
