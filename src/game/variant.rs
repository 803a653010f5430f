//! Which game is played: the board's size, the length of a line, and the rule.
//!
//! ```
//! use dooz::game::{Rule, Variant};
//!
//! let gomoku = Variant::gomoku(15, 15, Rule::Standard)?;
//!
//! assert_eq!(gomoku.to_string(), "15x15 k5 standard");
//! assert_eq!(gomoku.small(), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt::{self, Write};
use std::ops::Range;
use std::str::FromStr;

use serde::Serialize;

use super::{Cell, Mark, Rule, UnknownRule, move_list};

pub(crate) const MAX_SIDE: usize = 20;
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;
pub(crate) const FIVE: usize = 5;
pub(crate) const MAX_SMALL_SIDE: usize = 8;

/// Across, down and the two diagonals, each as a step in rows and in columns.
pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A game that dooz plays. With a side over 8 it is five in a row, in [`gomoku`](crate::gomoku).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    rows: u8,
    columns: u8,
    k: u8,
    rule: Rule,
}

/// What was asked of a game. The rest is left to a model, a position or a default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardChoice {
    /// The rows and the columns.
    pub size: Option<(usize, usize)>,
    /// How many marks in a row win.
    pub k: Option<usize>,
    /// Freestyle, standard or renju.
    pub rule: Option<Rule>,
}

/// Why a game is not one that dooz plays or lists, or a text is none of its cells.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum VariantError {
    #[error("a {0}x{1} board is out of range: rows and columns go from 1 to {MAX_SIDE}")]
    Size(usize, usize),
    #[error(
        "k = {0} is out of range: with a side over 8 the game is five in a row, so leave k out"
    )]
    NotFive(usize),
    #[error("{0} is not five in a row: that needs k = 5, and a side of at least 5")]
    NoRoom(Variant),
    #[error(
        "the {0} rule needs a side over 8, as on 15x15: \
         on {1}x{2} a longer line wins too, and no move is forbidden"
    )]
    TooSmall(Rule, usize, usize),
    #[error("the {0} board has too many positions: take up to {1} cells, as in 4x4")]
    TooManyPositions(Variant, usize),
    #[error(transparent)]
    UnknownRule(#[from] UnknownRule),
    #[error("write the size as ROWSxCOLS, such as 4x5, with sides from 1 to {MAX_SIDE}")]
    NoSize,
    #[error("write the board as in \"4x5 k4\"")]
    NoName,
    #[error("that is not a cell: give a number from 1 to {0}, or a place from a1 to {1}")]
    NoCell(usize, String),
    #[error(transparent)]
    Small(#[from] BoardError),
}

/// Why a small board was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum BoardError {
    #[error("a {0}x{1} board is out of range: rows and columns go from 1 to {MAX_SMALL_SIDE}")]
    Size(usize, usize),
    #[error("k = {0} is out of range: on this board k goes from 1 to {1}")]
    LineLength(usize, usize),
}

impl Variant {
    /// Ordinary tic-tac-toe.
    pub const CLASSIC: Self = Self::unchecked((3, 3), 3, Rule::Freestyle);
    /// Freestyle five in a row on 15×15.
    pub const GOMOKU: Self = Self::unchecked((15, 15), FIVE, Rule::Freestyle);
    /// Renju on its own board, 15×15.
    pub const RENJU: Self = Self::unchecked((15, 15), FIVE, Rule::Renju);

    const fn unchecked((rows, columns): (usize, usize), k: usize, rule: Rule) -> Self {
        Self {
            rows: rows as u8,
            columns: columns as u8,
            k: k as u8,
            rule,
        }
    }

    /// The game on 1 to 20 rows and columns. Unless given, k is 3 up to 8×8 and 5 beyond.
    pub(crate) fn new(
        size: (usize, usize),
        k: Option<usize>,
        rule: Rule,
    ) -> Result<Self, VariantError> {
        let (rows, columns) = in_range(size)?;

        match (Self::is_large_size(size), k, rule) {
            (true, None | Some(FIVE), _) => Ok(Self::unchecked(size, FIVE, rule)),
            (true, Some(k), _) => Err(VariantError::NotFive(k)),
            (false, _, Rule::Freestyle) => Ok(Self::checked_small(size, k.unwrap_or(3))?),
            (false, ..) => Err(VariantError::TooSmall(rule, rows, columns)),
        }
    }

