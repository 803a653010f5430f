//! The checker's board: the marks, and how many of them lie on each line of five cells.

use crate::game::{Cell, DIRECTIONS, FIVE, Foul, Mark, State, Variant, renju};

/// Every five cells in a row on a board.
pub(super) struct Lines {
    pub(super) cells: Vec<Vec<Cell>>,
    /// For each cell, the places of the lines that pass through it.
    through: Vec<Vec<usize>>,
}

impl Lines {
    pub(super) fn of(board: Variant) -> Self {
        let (mut cells, mut through) = (Vec::new(), vec![Vec::new(); board.cells().len()]);

        for (first, direction) in board.cells().flat_map(|it| DIRECTIONS.map(|way| (it, way))) {
            let [ahead, _] = board.rays(first, direction);
            let line = Vec::from_iter([first].into_iter().chain(ahead).take(FIVE));

            if line.len() == FIVE {
                line.iter()
                    .for_each(|it| through[it.index()].push(cells.len()));
                cells.push(line);
            }
        }
        Self { cells, through }
    }
}

#[derive(Clone)]
pub(super) struct PlainBoard<'a> {
    pub(super) variant: Variant,
    pub(super) lines: &'a Lines,
    pub(super) marks: Vec<Option<Mark>>,
    /// For each side and line.
    pub(super) counts: [Vec<u8>; 2],
}

impl<'a> PlainBoard<'a> {
    pub(super) fn new(lines: &'a Lines, position: &State) -> Self {
        let mut board = Self {
            variant: position.board(),
            lines,
            marks: vec![None; lines.through.len()],
            counts: Mark::BOTH.map(|_| vec![0; lines.cells.len()]),
        };

        for (cell, side) in position.stones() {
            board.put(cell, side);
        }
        board
    }

    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.marks[cell.index()].is_none()
    }

    pub(super) fn free(&self) -> impl Iterator<Item = Cell> {
        self.variant.cells().filter(|&cell| self.is_free(cell))
    }

    /// Puts a mark on a free cell, and gives the cells on which it lets `side` make five next.
    pub(super) fn put(&mut self, cell: Cell, side: Mark) -> Vec<Cell> {
        let mut fives = Vec::new();
        self.marks[cell.index()] = Some(side);

        for &line in &self.lines.through[cell.index()] {
            self.counts[side as usize][line] += 1;

            if self.has_four(line, side)
                && let Some(&gap) = self.lines.cells[line].iter().find(|&&it| self.is_free(it))
                && !fives.contains(&gap)
                && self.is_win(gap, side)
            {
                fives.push(gap);
            }
        }
        fives
    }

    pub(super) fn take(&mut self, cell: Cell) {
        if let Some(side) = self.marks[cell.index()].take() {
            for &line in &self.lines.through[cell.index()] {
                self.counts[side as usize][line] -= 1;
            }
        }
    }

    pub(super) fn makes_five(&self, cell: Cell, side: Mark) -> bool {
        let mut lines = self.lines.through[cell.index()].iter();
        lines.any(|&line| self.has_four(line, side)) && self.is_win(cell, side)
    }

    pub(super) fn foul(&self, cell: Cell, side: Mark) -> Option<Foul> {
        let applies = self.variant.rule().restricts(side);
        applies.then(|| renju::foul(self.variant, &|it| self.marks[it.index()], cell))?
    }

    fn has_four(&self, line: usize, side: Mark) -> bool {
        usize::from(self.counts[side as usize][line]) == FIVE - 1
    }

    /// Whether a mark that fills a line wins. That is in doubt only where six in a row do not.
    fn is_win(&self, cell: Cell, side: Mark) -> bool {
        let wins = |length| self.variant.rule().wins_with(side, length, FIVE);
        let is_own = |it: &Cell| self.marks[it.index()] == Some(side);

        wins(FIVE + 1)
            || DIRECTIONS.into_iter().any(|direction| {
                let rays = self.variant.rays(cell, direction);
                let [ahead, behind] = rays.map(|ray| ray.take_while(is_own).count());
                wins(ahead + 1 + behind)
            })
    }
}
