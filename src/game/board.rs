//! A small board: its shape, the lines that win on it, and the turns and mirrors that keep it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::{Cell, Cells, Rule, Variant};

pub(crate) const MAX_SMALL_SIDE: usize = 8;

/// Across, down and the two diagonals, each as a step in rows and in columns.
pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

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
#[allow(missing_docs, reason = "each message says it")]
pub enum BoardError {
    #[error(
        "a {rows}x{columns} board is out of range: rows and columns go from 1 to {MAX_SMALL_SIDE}"
    )]
    Size { rows: usize, columns: usize },
    #[error("k = {k} is out of range: on this board k goes from 1 to {longest}")]
    LineLength { k: usize, longest: usize },
}

impl Board {
    /// Each side goes from 1 to 8, and `k` from 1 to the longer side.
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

    pub(crate) fn rows(self) -> usize {
        self.0.rows
    }

    pub(crate) fn columns(self) -> usize {
        self.0.columns
    }

    pub(crate) fn k(self) -> usize {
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

    /// Every run of `k` cells that wins the game.
    pub(crate) fn lines(self) -> &'static [Cells] {
        &self.0.lines
    }

    /// The winning lines that pass through `cell`.
    pub fn lines_through(self, cell: Cell) -> &'static [Cells] {
        self.0
            .lines_through
            .get(cell.index())
            .map_or(&[], Vec::as_slice)
    }

    /// The board's symmetries, the identity first: eight for a square, four for a rectangle.
    pub(crate) fn symmetries(self) -> impl Iterator<Item = Symmetry> + Clone {
        (0..self.symmetry_tables().count).map(move |index| Symmetry { board: self, index })
    }

    /// The symmetries that take a pair of cell sets to its least image. A pair that is itself
    /// symmetric has several.
    pub(crate) fn symmetries_to_least_image(
        self,
        (first, second): (Cells, Cells),
    ) -> impl Iterator<Item = Symmetry> + Clone {
        let tables = self.symmetry_tables();
        let (firsts, seconds) = (tables.images(first.bits()), tables.images(second.bits()));
        let least = firsts.into_iter().zip(seconds).min();

        (0..tables.count)
            .filter(move |&index| Some((firsts[index], seconds[index])) == least)
            .map(move |index| Symmetry { board: self, index })
    }

    pub(crate) fn symmetry_tables(self) -> &'static Symmetries {
        &self.0.symmetries
    }
}

impl Geometry {
    fn new(rows: usize, columns: usize, k: usize) -> Self {
        let cells: Cells = (0..rows * columns).map(Cell::from_index).collect();
        let lines = winning_lines(rows, columns, k);
        let through = |cell| (lines.iter().copied()).filter(move |line| line.contains(cell));
        let lines_through = cells.iter().map(|it| through(it).collect()).collect();

        Self {
            rows,
            columns,
            k,
            cells,
            lines,
            lines_through,
            symmetries: Symmetries::new(Variant::unchecked((rows, columns), k, Rule::Freestyle)),
        }
    }
}

fn winning_lines(rows: usize, columns: usize, k: usize) -> Vec<Cells> {
    // A line of one cell is the same line in every direction.
    let directions = if k == 1 { 1 } else { 4 };
    let mut lines = Vec::new();

    for &(down, across) in &DIRECTIONS[..directions] {
        for start in 0..rows * columns {
            let line: Option<Cells> = (0..k)
                .map(|step| {
                    let row = start / columns + down as usize * step;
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

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns, k) = (self.rows(), self.columns(), self.k());
        write!(formatter, "{rows}x{columns} k{k}")
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Board({self})")
    }
}

/// One way to turn or mirror a board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub(super) board: Board,
    index: usize,
}

impl Symmetry {
    pub(crate) fn map_cell(self, cell: Cell) -> Cell {
        self.board.symmetry_tables().cell_images[cell.index()][self.index]
    }

    pub(crate) fn map_cells(self, cells: Cells) -> Cells {
        Cells::from_bits(self.board.symmetry_tables().images(cells.bits())[self.index])
    }
}

/// Lookup tables that apply all of a board's symmetries at once.
/// A rectangle's four symmetries are stored twice, so every board has eight images.
pub(crate) struct Symmetries {
    count: usize,
    cell_images: Vec<[Cell; 8]>,
    /// For each byte of a cell set and each value of that byte, the eight images of its cells.
    byte_images: Vec<[[u64; 8]; 256]>,
}

impl Symmetries {
    fn new(board: Variant) -> Self {
        let count = board.symmetries().len();
        let cell_images: Vec<[Cell; 8]> = (board.cells())
            .map(|cell| std::array::from_fn(|index| board.image(cell, index % count)))
            .collect();

        Self {
            count,
            byte_images: cell_images.chunks(8).map(byte_table).collect(),
            cell_images,
        }
    }

    pub(crate) fn images(&self, bits: u64) -> [u64; 8] {
        let mut images = [0; 8];

        for (table, byte) in self.byte_images.iter().zip(bits.to_le_bytes()) {
            for (image, part) in images.iter_mut().zip(table[usize::from(byte)]) {
                *image |= part;
            }
        }
        images
    }

    /// The least image of a pair of cell sets. All mirror images of the pair share it.
    pub(crate) fn least_image(&self, first: u64, second: u64) -> (u64, u64) {
        let joined = |(high, low): (u64, u64)| u128::from(high) << 64 | u128::from(low);
        let pairs = self.images(first).into_iter().zip(self.images(second));
        let least = pairs.map(joined).fold(u128::MAX, u128::min);

        ((least >> 64) as u64, least as u64)
    }
}

fn byte_table(cell_images: &[[Cell; 8]]) -> [[u64; 8]; 256] {
    let mut table = [[0; 8]; 256];

    for byte in 1..1_usize << cell_images.len() {
        let lowest_cell = cell_images[byte.trailing_zeros() as usize];
        let other_cells = table[byte & (byte - 1)];
        table[byte] = std::array::from_fn(|index| other_cells[index] | lowest_cell[index].bit());
    }
    table
}
