//! The shape of a board, and the lines that win on it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::images::Symmetries;
use super::{Cell, Cells};

pub(crate) const MAX_SMALL_SIDE: usize = 8;

/// A board of `rows` × `columns` cells on which `k` marks in a row win.
#[derive(Clone, Copy)]
pub struct Board(&'static Geometry);

/// What is worked out once for each board, and then shared by all its positions.
struct Geometry {
    rows: usize,
    columns: usize,
    k: usize,
    cells: Cells,
    lines: Vec<Cells>,
    lines_through: Vec<Vec<Cells>>,
    symmetries: Symmetries,
}

/// Why a board was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// Too few or too many rows or columns.
    #[error(
        "a {rows}x{columns} board is out of range: rows and columns go from 1 to {MAX_SMALL_SIDE}"
    )]
    Size {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        columns: usize,
    },
    /// A line of `k` marks does not fit.
    #[error("k = {k} is out of range: on this board k goes from 1 to {longest}")]
    LineLength {
        /// The length asked for.
        k: usize,
        /// The board's longer side.
        longest: usize,
    },
}

impl Board {
    /// The board with this shape.
    ///
    /// # Errors
    /// If a side is not from 1 to 8, or `k` is not from 1 to the longer side.
    pub fn new(rows: usize, columns: usize, k: usize) -> Result<Self, BoardError> {
        static GEOMETRIES: [OnceLock<Box<Geometry>>; MAX_SMALL_SIDE.pow(3)] =
            [const { OnceLock::new() }; MAX_SMALL_SIDE.pow(3)];

        let sides = 1..=MAX_SMALL_SIDE;
        if !sides.contains(&rows) || !sides.contains(&columns) {
            return Err(BoardError::Size { rows, columns });
        }

        let longest = rows.max(columns);
        if !(1..=longest).contains(&k) {
            return Err(BoardError::LineLength { k, longest });
        }

        let slot =
            &GEOMETRIES[((rows - 1) * MAX_SMALL_SIDE + columns - 1) * MAX_SMALL_SIDE + k - 1];
        Ok(Self(
            slot.get_or_init(|| Box::new(Geometry::new(rows, columns, k))),
        ))
    }

    /// Ordinary tic-tac-toe: 3×3, three in a row.
    pub fn classic() -> Self {
        Self::new(3, 3, 3).expect("3x3 is within the limits")
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.0.rows
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.0.columns
    }

    /// How many marks in a row win.
    pub fn k(self) -> usize {
        self.0.k
    }

    /// Every cell of the board.
    pub fn cells(self) -> Cells {
        self.0.cells
    }

    /// The cell with this number, counted from 1.
    pub fn cell(self, number: usize) -> Option<Cell> {
        (1..=self.rows() * self.columns())
            .contains(&number)
            .then(|| Cell::from_index(number - 1))
    }

    /// The cell in this row and column, both counted from 0 at the top left.
    pub fn cell_at(self, row: usize, column: usize) -> Option<Cell> {
        (row < self.rows() && column < self.columns())
            .then(|| Cell::from_index(row * self.columns() + column))
    }

    /// The row and the column of `cell`, both counted from 0 at the top left.
    pub fn row_and_column(self, cell: Cell) -> (usize, usize) {
        (cell.index() / self.columns(), cell.index() % self.columns())
    }

    /// Every run of `k` cells that wins the game.
    pub fn lines(self) -> &'static [Cells] {
        &self.0.lines
    }

    /// The winning lines that pass through `cell`.
    pub fn lines_through(self, cell: Cell) -> &'static [Cells] {
        self.0
            .lines_through
            .get(cell.index())
            .map_or(&[], Vec::as_slice)
    }

    pub(crate) fn symmetry_tables(self) -> &'static Symmetries {
        &self.0.symmetries
    }
}

impl Geometry {
    fn new(rows: usize, columns: usize, k: usize) -> Self {
        let cells: Cells = (0..rows * columns).map(Cell::from_index).collect();
        let lines = winning_lines(rows, columns, k);
        let lines_through = cells
            .iter()
            .map(|cell| {
                lines
                    .iter()
                    .copied()
                    .filter(|line| line.contains(cell))
                    .collect()
            })
            .collect();

        Self {
            rows,
            columns,
            k,
            cells,
            lines,
            lines_through,
            symmetries: Symmetries::new(rows, columns),
        }
    }
}

fn winning_lines(rows: usize, columns: usize, k: usize) -> Vec<Cells> {
    const ACROSS_DOWN_AND_DIAGONALS: [(usize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

    // A line of one cell is the same line in every direction.
    let directions = if k == 1 { 1 } else { 4 };
    let mut lines = Vec::new();

    for &(down, across) in &ACROSS_DOWN_AND_DIAGONALS[..directions] {
        for start in 0..rows * columns {
            let line: Option<Cells> = (0..k)
                .map(|step| {
                    let row = start / columns + down * step;
                    let column = (start % columns).checked_add_signed(across * step as isize)?;
                    (row < rows && column < columns)
                        .then(|| Cell::from_index(row * columns + column))
                })
                .collect();
            lines.extend(line);
        }
    }
    lines
}

impl Default for Board {
    fn default() -> Self {
        Self::classic()
    }
}

// Each shape has one geometry, so its address identifies the board.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.rows() << 16 | self.columns() << 8 | self.k());
    }
}

/// Prints as `3x3 k3`.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}x{} k{}",
            self.rows(),
            self.columns(),
            self.k()
        )
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Board({self})")
    }
}
