//! The board of a search. It makes and takes back moves, and keeps the threats up to date.

use super::{CellSet, Geometry, Pattern, Threat, Windows};
use crate::game::random::scramble;
use crate::game::{Cell, Mark, Rule, State, Variant};

/// A move is part of up to this many windows.
const MAX_CHANGES: usize = 40;

/// A free cell's line, before and after a move on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) cell: Cell,
    pub(crate) before: Pattern,
    pub(crate) after: Pattern,
}

/// The free cells on which one side makes a threat. None of them is forbidden.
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
pub(crate) struct Frame {
    threats: [Threats; 2],
    /// The fours that renju forbids for now.
    barred: CellSet,
    pub(crate) free: CellSet,
    near: CellSet,
    key: u64,
    /// The move that led here, and who made it.
    pub(crate) cell: Cell,
    pub(crate) side: Mark,
    changes: [Change; MAX_CHANGES],
    change_count: usize,
}

impl Frame {
    #[inline(always)]
    pub(crate) fn changes(&self) -> &[Change] {
        &self.changes[..self.change_count]
    }
}

pub(crate) struct Grid {
    pub(crate) windows: Windows,
    /// One for each number of marks, up to `marks`. Those beyond are left from earlier lines.
    pub(crate) frames: Vec<Frame>,
    pub(crate) marks: usize,
    pub(crate) to_move: Mark,
    pub(crate) rule: Rule,
}

impl Grid {
    pub(crate) fn new(board: Variant) -> Self {
        let windows = Windows::new(board);
        let (cell, pattern) = (board.centre(), windows.geometry.patterns.at(0));

        let empty = Frame {
            threats: Default::default(),
            barred: CellSet::default(),
            free: windows.geometry.all,
            near: CellSet::default(),
            key: 0,
            cell,
            side: Mark::O,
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
            rule: board.rule(),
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
    pub(crate) fn geometry(&self) -> &'static Geometry {
        self.windows.geometry
    }

    /// The Zobrist key of the marks and the side to move.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.frame().key ^ self.to_move as u64
    }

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

    #[inline(always)]
    fn frame(&self) -> &Frame {
        &self.frames[self.marks]
    }

    /// Makes a move on a free cell. It is for the caller to notice a five.
    pub(crate) fn play(&mut self, cell: Cell) {
        self.play_inlined(cell);
    }

    /// The same, for a search that is compiled once for each kind of processor.
    #[inline(always)]
    pub(crate) fn play_inlined(&mut self, cell: Cell) {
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
        (frame.cell, frame.side) = (cell, side);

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
                let of = |line: Pattern| line.threats[side];
                threats.record(cell, [of(a), of(b), of(c), of(d)]);
            }
        }

        self.marks += 1;
        self.to_move = side.other();

        if self.rule == Rule::Renju {
            self.bar_forbidden_fours();
        }
    }

    /// A mark far away can make a three true or false, so each of X's fours is judged afresh.
    #[inline(never)]
    fn bar_forbidden_fours(&mut self) {
        let mut doubtful = self.frames[self.marks - 1].barred;
        let frame = &mut self.frames[self.marks];

        // Of two fours on one line, O may just have stopped one.
        for change in frame.changes() {
            if change.before.threats[0] == Threat::Foul {
                doubtful.set(change.cell, true);
            }
        }

        frame.barred = CellSet::default();
        for cell in (doubtful | frame.threats[0].fours) & frame.free {
            let mut lines = self.windows.black_threats(cell);

            if self.windows.is_forbidden(cell, frame.free) {
                frame.barred.set(cell, true);
                lines = [Threat::Dead; 4];
            }
            frame.threats[0].record(cell, lines);
        }
    }

    /// Whether the side to move would make at least an open three on this free cell.
    #[inline(always)]
    pub(crate) fn is_threat(&self, cell: Cell) -> bool {
        let lines = self.windows.patterns(cell);
        (lines.iter()).any(|line| line.threats[self.to_move as usize] >= Threat::OpenThree)
    }

    /// Whether renju forbids this free cell to the side to move.
    #[inline(always)]
    pub(crate) fn is_forbidden(&mut self, cell: Cell) -> bool {
        self.rule.restricts(self.to_move) && self.windows.is_forbidden(cell, self.free())
    }

    /// Those of these free cells that the side to move may play.
    pub(crate) fn legal(&mut self, cells: CellSet) -> CellSet {
        if !self.rule.restricts(self.to_move) {
            return cells;
        }
        (cells.into_iter().filter(|&cell| !self.is_forbidden(cell))).collect()
    }

    #[inline(always)]
    pub(crate) fn undo(&mut self) {
        let Frame { cell, side, .. } = *self.frame();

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
    /// Under renju some may be forbidden, and a defence that makes the threat forbidden is missed.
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
                let window = self.windows.get(sight) + sight.step(side);
                let threat = geometry.patterns.at(window).threats[side as usize];
                fives.set(sight.cell(), threat == Threat::Five);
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
        let is_double = fours + at_least(Threat::OpenFour) > 1;

        self.fives.set(cell, at_least(Threat::Five) > 0);
        self.double_fours.set(cell, is_double);
        self.fours.set(cell, fours > 0);
    }
}
