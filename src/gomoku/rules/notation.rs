//! The written form of cells (`h8`), of games (`h8i9j10`) and of positions (rows, as on small boards).

use std::fmt::{self, Write};

use super::{Board, Cell, Position};
use crate::game::Mark;
use crate::game::move_list::{self, MoveListError};

/// A text that names no cell of the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is not a cell: give a place from a1 to {last_place}, or a number from 1 to {last}")]
pub struct CellError {
    last: usize,
    last_place: String,
}

impl Board {
    /// Reads a cell written as its column and row (`h8`) or as its number (`113`).
    ///
    /// # Errors
    /// If the text names no cell of this board.
    pub fn parse_cell(self, text: &str) -> Result<Cell, CellError> {
        let text = text.trim();
        let cell = match move_list::place(text) {
            Some((row, column)) => self.cell_at(row, column),
            None => text.parse().ok().and_then(|number| self.cell(number)),
        };

        cell.ok_or_else(|| CellError {
            last: self.cells().len(),
            last_place: move_list::name((self.rows() - 1, self.columns() - 1)),
        })
    }

    /// The cell's column letter and row number: `b1` is the second cell of the top row.
    pub fn coordinate(self, cell: Cell) -> String {
        move_list::name(self.row_and_column(cell))
    }
}

impl Position {
    /// Reads a list of moves, X first: `h8i9j10`, `h8 i9 j10`, or Gomocup's offsets from the
    /// centre, `0,0, 1,1, 2,2`.
    ///
    /// # Errors
    /// If the text is no such list, or a move is not legal. The error names the move.
    pub fn from_moves(board: Board, text: &str) -> Result<Self, MoveListError> {
        let mut position = Self::start(board);

        move_list::replay(text, (board.rows(), board.columns()), |index| {
            position.play(Cell::from_index(index))
        })?;
        Ok(position)
    }
}

/// Prints the rows from the top, with `/` between them.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.board().cells() {
            if cell.index() > 0 && cell.index() % self.board().columns() == 0 {
                formatter.write_char('/')?;
            }
            formatter.write_char(self.mark_at(cell).map_or('.', Mark::letter))?;
        }
        Ok(())
    }
}
