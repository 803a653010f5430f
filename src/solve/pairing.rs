//! Pairing strategies. If each of the attacker's lines holds both cells of some pair, the
//! defender stops them all by answering a cell with its partner. No search is needed.
//!
//! A line is given as the set of its empty cells.

use crate::game::Cells;

const MOST_LINES: usize = 48;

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

/// Two cells that lie on exactly the same lines are twins. Pairing them stops those lines and
/// costs the others nothing, and may leave new twins.
///
/// Returns all such cells and the lines that remain. It changes only the order of `lines`.
pub(super) fn pair_twins(mut lines: &mut [u64]) -> (u64, &[u64]) {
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

/// Looks greedily for pairs that stop all of `lines`. It may miss a pairing, but finds no false one.
pub(super) fn can_pair_all(lines: &[u64]) -> bool {
    // With more lines than cells the attempt hardly ever pays.
    if lines.len() > cells_of(lines).len().min(MOST_LINES) {
        return false;
    }

    let mut unpaired = [0; MOST_LINES];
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

    let mut weights = [0; MOST_LINES];
    let mut touching = [0; MOST_LINES];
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
