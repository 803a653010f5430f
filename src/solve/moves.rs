//! Which moves the solver tries, and in what order.

use super::gaps::narrow_companions;
use super::lines::OpenLines;
use crate::game::{Cell, Cells};

/// Moves to try, the most promising first.
pub(super) struct Moves {
    /// A move's weight in the high bits, its cell in the low six.
    ranked: [u32; 64],
    count: usize,
}

impl Moves {
    pub(super) fn only(cell: u64) -> Self {
        let mut ranked = [0; 64];
        ranked[0] = cell.trailing_zeros();
        Self { ranked, count: 1 }
    }

    /// The `free` cells that are worth trying, ranked by the weight of the lines through them.
    ///
    /// If another cell lies on all of a cell's lines, it is at least as good for either side,
    /// so the weaker cell is left out.
    pub(super) fn ranked(
        free: u64,
        attack: &OpenLines,
        defence: &OpenLines,
        (attack_factor, defence_factor): (u32, u32),
    ) -> Self {
        let mut companions = [free; 64];
        narrow_companions(attack.gaps(), &mut companions);
        narrow_companions(defence.gaps(), &mut companions);

        let mut weights = [0; 64];
        attack.add_weights(&mut weights, attack_factor);
        defence.add_weights(&mut weights, defence_factor);

        let mut moves = Self {
            ranked: [0; 64],
            count: 0,
        };
        let mut remaining = free;

        for cell in Cells::from_bits(free) {
            if companions[cell.index()] & remaining == cell.bit() {
                moves.ranked[moves.count] = weights[cell.index()] << 6 | cell.index() as u32;
                moves.count += 1;
            } else {
                remaining &= !cell.bit();
            }
        }
        moves
    }
}

impl Iterator for Moves {
    type Item = Cell;

    // The first move or two usually settle a node, so sorting them all would be wasted.
    fn next(&mut self) -> Option<Cell> {
        let best = (0..self.count).max_by_key(|&index| self.ranked[index])?;
        let cell = Cell::from_index(self.ranked[best] as usize % 64);

        self.count -= 1;
        self.ranked[best] = self.ranked[self.count];
        Some(cell)
    }
}
