//! The search for a win by fours. Each four forces its block, so the opponent never has a choice.

use multiversion::multiversion;

use super::tuning::MAX_FOURS_TRIED;
use crate::game::Cell;
use crate::gomoku::pattern::{CellSet, Grid, Threat};

/// A forced win for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Win {
    pub(super) first: Cell,
    /// The moves of both sides, up to and with the five.
    pub(super) moves: usize,
}

/// Looks for a win of up to `most` fours, where neither side can make five at once.
/// It adds the positions that it visits to `nodes`. A win that it finds is certain.
#[inline(always)]
pub(super) fn win_by_fours(grid: &mut Grid, most: usize, nodes: &mut u64) -> Option<Win> {
    let fours = grid.own().fours;
    if fours.is_empty() {
        return None;
    }

    let mut tries = 0;
    let win = try_fours(grid, fours, most, &mut tries);
    *nodes += u64::from(tries);
    win
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+popcnt+bmi1+bmi2",
    "x86_64+avx2+popcnt+bmi1+bmi2"
))]
fn try_fours(grid: &mut Grid, fours: CellSet, most: usize, tries: &mut u32) -> Option<Win> {
    if let Some(first) = (fours & grid.own().double_fours).first() {
        return Some(Win { first, moves: 3 });
    }

    for first in fours {
        if most <= 1 || *tries >= MAX_FOURS_TRIED {
            break;
        }
        if !leads_on(grid, first) {
            continue;
        }
        *tries += 1;

        grid.play(first);
        let rest = grid.other().fives.first().and_then(|block| {
            grid.play(block);
            let next = next_fours(grid);
            let rest = if next.is_empty() {
                None
            } else {
                try_fours(grid, next, most - 1, tries)
            };
            grid.undo();
            rest
        });
        grid.undo();

        if let Some(Win { moves, .. }) = rest {
            return Some(Win {
                first,
                moves: moves + 2,
            });
        }
    }
    None
}

/// Whether a four on `cell` also builds on another line. If not, it only uses up a threat.
#[inline(always)]
fn leads_on(grid: &Grid, cell: Cell) -> bool {
    let lines = grid.windows().patterns(cell);
    let is_built_on = |threat| threat >= Threat::Three;
    let side = grid.to_move() as usize;

    lines
        .iter()
        .filter(|line| is_built_on(line.threats[side]))
        .count()
        > 1
}

/// The fours that go on from the last one, now that it was blocked.
#[inline(always)]
fn next_fours(grid: &Grid) -> CellSet {
    let (own, to_block) = (grid.own(), grid.other().fives);

    // If the block has made a four, the attack goes on only where stopping that makes one too.
    match to_block.len() {
        0 => {}
        1 => return own.fours & to_block,
        _ => return CellSet::default(),
    }

    let mut in_line = own.double_fours;
    for change in grid.step(grid.marks() - 1).1 {
        if change.after.threats[grid.to_move() as usize] >= Threat::Three {
            in_line.set(change.cell, true);
        }
    }
    own.fours & in_line
}
