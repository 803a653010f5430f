//! A position as the solver sees it: the lines that each side can still complete, and the moves
//! that they make worth trying.

use multiversion::multiversion;

use super::pairing::{self, FULL_LINE, narrow_companions, weight_of};
use crate::game::{Cell, Cells};

/// An 8×8 board with k = 2 has the most lines: 210.
const MAX_LINES: usize = 256;

/// The lines that one side can complete in time, each as the set of its empty cells.
pub(super) struct OpenLines {
    gaps: [u64; MAX_LINES],
    count: usize,
    /// All cells of those lines, marked or not.
    pub(super) span: u64,
    /// The cells that win at once.
    pub(super) wins: u64,
    potential: u32,
}

impl OpenLines {
    pub(super) fn new() -> Self {
        Self {
            gaps: [0; MAX_LINES],
            count: 0,
            span: 0,
            wins: 0,
            potential: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        (self.count, self.span, self.wins, self.potential) = (0, 0, 0, 0);
    }

    fn gaps(&self) -> &[u64] {
        &self.gaps[..self.count]
    }

    /// The moves that make two threats at once.
    pub(super) fn forks(&self) -> u64 {
        let mut partners = [0_u64; 64];
        let mut forks = 0;

        for &gaps in self.gaps() {
            let second = gaps & gaps.wrapping_sub(1);
            if second == 0 || second & (second - 1) != 0 {
                continue;
            }

            for cell in [gaps ^ second, second] {
                let known = &mut partners[cell.trailing_zeros() as usize];
                if *known != 0 && *known != gaps {
                    forks |= cell;
                }
                *known = gaps;
            }
        }
        forks
    }

    /// Whether the other side can stop all these lines by a rule of thumb, though it moves second.
    /// If not, this gives the twin cells that it can pair off for free.
    pub(super) fn twins_unless_harmless(&mut self) -> Option<u64> {
        let (twins, remaining) = pairing::pair_twins(&mut self.gaps[..self.count]);
        let potential = remaining.iter().copied().map(weight_of).sum();

        (!is_too_light(potential) && !pairing::can_pair_all(remaining)).then_some(twins)
    }

    pub(super) fn are_too_few_to_win(&self) -> bool {
        is_too_light(self.potential)
    }

    fn add_weights(&self, weights: &mut [u32; 64], factor: u32) {
        for &gaps in self.gaps() {
            let weight = weight_of(gaps) * factor;
            for cell in Cells::from_bits(gaps) {
                weights[cell.index()] += weight;
            }
        }
    }
}

/// Erdős and Selfridge's theorem: if the lines weigh less than half a full line, the other side
/// stops them all by always taking the heaviest cell, even though it moves second.
fn is_too_light(potential: u32) -> bool {
    potential < FULL_LINE / 2
}

/// Finds the lines that `own` can complete within `moves`.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2"))]
pub(super) fn scan(open: &mut OpenLines, lines: &[Cells], own: u64, other: u64, moves: u8) {
    let (mut count, mut span, mut wins, mut potential) = (0, 0, 0, 0);

    // Free of branches, since whether a line is open is as good as random.
    for line in lines {
        let gaps = line.bits() & !own;
        let missing = gaps.count_ones();
        let is_open = (line.bits() & other == 0) & (missing <= u32::from(moves));
        let mask = u64::from(is_open).wrapping_neg();

        open.gaps[count % MAX_LINES] = gaps;
        count += usize::from(is_open);
        span |= line.bits() & mask;
        wins |= gaps & mask & u64::from(missing == 1).wrapping_neg();
        potential += (FULL_LINE >> missing) & mask as u32;
    }

    (open.count, open.span, open.wins, open.potential) = (count, span, wins, potential);
}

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

        let (mut ranked, mut count, mut remaining) = ([0; 64], 0, free);

        for cell in Cells::from_bits(free) {
            if companions[cell.index()] & remaining == cell.bit() {
                ranked[count] = weights[cell.index()] << 6 | cell.index() as u32;
                count += 1;
            } else {
                remaining &= !cell.bit();
            }
        }
        Self { ranked, count }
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
