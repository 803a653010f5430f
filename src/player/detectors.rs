//! What the paper's three rules detect. The rule player and the networks weigh the same readings.

use crate::game::{Board, Cell, Cells, Position};

pub(crate) struct Detectors {
    board: Board,
    wins: Cells,
    blocks: Cells,
}

impl Detectors {
    pub(crate) fn read(position: &Position) -> Self {
        Self {
            board: position.board(),
            wins: position.winning_cells(position.to_move()),
            blocks: position.winning_cells(position.to_move().other()),
        }
    }

    /// Whether the cell wins, whether it blocks, and its share of the board's lines.
    pub(crate) fn at(&self, cell: Cell) -> [f32; 3] {
        let share = self.board.lines_through(cell).len() as f32 / self.board.lines().len() as f32;
        [
            self.wins.contains(cell).into(),
            self.blocks.contains(cell).into(),
            share,
        ]
    }

    /// Whether no cell wins or blocks.
    pub(crate) fn is_quiet(&self) -> bool {
        (self.wins | self.blocks).is_empty()
    }
}