    /// The game on 1 to 8 rows and columns, with a k that has room there.
    pub(super) fn checked_small(size: (usize, usize), k: usize) -> Result<Self, BoardError> {
        let ((rows, columns), longest) = (size, size.0.max(size.1));

        if rows.min(columns) == 0 || longest > MAX_SMALL_SIDE {
            return Err(BoardError::Size(rows, columns));
        } else if !(1..=longest).contains(&k) {
            return Err(BoardError::LineLength(k, longest));
        }
        Ok(Self::unchecked(size, k, Rule::Freestyle))
    }

    /// Five in a row. But for renju it may be on a small board, as a tournament may ask for that.
    pub fn gomoku(rows: usize, columns: usize, rule: Rule) -> Result<Self, VariantError> {
        match rule {
            Rule::Renju => Self::new((rows, columns), Some(FIVE), rule),
            _ => Self::unchecked(in_range((rows, columns))?, FIVE, rule).five(),
        }
    }

    /// The same game, if it is five in a row: the one that the engine and its prover play.
    pub(crate) fn five(self) -> Result<Self, VariantError> {
        let has_room = self.k() == FIVE && self.rows().max(self.columns()) >= FIVE;
        has_room.then_some(self).ok_or(VariantError::NoRoom(self))
    }

    /// Whether so many rows and columns are more than a small board has.
    pub(crate) fn is_large_size((rows, columns): (usize, usize)) -> bool {
        rows.max(columns) > MAX_SMALL_SIDE
    }

    pub(crate) fn rows(self) -> usize {
        self.rows.into()
    }

    pub(crate) fn columns(self) -> usize {
        self.columns.into()
    }

    /// The rows and the columns.
    pub fn size(self) -> (usize, usize) {
        (self.rows(), self.columns())
    }

    /// How many marks in a row win.
    pub fn k(self) -> usize {
        self.k.into()
    }

    /// Whether a longer line wins too, and whether X has forbidden moves.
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
        let index = number.checked_sub(1)?;
        (index < self.cells().len()).then(|| Cell::from_index(index))
    }

    /// The cell in this row and column, both counted from 0 at the top left.
    pub(crate) fn cell_at(self, row: usize, column: usize) -> Option<Cell> {
        (row < self.rows() && column < self.columns())
            .then(|| Cell::from_index(row * self.columns() + column))
    }

    /// The row and the column of `cell`, both counted from 0 at the top left.
    pub(crate) fn row_and_column(self, cell: Cell) -> (usize, usize) {
        (cell.index() / self.columns(), cell.index() % self.columns())
    }

    /// The middle cell. Where there are two or four, it is the lower right one.
    pub(crate) fn centre(self) -> Cell {
        Cell::from_index(self.rows() / 2 * self.columns() + self.columns() / 2)
    }

    /// The cell so many rows below and columns to the right of `cell`, if it is on the board.
    pub(crate) fn shifted(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (row, column) = self.row_and_column(cell);
        let row = row.checked_add_signed(down)?;
        self.cell_at(row, column.checked_add_signed(right)?)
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

    /// The ways to turn and mirror the board, the identity first: eight for a square, else four.
    pub(crate) fn symmetries(self) -> Range<usize> {
        0..if self.rows() == self.columns() { 8 } else { 4 }
    }

    /// Those of them that leave these marks as they are.
    pub(crate) fn symmetries_of(self, mark_at: impl Fn(Cell) -> Option<Mark>) -> Vec<usize> {
        let keeps =
            |&it: &usize| (self.cells()).all(|cell| mark_at(self.image(cell, it)) == mark_at(cell));
        self.symmetries().filter(keeps).collect()
    }

    /// Bit 0 of `symmetry` mirrors left and right, bit 1 top and bottom, and bit 2 transposes.
    pub(crate) fn image(self, cell: Cell, symmetry: usize) -> Cell {
        let (mut row, mut column) = self.row_and_column(cell);

        if symmetry & 1 != 0 {
            column = self.columns() - 1 - column;
        }
        if symmetry & 2 != 0 {
            row = self.rows() - 1 - row;
        }
        if symmetry & 4 != 0 {
            (row, column) = (column, row);
        }
        Cell::from_index(row * self.columns() + column)
    }

    pub(crate) fn lines_through(self, cell: Cell) -> usize {
        let in_direction = |direction| {
            let [ahead, behind] =
                (self.rays(cell, direction)).map(|ray| ray.take(self.k() - 1).count());
            (ahead + behind + 2).saturating_sub(self.k())
        };
        DIRECTIONS.into_iter().map(in_direction).sum()
    }

    /// Reads a cell written as its number (`5`) or as its column and row (`b2`).
    pub fn parse_cell(self, text: &str) -> Result<Cell, VariantError> {
        let cell = match move_list::place(text.trim()) {
            Some((row, column)) => self.cell_at(row, column),
            None => text.trim().parse().ok().and_then(|it| self.cell(it)),
        };

        cell.ok_or_else(|| VariantError::NoCell(self.cells().len(), self.last_place()))
    }

    pub(crate) fn sides<C: FromIterator<Cell>>(self, marks: &[Option<Mark>]) -> [C; 2] {
        let cells_of = |side| (self.cells()).filter(move |it| marks[it.index()] == Some(side));
        Mark::BOTH.map(|side| cells_of(side).collect())
    }

    pub(super) fn last_place(self) -> String {
        move_list::name((self.rows() - 1, self.columns() - 1))
    }

    pub(super) fn write_rows(
        self,
        formatter: &mut fmt::Formatter<'_>,
        mark_at: &dyn Fn(Cell) -> Option<Mark>,
    ) -> fmt::Result {
        for cell in self.cells() {
            if cell.index() > 0 && cell.index() % self.columns() == 0 {
                formatter.write_char('/')?;
            }
            formatter.write_char(mark_at(cell).map_or('.', Mark::letter))?;
        }
        Ok(())
    }

    /// The cell's column letter and row number: `b1` is the second cell of the top row.
    pub fn coordinate(self, cell: Cell) -> String {
        move_list::name(self.row_and_column(cell))
    }

    /// What people call the cell: its number on a board of up to nine, else its coordinate.
    pub(crate) fn cell_name(self, cell: Cell) -> String {
        if self.cells().len() <= 9 {
            cell.to_string()
        } else {
            self.coordinate(cell)
        }
    }
}

