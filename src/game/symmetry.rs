//! The turns and mirrors that map a board onto itself.

use super::{Board, Cell, Cells};

/// One way to turn or mirror a board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub(super) board: Board,
    index: usize,
}

impl Symmetry {
    /// Where `cell` lands.
    ///
    /// # Panics
    /// If the cell is not on this symmetry's board.
    pub fn map_cell(self, cell: Cell) -> Cell {
        self.board.symmetry_tables().cell_images[cell.index()][self.index]
    }

    /// Where `cells` land.
    pub fn map_cells(self, cells: Cells) -> Cells {
        Cells::from_bits(self.board.symmetry_tables().images(cells.bits())[self.index])
    }
}

impl Board {
    /// The board's symmetries, the identity first: eight for a square, four for a rectangle.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> + Clone {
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
}
