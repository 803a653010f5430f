//! The written form of positions (`xo./.x./...`) and of cells (`5` or `b2`).

use std::fmt;
use std::str::FromStr;

use super::state::write_rows;
use super::{Board, BoardError, Cell, CellError, Cells, Mark, Position, PositionError, Variant};

/// Why a written position was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// A character other than `x`, `o`, `.` and `/`.
    #[error("{0:?} is not a mark: write x, o, or . for an empty cell")]
    Character(char),
    /// The rows differ in length.
    #[error("the rows differ in length: write a position like xo./.x./...")]
    Ragged,
    /// The board is out of range.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// No game reaches these marks.
    #[error(transparent)]
    Impossible(#[from] PositionError),
}

impl Board {
    /// Reads a cell written as its number (`5`) or as its column and row (`b2`).
    ///
    /// # Errors
    /// If the text names no cell of this board.
    pub fn parse_cell(self, text: &str) -> Result<Cell, CellError> {
        Variant::from(self).parse_cell(text)
    }

    /// The cell's column letter and row number: `b1` is the second cell of the top row.
    pub fn coordinate(self, cell: Cell) -> String {
        Variant::from(self).coordinate(cell)
    }
}

impl Position {
    /// Reads the notation that a position prints, for a game that `k` in a row wins.
    ///
    /// The rows give the board's size. For `to_move`, see [`from_marks`](Self::from_marks).
    ///
    /// # Errors
    /// If the text is not in that notation, or no game reaches the position.
    pub fn from_notation(
        text: &str,
        k: usize,
        to_move: Option<Mark>,
    ) -> Result<Self, NotationError> {
        if let Some(stray) = text.chars().find(|&character| !"xo./".contains(character)) {
            return Err(NotationError::Character(stray));
        }

        let rows: Vec<&str> = text.split('/').collect();
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(NotationError::Ragged);
        }

        let board = Board::new(rows.len(), rows[0].len(), k)?;
        let letters = rows.concat().into_bytes();
        let cells_with = |letter| -> Cells {
            board
                .cells()
                .iter()
                .filter(|cell| letters[cell.index()] == letter)
                .collect()
        };

        Ok(Self::from_marks(
            board,
            cells_with(b'x'),
            cells_with(b'o'),
            to_move,
        )?)
    }
}

/// Reads the notation for a game of three in a row.
impl FromStr for Position {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::from_notation(text, 3, None)
    }
}

impl serde::Serialize for Position {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Prints the rows from the top: `xo./.x./...`.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(formatter, self.board().into(), |cell| self.mark_at(cell))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "Position({self} {}, k{})",
            self.to_move().letter(),
            self.board().k()
        )
    }
}
