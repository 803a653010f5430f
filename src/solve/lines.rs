//! A position as the solver sees it: the lines that each side can still complete, and the moves
//! that they make worth trying. A line is given as the set of its empty cells.

use multiversion::multiversion;

use crate::game::{Cell, Cells};

/// An 8×8 board with k = 2 has the most lines: 210.
const MAX_LINES: usize = 256;
const MOST_TO_PAIR: usize = 48;

/// A line that lacks `n` marks weighs `FULL_LINE >> n`.
const FULL_LINE: u32 = 1 << 8;

/// The lines that one side can complete in time.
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
        let (twins, remaining) = pair_twins(&mut self.gaps[..self.count]);
        let potential = remaining.iter().copied().map(weight_of).sum();

        (!is_too_light(potential) && !can_pair_all(remaining)).then_some(twins)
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

/// Two cells that lie on exactly the same lines are twins. Pairing them stops those lines and
/// costs the others nothing, and may leave new twins.
///
/// Returns all such cells and the lines that remain. It changes only the order of `lines`.
fn pair_twins(mut lines: &mut [u64]) -> (u64, &[u64]) {
    let mut all_twins = 0;

    loop {
        let twins = twins_among(lines);
        if twins == 0 {
            return (all_twins, lines);
        }
        all_twins |= twins;

        let mut remaining = 0;
        for index in 0..lines.len() {
            if lines[index] & twins == 0 {
                lines.swap(remaining, index);
                remaining += 1;
            }
        }
        lines = &mut lines[..remaining];
    }
}

fn twins_among(lines: &[u64]) -> u64 {
    let mut companions = [u64::MAX; 64];
    narrow_companions(lines, &mut companions);

    let mut twins = 0;
    for cell in cells_of(lines) {
        for other in Cells::from_bits(companions[cell.index()] & !cell.bit()) {
            twins |= companions[other.index()] & cell.bit();
        }
    }
    twins
}

/// If each of the attacker's lines holds both cells of some pair, the defender stops them all by
/// answering a cell with its partner. No search is needed.
///
/// This looks greedily for such pairs. It may miss a pairing, but finds no false one.
fn can_pair_all(lines: &[u64]) -> bool {
    // With more lines than cells the attempt hardly ever pays.
    if lines.len() > cells_of(lines).len().min(MOST_TO_PAIR) {
        return false;
    }

    let mut unpaired = [0; MOST_TO_PAIR];
    let mut count = lines.len();
    unpaired[..count].copy_from_slice(lines);

    // The line with the fewest cells left has the least choice, so it chooses first.
    while let Some(&tightest) = unpaired[..count].iter().min_by_key(|it| it.count_ones()) {
        let Some(pair) = cheapest_pair(tightest, &unpaired[..count]) else {
            return false;
        };

        for index in 0..std::mem::take(&mut count) {
            let line = unpaired[index];
            unpaired[count] = line & !pair;
            count += usize::from(line & pair != pair);
        }
    }
    true
}

/// The two cells of `line` that stop the most lines, and take the least from the others.
fn cheapest_pair(line: u64, lines: &[u64]) -> Option<u64> {
    let cells = Cells::from_bits(line);
    let pairs = cells.iter().flat_map(|first| {
        let later = cells.iter().filter(move |&second| second > first);
        later.map(move |second| first.bit() | second.bit())
    });

    let mut weights = [0; MOST_TO_PAIR];
    let mut touching = [0; MOST_TO_PAIR];
    let mut count = 0;

    for &other in lines {
        (touching[count], weights[count]) = (other, weight_of(other) as i32);
        count += usize::from(other & line != 0);
    }

    pairs.max_by_key(|&pair| {
        let gain = |(&other, &weight): (&u64, &i32)| {
            let (is_stopped, is_touched) = (other & pair == pair, other & pair != 0);
            let stopped_gain = weight / 2 + FULL_LINE as i32 / 32;

            if is_stopped {
                stopped_gain
            } else {
                -weight * i32::from(is_touched)
            }
        };
        let lines = touching[..count].iter().zip(&weights);
        lines.map(gain).sum::<i32>()
    })
}

fn cells_of(lines: &[u64]) -> Cells {
    Cells::from_bits(lines.iter().fold(0, |all, line| all | line))
}
