//! Which moves a search tries, in what order, and how much depth each one costs.

use super::tuning::{DOUBT_COST, MOVE_COST, SURPRISE_COST};
use crate::game::Cell;
use crate::gomoku::net::SCORE_ONE;
use crate::gomoku::pattern::{CellSet, Grid};

/// A move's rank is one whole number: its score in 256ths, and below that its cell.
const CELL_BITS: u32 = 9;
const RANK_ONE: i32 = 256;

/// The moves worth a look, where neither side can make five at once. If the other side threatens
/// a double four, they are the defences and one's own fours; if there are none, the game is lost.
#[inline(always)]
pub(super) fn candidates(grid: &Grid) -> CellSet {
    if !grid.other().double_fours.is_empty() {
        return grid.defences() | grid.own().fours;
    }

    let near = grid.near();
    if near.is_empty() { grid.free() } else { near }
}

/// A position's moves, the net's favourite first. Most are never asked for, so they are not sorted.
#[derive(Default)]
pub(super) struct Moves {
    ranks: Vec<i32>,
    highest: i32,
    /// What the net's favourite costs. It is little where the net is sure.
    pub(super) least_cost: i32,
}

impl Moves {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.ranks.clear();
    }

    /// Adds a move with the net's score for it.
    #[inline(always)]
    pub(super) fn push(&mut self, cell: Cell, score: i32) {
        let score = score >> (SCORE_ONE / RANK_ONE).ilog2();
        self.ranks.push(score << CELL_BITS | cell.index() as i32);
    }

    /// Sets the costs, once all moves are in.
    #[inline(always)]
    pub(super) fn weigh(&mut self) {
        self.highest = self.best_rank();

        // The log of this sum is −log of the favourite's chance.
        let mut total = 0;
        for &rank in &self.ranks {
            total += odds(self.behind(rank));
        }
        let doubt = (total as f32 / ODDS_ONE as f32).ln();
        self.least_cost = MOVE_COST + (DOUBT_COST * doubt) as i32;
    }

    /// Takes out the best move that is left, and gives it with its cost.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<(Cell, i32)> {
        let rank = self.best_rank();
        let place = self.ranks.iter().position(|&other| other == rank)?;
        self.ranks.swap_remove(place);

        let surprise = self.behind(rank) as f32 / RANK_ONE as f32;
        Some((
            cell_of(rank),
            self.least_cost + (SURPRISE_COST * surprise) as i32,
        ))
    }

    /// Takes out this move, if it is there, and gives it with the least cost.
    #[inline(always)]
    pub(super) fn take(&mut self, cell: Option<Cell>) -> Option<(Cell, i32)> {
        let cell = cell?;
        let place = self.ranks.iter().position(|&rank| cell_of(rank) == cell)?;

        self.ranks.swap_remove(place);
        Some((cell, self.least_cost))
    }

    #[inline(always)]
    fn best_rank(&self) -> i32 {
        let mut best = i32::MIN;

        for &rank in &self.ranks {
            best = best.max(rank);
        }
        best
    }

    #[inline(always)]
    fn behind(&self, rank: i32) -> i32 {
        (self.highest >> CELL_BITS) - (rank >> CELL_BITS)
    }
}

fn cell_of(rank: i32) -> Cell {
    Cell::from_index((rank & ((1 << CELL_BITS) - 1)) as usize)
}

const ODDS_ONE: i32 = 1 << 16;

/// Roughly e to the power of −`behind`: a straight line from each power of two to the next.
#[inline(always)]
fn odds(behind: i32) -> i32 {
    // In 256ths; 369 / 256 is 1 / ln 2.
    let halvings = (behind.min(4096) * 369) >> 8;
    (ODDS_ONE - (halvings & 255) * (ODDS_ONE >> 9)) >> (halvings >> 8)
}
