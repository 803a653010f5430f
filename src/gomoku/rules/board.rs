//! The shape of a board, and its cells.

use std::fmt;

use crate::game::variant::{MAX_SIDE, Rule, Variant, VariantError};

pub(crate) const FIVE: usize = 5;
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// Across, down and the two diagonals, each as a step in rows and in columns.
pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A board of up to 20×20 for five in a row, with its rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: u8,
    columns: u8,
    rule: Rule,
}

/// A place on a board. It prints as its number, counted from 1 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Board {
    /// The board with this shape.
    ///
    /// # Errors
    /// If a side is not from 1 to 20, or both are shorter than 5.
    pub fn new(rows: usize, columns: usize, rule: Rule) -> Result<Self, VariantError> {
        Self::try_from(Variant {
            rows,
            columns,
            k: FIVE,
            rule,
        })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// Whether six or more in a row win.
    pub fn rule(self) -> Rule {
        self.rule
    }

    pub(crate) fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        (0..self.rows() * self.columns()).map(Cell::from_index)
    }

    /// The cell with this number, counted from 1.
    pub fn cell(self, number: usize) -> Option<Cell> {
        (1..=self.cells().len())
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

    /// The middle cell. Where there are two or four, it is the lower right one.
    pub fn centre(self) -> Cell {
        Cell::from_index(self.rows() / 2 * self.columns() + self.columns() / 2)
    }

    /// The cell so many rows below and columns to the right of `cell`, if it is on the board.
    pub(crate) fn shifted(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (row, column) = self.row_and_column(cell);
        self.cell_at(
            row.checked_add_signed(down)?,
            column.checked_add_signed(right)?,
        )
    }

    /// The cells from beside `cell` to the edge: along the direction, and against it.
    pub(crate) fn rays(
        self,
        cell: Cell,
        (down, right): (isize, isize),
    ) -> [impl Iterator<Item = Cell> + Clone; 2] {
        [1, -1].map(|sign| {
            (1..).map_while(move |steps| {
                self.shifted(cell, (sign * steps * down, sign * steps * right))
            })
        })
    }

    /// How many runs of five cells pass through `cell`.
    pub(crate) fn lines_through(self, cell: Cell) -> usize {
        let in_direction = |direction| {
            let [ahead, behind] = self
                .rays(cell, direction)
                .map(|ray| ray.take(FIVE - 1).count());
            (ahead + behind + 2).saturating_sub(FIVE)
        };
        DIRECTIONS.into_iter().map(in_direction).sum()
    }
}

/// Freestyle on 15×15.
impl Default for Board {
    fn default() -> Self {
        Self {
            rows: 15,
            columns: 15,
            rule: Rule::Freestyle,
        }
    }
}

impl TryFrom<Variant> for Board {
    type Error = VariantError;

    fn try_from(variant: Variant) -> Result<Self, VariantError> {
        let (rows, columns) = variant.size();

        if rows.min(columns) == 0 || rows.max(columns) > MAX_SIDE {
            Err(VariantError::Size(rows, columns))
        } else if variant.k() != FIVE || rows.max(columns) < FIVE {
            Err(VariantError::NoRoom(variant))
        } else {
            Ok(Self {
                rows: rows as u8,
                columns: columns as u8,
                rule: variant.rule(),
            })
        }
    }
}

impl From<Board> for Variant {
    fn from(board: Board) -> Self {
        Self {
            rows: board.rows(),
            columns: board.columns(),
            k: FIVE,
            rule: board.rule,
        }
    }
}

/// Prints as `15x15 k5` or `15x15 k5 standard`.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Variant::from(*self).fmt(formatter)
    }
}

impl Cell {
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// Its place in reading order, counted from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// Its place in reading order, counted from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(formatter)
    }
}
