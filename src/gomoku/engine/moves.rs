//! Which moves a search tries, in what order, and how much depth each one costs.

use super::tuning::{
    COUNTER_MOVE_BONUS, DOUBT_COST, FOLLOW_UP_BONUS, HISTORY_BONUS, HISTORY_RATE, KILLER_BONUS,
    LEAST_COST, MOVE_COST, SURPRISE_COST,
};
use crate::game::Cell;
use crate::gomoku::net::POLICY_ONE;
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

/// What a search learns about moves as it goes. The net sees one position at a time, but a move
/// that refutes one line often refutes its neighbours too.
pub(super) struct History {
    /// For each number of marks, the move that last refuted a line there.
    killers: Vec<Option<Cell>>,
    /// For each move of the opponent's and each side, the reply that last refuted it.
    counter_moves: Vec<[Option<Cell>; 2]>,
    /// For each cell and side, the bonus that the move has earned by refuting, or lost by failing.
    earned: Vec<[i32; 2]>,
}

impl History {
    pub(super) fn new(cells: usize) -> Self {
        Self {
            killers: vec![None; cells + 1],
            counter_moves: vec![[None; 2]; cells],
            earned: vec![[0; 2]; cells],
        }
    }

    /// For each move in this position, what to add to its policy score.
    #[inline(always)]
    pub(super) fn bonuses(&self, grid: &Grid) -> impl Fn(Cell) -> i32 {
        let (marks, side) = (grid.marks, grid.to_move as usize);
        let killer = self.killers[marks];
        let counter_move = self.counter_moves[grid.frames[marks].cell.index()][side];
        let follow_ups = grid.geometry().near[grid.frames[marks.saturating_sub(1)].cell.index()];

        #[inline(always)]
        move |cell| {
            self.earned[cell.index()][side]
                + quantised(KILLER_BONUS) * i32::from(killer == Some(cell))
                + quantised(COUNTER_MOVE_BONUS) * i32::from(counter_move == Some(cell))
                + quantised(FOLLOW_UP_BONUS) * i32::from(follow_ups.contains(cell))
        }
    }

    /// Takes note that `refutation` caused a cutoff, after the moves that `failed` did not.
    #[inline(always)]
    pub(super) fn update(&mut self, grid: &Grid, refutation: Cell, failed: CellSet) {
        let (marks, side) = (grid.marks, grid.to_move as usize);

        self.killers[marks] = Some(refutation);
        self.counter_moves[grid.frames[marks].cell.index()][side] = Some(refutation);

        let mut pull = |cell: Cell, towards: f32| {
            let earned = &mut self.earned[cell.index()][side];
            *earned += (HISTORY_RATE * (quantised(towards) - *earned) as f32) as i32;
        };
        pull(refutation, HISTORY_BONUS);
        for cell in failed {
            pull(cell, -HISTORY_BONUS);
        }
    }
}

#[inline(always)]
fn quantised(bonus: f32) -> i32 {
    (bonus * POLICY_ONE as f32) as i32
}

/// A position's moves, the net's favourite first. Most are never asked for, so they are not sorted.
#[derive(Default)]
pub(super) struct Moves {
    pub(super) ranks: Vec<i32>,
    highest: i32,
    /// What the net's favourite costs. It is little where the net is sure.
    pub(super) least_cost: i32,
}

impl Moves {
    #[inline(always)]
    pub(super) fn push(&mut self, cell: Cell, score: i32) {
        let score = score >> (POLICY_ONE / RANK_ONE).ilog2();
        self.ranks.push(score << CELL_BITS | cell.index() as i32);
    }

    /// Sets the costs, once all moves are in. Each costs so much `extra`.
    #[inline(always)]
    pub(super) fn weigh(&mut self, extra: i32) {
        self.highest = self.best_rank();

        // The log of this sum is −log of the favourite's chance.
        let mut total = 0;
        for &rank in &self.ranks {
            total += odds(self.behind(rank));
        }
        let doubt = (total as f32 / ODDS_ONE as f32).ln();
        self.least_cost = (MOVE_COST + extra + (DOUBT_COST * doubt) as i32).max(LEAST_COST);
    }

    /// Takes out the best move that is left, and gives it with its cost.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<(Cell, i32)> {
        let rank = self.best_rank();
        let place = self.ranks.iter().position(|&other| other == rank)?;
        self.ranks.swap_remove(place);

        let surprise = self.behind(rank) as f32 / RANK_ONE as f32;
        let cost = self.least_cost + (SURPRISE_COST * surprise) as i32;
        Some((cell_of(rank), cost))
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
