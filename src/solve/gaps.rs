//! Measures of open lines, each given as the set of its empty cells.

use crate::game::Cells;

/// A line that lacks `n` marks weighs `FULL_LINE >> n`.
pub(super) const FULL_LINE: u32 = 1 << 8;

pub(super) fn weight_of(gaps: u64) -> u32 {
    FULL_LINE >> gaps.count_ones()
}

/// Leaves, for each cell, only the companions that lie on all of its lines.
pub(super) fn narrow_companions(lines: &[u64], companions: &mut [u64; 64]) {
    for &gaps in lines {
        for cell in Cells::from_bits(gaps) {
            companions[cell.index()] &= gaps;
        }
    }
}
