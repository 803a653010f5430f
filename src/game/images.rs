//! Lookup tables that apply all of a board's symmetries at once.

use super::Cell;

/// A rectangle's four symmetries are stored twice, so every board has eight images.
pub(crate) struct Symmetries {
    pub(super) count: usize,
    pub(super) cell_images: Vec<[Cell; 8]>,
    /// For each byte of a cell set and each value of that byte, the eight images of its cells.
    byte_images: Vec<[[u64; 8]; 256]>,
}

impl Symmetries {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        let count = if rows == columns { 8 } else { 4 };
        let cell_images: Vec<[Cell; 8]> = (0..rows * columns)
            .map(|cell| std::array::from_fn(|index| image_of(cell, index % count, rows, columns)))
            .collect();

        Self {
            count,
            byte_images: cell_images.chunks(8).map(byte_table).collect(),
            cell_images,
        }
    }

    /// The eight images of a set of cells.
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

/// Bit 0 of `symmetry` mirrors left and right, bit 1 top and bottom, and bit 2 transposes.
fn image_of(cell: usize, symmetry: usize, rows: usize, columns: usize) -> Cell {
    let (mut row, mut column) = (cell / columns, cell % columns);

    if symmetry & 1 != 0 {
        column = columns - 1 - column;
    }
    if symmetry & 2 != 0 {
        row = rows - 1 - row;
    }
    if symmetry & 4 != 0 {
        (row, column) = (column, row);
    }
    Cell::from_index(row * columns + column)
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