fn in_range((rows, columns): (usize, usize)) -> Result<(usize, usize), VariantError> {
    if rows.min(columns) == 0 || rows.max(columns) > MAX_SIDE {
        return Err(VariantError::Size(rows, columns));
    }
    Ok((rows, columns))
}

impl BoardChoice {
    /// The game that is asked for. What is left open is `fallback`'s, as far as it fits the size.
    /// A side goes from 1 to 20, and with one over 8 the game is five in a row.
    pub fn or(self, fallback: Variant) -> Result<Variant, VariantError> {
        let usual = self.usual_size().filter(|_| fallback.small().is_some());
        let size = self.size.or(usual).unwrap_or(fallback.size());
        let is_large = Variant::is_large_size(size);

        let k = self.k.or((!is_large).then_some(fallback.k()));
        let rule = self.rule.or(is_large.then_some(fallback.rule));
        Variant::new(size, k, rule.unwrap_or_default())
    }

    /// The size that the rule brings with it: renju has a board of its own.
    pub(crate) fn usual_size(self) -> Option<(usize, usize)> {
        (self.rule == Some(Rule::Renju)).then_some(Variant::RENJU.size())
    }

    /// Refuses a size or a k that no board has, whatever is later chosen for the rest.
    pub(crate) fn check(self) -> Result<(), VariantError> {
        let size = self.size.unwrap_or((MAX_SMALL_SIDE, MAX_SMALL_SIDE));
        let rule = self.size.and(self.rule).unwrap_or_default();

        if Variant::is_large_size(size) || rule != Rule::Freestyle {
            return self.or(Variant::CLASSIC).map(drop);
        }
        Ok(Variant::checked_small(size, self.k.unwrap_or(1)).map(drop)?)
    }
}

impl From<Variant> for BoardChoice {
    fn from(board: Variant) -> Self {
        let (size, k, rule) = (Some(board.size()), Some(board.k()), Some(board.rule));
        Self { size, k, rule }
    }
}

/// Prints as `3x3 k3`, `15x15 k5` or `15x15 k5 standard`.
impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{} k{}", self.rows, self.columns, self.k)?;

        match self.rule {
            Rule::Freestyle => Ok(()),
            rule => write!(formatter, " {rule}"),
        }
    }
}

impl Serialize for Variant {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Reads the name that a game prints.
impl FromStr for Variant {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, VariantError> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (size, k, rule) = match words[..] {
            [size, k] => (size, k, Rule::Freestyle),
            [size, k, rule] => (size, k, rule.parse()?),
            _ => return Err(VariantError::NoName),
        };

        match (parse_size(size), k.strip_prefix('k').map(str::parse)) {
            (Ok(size), Some(Ok(k))) => Self::new(size, Some(k), rule),
            _ => Err(VariantError::NoName),
        }
    }
}

/// Reads `4x5` as rows and columns. One number gives both. [`BoardChoice::or`] checks the range.
pub fn parse_size(text: &str) -> Result<(usize, usize), VariantError> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));

    let size = rows.trim().parse().ok().zip(columns.trim().parse().ok());
    size.ok_or(VariantError::NoSize)
}
