//! A position as the solver sees it: the lines that each side can still complete.

use multiversion::multiversion;

use crate::game::{Board, Cell, Cells};

/// An 8×8 board with k = 2 has the most lines: 210.
const MAX_LINES: usize = 256;

/// A line that lacks `n` marks weighs `FULL_LINE >> n`.
const FULL_LINE: u32 = 1 << 8;

/// The marks of the side that wants to win, and of the side that wants to stop it.
///
/// A cell that no longer matters is set in both, so positions that differ only there are equal.
#[derive(Clone, Copy)]
pub(super) struct Duel {
    pub(super) attacker: u64,
    pub(super) defender: u64,
}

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

    /// Finds the lines that `own` can complete within `moves`.
    pub(super) fn scan(&mut self, board: Board, own: u64, other: u64, moves: u8) {
        scan_lines(self, board.lines(), own, other, u32::from(moves));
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

    /// Erdős and Selfridge's theorem: if the lines weigh less than half a full line, the other
    /// side stops them all by always taking the heaviest cell, even though it moves second.
    pub(super) fn are_too_few_to_win(&self) -> bool {
        self.potential < FULL_LINE / 2
    }

    /// Two cells that lie on exactly the same lines are twins. The other side can answer either
    /// with the other, which stops all those lines at no cost, and may leave new twins.
    ///
    /// Returns all such cells, or `None` if the lines that remain are too few to win.
    pub(super) fn twins(&mut self) -> Option<u64> {
        let mut count = self.count;
        let mut all_twins = 0;

        loop {
            let twins = twins_among(&self.gaps[..count]);
            if twins == 0 {
                return Some(all_twins);
            }
            all_twins |= twins;

            // The lines that remain move to the front, so that none is lost.
            let mut potential = 0;
            for index in 0..std::mem::take(&mut count) {
                let gaps = self.gaps[index];
                if gaps & twins == 0 {
                    potential += weight_of(gaps);
                    self.gaps.swap(count, index);
                    count += 1;
                }
            }

            if potential < FULL_LINE / 2 {
                return None;
            }
        }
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

fn weight_of(gaps: u64) -> u32 {
    FULL_LINE >> gaps.count_ones()
}

/// Leaves, for each cell, only the companions that lie on all of its lines.
fn narrow_companions(lines: &[u64], companions: &mut [u64; 64]) {
    for &gaps in lines {
        for cell in Cells::from_bits(gaps) {
            companions[cell.index()] &= gaps;
        }
    }
}

fn twins_among(lines: &[u64]) -> u64 {
    let mut companions = [u64::MAX; 64];
    narrow_companions(lines, &mut companions);

    let all_gaps = lines.iter().fold(0, |all, gaps| all | gaps);
    let mut twins = 0;

    for cell in Cells::from_bits(all_gaps) {
        for other in Cells::from_bits(companions[cell.index()] & !cell.bit()) {
            twins |= companions[other.index()] & cell.bit();
        }
    }
    twins
}

#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2"))]
fn scan_lines(open: &mut OpenLines, lines: &[Cells], own: u64, other: u64, moves: u32) {
    let (mut count, mut span, mut wins, mut potential) = (0, 0, 0, 0);

    // Free of branches, since whether a line is open is as good as random.
    for line in lines {
        let gaps = line.bits() & !own;
        let missing = gaps.count_ones();
        let is_open = (line.bits() & other == 0) & (missing <= moves);
        let mask = u64::from(is_open).wrapping_neg();

        open.gaps[count % MAX_LINES] = gaps;
        count += usize::from(is_open);
        span |= line.bits() & mask;
        wins |= gaps & mask & u64::from(missing == 1).wrapping_neg();
        potential += (FULL_LINE >> missing) & mask as u32;
    }

    (open.count, open.span, open.wins, open.potential) = (count, span, wins, potential);
}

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
