//! The search for a VCF, a victory by continuous fours. Each four forces its block, so the opponent
//! never has a choice, and a win that is found is certain.

use multiversion::multiversion;

use super::{CellSet, Grid, Threat};
use crate::game::Cell;

/// How far to look. The engine wants a quick answer, and the prover a thorough one.
#[derive(Clone, Copy)]
pub(crate) struct Vcf {
    /// It follows at most so many fours in a row.
    pub(crate) length: usize,
    /// It gives up after trying so many in all.
    pub(crate) tries: u32,
    /// Whether each four must be in line with the one before.
    pub(crate) only_in_line: bool,
}

impl Vcf {
    /// A line that wins for the side to move, where neither side can make five at once: a four and
    /// its block, again and again, and at last a four that cannot be blocked. Each try is a node.
    #[inline(always)]
    pub(crate) fn find(mut self, grid: &mut Grid, nodes: &mut u64) -> Option<Vec<Cell>> {
        let (fours, tries) = (grid.own().fours, self.tries);
        if fours.is_empty() {
            return None;
        }

        let line = try_fours(grid, fours, self.length, &mut self);
        *nodes += u64::from(tries - self.tries);
        line
    }
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+popcnt+bmi1+bmi2",
    "x86_64+avx2+popcnt+bmi1+bmi2"
))]
fn try_fours(grid: &mut Grid, fours: CellSet, length: usize, vcf: &mut Vcf) -> Option<Vec<Cell>> {
    if let Some(last) = (fours & grid.own().double_fours).first() {
        return Some(vec![last]);
    }

    // Any four of O's wins if X may not block it.
    let may_trap = grid.rule.restricts(grid.to_move.other());

    for four in fours {
        if length <= 1 || vcf.tries == 0 {
            break;
        }
        let goes_on = leads_on(grid, four);
        if !goes_on && !may_trap {
            continue;
        }
        vcf.tries -= 1;

        let mut line = None;
        grid.play_inlined(four);
        let block = grid.other().fives.first();

        if block.is_some_and(|block| grid.is_forbidden(block)) {
            line = Some(vec![four]);
        } else if let Some(block) = block.filter(|_| goes_on) {
            grid.play_inlined(block);
            let next = next_fours(grid, vcf.only_in_line);
            if !next.is_empty() {
                let rest = try_fours(grid, next, length - 1, vcf);
                line = rest.map(|rest| [&[four, block], &rest[..]].concat());
            }
            grid.undo();
        }
        grid.undo();

        if line.is_some() {
            return line;
        }
    }
    None
}

/// Whether a four on `cell` also makes a three, from which the next four can come.
#[inline(always)]
fn leads_on(grid: &Grid, cell: Cell) -> bool {
    let lines = grid.windows.patterns(cell);
    let threats = lines.iter().map(|line| line.threats[grid.to_move as usize]);

    threats.filter(|&threat| threat >= Threat::Three).count() > 1
}

/// The fours that may follow a block. If the block made a four itself, they must stop that one.
#[inline(always)]
fn next_fours(grid: &Grid, only_in_line: bool) -> CellSet {
    let (own, to_block) = (grid.own(), grid.other().fives);

    match to_block.len() {
        0 if only_in_line => {}
        0 => return own.fours,
        1 => return own.fours & to_block,
        _ => return CellSet::default(),
    }

    let mut in_line = own.double_fours;
    for change in grid.frames[grid.marks - 1].changes() {
        if change.after.threats[grid.to_move as usize] >= Threat::Three {
            in_line.set(change.cell, true);
        }
    }
    own.fours & in_line
}
