//! A small board: its shape, the lines that win on it, and the turns and mirrors that keep it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::{BoardError, Cell, Cells, DIRECTIONS, MAX_SMALL_SIDE, Rule, Variant};

/// A board of `rows` × `columns` cells on which `k` marks in a row win.
#[derive(Clone, Copy)]
pub struct Board(&'static Geometry);

/// What is worked out once for each board, and then shared by all its positions.
struct Geometry {
    variant: Variant,
    cells: Cells,
    lines: Vec<Cells>,
    lines_through: Vec<Vec<Cells>>,
    symmetries: Symmetries,
}

impl Board {
    /// Each side goes from 1 to 8, and `k` from 1 to the longer side.
    pub fn new(rows: usize, columns: usize, k: usize) -> Result<Self, BoardError> {
        static GEOMETRIES: [OnceLock<Box<Geometry>>; MAX_SMALL_SIDE.pow(3)] =
            [const { OnceLock::new() }; MAX_SMALL_SIDE.pow(3)];

        let variant = Variant::checked_small((rows, columns), k)?;
        let slot = ((rows - 1) * MAX_SMALL_SIDE + columns - 1) * MAX_SMALL_SIDE + k - 1;
        let geometry = GEOMETRIES[slot].get_or_init(|| Box::new(Geometry::new(variant)));
        Ok(Self(geometry))
    }

    /// Ordinary tic-tac-toe: 3×3, three in a row.
    pub fn classic() -> Self {
        Self::new(3, 3, 3).expect("3x3 is within the limits")
    }

    pub(crate) fn rows(self) -> usize {
        self.0.variant.rows()
    }

    pub(crate) fn columns(self) -> usize {
        self.0.variant.columns()
    }

    pub(crate) fn k(self) -> usize {
        self.0.variant.k()
    }

    /// Every cell of the board.
    pub fn cells(self) -> Cells {
        self.0.cells
    }

    /// The cell with this number, counted from 1.
    pub fn cell(self, number: usize) -> Option<Cell> {
        self.0.variant.cell(number)
    }

    /// Every run of `k` cells that wins the game.
    pub(crate) fn lines(self) -> &'static [Cells] {
        &self.0.lines
    }

    /// The winning lines that pass through `cell`.
    pub fn lines_through(self, cell: Cell) -> &'static [Cells] {
        let lines = self.0.lines_through.get(cell.index());
        lines.map_or(&[], Vec::as_slice)
    }

    /// The board's symmetries, the identity first: eight for a square, four for a rectangle.
    pub(crate) fn symmetries(self) -> impl Iterator<Item = Symmetry> + Clone {
        let indices = self.0.variant.symmetries();
        indices.map(move |index| Symmetry { board: self, index })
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

        (self.symmetries()).filter(move |it| Some((firsts[it.index], seconds[it.index])) == least)
    }

    pub(crate) fn symmetry_tables(self) -> &'static Symmetries {
        &self.0.symmetries
    }
}

impl Geometry {
    fn new(variant: Variant) -> Self {
        let lines = winning_lines(variant);
        let through = |cell| (lines.iter().copied()).filter(move |line| line.contains(cell));

        Self {
            variant,
            cells: variant.cells().collect(),
            lines_through: variant.cells().map(|it| through(it).collect()).collect(),
            lines,
            symmetries: Symmetries::new(variant),
        }
    }
}

fn winning_lines(board: Variant) -> Vec<Cells> {
    // A line of one cell is the same line in every direction.
    let directions = if board.k() == 1 { 1 } else { 4 };
    let mut lines = Vec::new();

    for &(down, right) in &DIRECTIONS[..directions] {
        for start in board.cells() {
            let cell = |steps| board.shifted(start, (steps * down, steps * right));
            let line: Option<Cells> = (0..board.k() as isize).map(cell).collect();
            lines.extend(line);
        }
    }
    lines
}

impl Variant {
    /// The same game as a small board, if it is one.
    pub fn small(self) -> Option<Board> {
        (Board::try_from(self).ok()).filter(|_| self.rule() == Rule::Freestyle)
    }
}

impl TryFrom<Variant> for Board {
    type Error = BoardError;

    fn try_from(board: Variant) -> Result<Self, BoardError> {
        Self::new(board.rows(), board.columns(), board.k())
    }
}

impl From<Board> for Variant {
    fn from(board: Board) -> Self {
        board.0.variant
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

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.variant.fmt(formatter)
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
