//! A position as the shared network sees it: free cells, joined by the lines that are still open.

use crate::game::{Board, Cells, Position};

/// An open line is empty, or holds 1 to k − 1 marks of the mover, or as many of the opponent.
pub(super) fn line_states(board: Board) -> usize {
    2 * board.k() - 1
}

/// A line that holds the marks of one side at most.
pub(super) struct OpenLine {
    /// 0 if it is empty; the mover's count; or k − 1 plus the opponent's count.
    pub(super) state: usize,
    rows: [u8; 8],
    length: usize,
}

impl OpenLine {
    /// Its free cells, each as its place among the position's free cells.
    #[inline(always)]
    pub(super) fn rows(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.length].iter().map(|&row| usize::from(row))
    }
}

pub(super) struct Graph {
    pub(super) cells: Cells,
    pub(super) lines: Vec<OpenLine>,
    pub(super) states: usize,
}

impl Graph {
    #[inline(always)]
    pub(super) fn new(position: &Position) -> Self {
        let board = position.board();
        let (own, other) = position.sides();
        let cells = position.empty_cells();
        let mut lines = Vec::with_capacity(board.lines().len());

        for &line in board.lines() {
            let state = match ((line & own).len(), (line & other).len()) {
                (own_marks, 0) => own_marks,
                (0, other_marks) => board.k() - 1 + other_marks,
                _ => continue,
            };

            let gaps = line & cells;
            let mut rows = [0; 8];
            for (row, cell) in rows.iter_mut().zip(gaps) {
                *row = (cells.bits() & (cell.bit() - 1)).count_ones() as u8;
            }
            lines.push(OpenLine {
                state,
                rows,
                length: gaps.len(),
            });
        }

        Self {
            cells,
            lines,
            states: line_states(board),
        }
    }
}
