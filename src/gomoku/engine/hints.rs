//! What a search learns about moves as it goes. The net sees one position at a time, but a move
//! that refutes one line often refutes its neighbours too.

use super::tuning::{COUNTER_BONUS, FOLLOW_UP_BONUS, HISTORY_BONUS, HISTORY_RATE, KILLER_BONUS};
use crate::game::Cell;
use crate::gomoku::net::SCORE_ONE;
use crate::gomoku::pattern::{CellSet, Grid};

pub(super) struct Hints {
    /// For each number of marks, the move that last refuted a line there.
    killers: Vec<Option<Cell>>,
    /// For each move of the opponent's and each side, the reply that last refuted it.
    counters: Vec<[Option<Cell>; 2]>,
    /// For each cell and side, the bonus that the move has earned by refuting, or lost by failing.
    history: Vec<[i32; 2]>,
}

/// The hints that bear on one position.
pub(super) struct Advice<'a> {
    killer: Option<Cell>,
    counter: Option<Cell>,
    follow_ups: CellSet,
    history: &'a [[i32; 2]],
    side: usize,
}

impl Hints {
    pub(super) fn new(cells: usize) -> Self {
        Self {
            killers: vec![None; cells + 1],
            counters: vec![[None; 2]; cells],
            history: vec![[0; 2]; cells],
        }
    }

    #[inline(always)]
    pub(super) fn advise(&self, grid: &Grid) -> Advice<'_> {
        let (marks, side) = (grid.marks(), grid.to_move() as usize);
        let (last, own_last) = (grid.step(marks).0, grid.step(marks.saturating_sub(1)).0);

        Advice {
            killer: self.killers[marks],
            counter: self.counters[last.index()][side],
            follow_ups: grid.geometry().near[own_last.index()],
            history: &self.history,
            side,
        }
    }

    /// Takes note that `refutation` was good enough, after the moves that `failed` were not.
    #[inline(always)]
    pub(super) fn learn(&mut self, grid: &Grid, refutation: Cell, failed: CellSet) {
        let (marks, side) = (grid.marks(), grid.to_move() as usize);

        self.killers[marks] = Some(refutation);
        self.counters[grid.step(marks).0.index()][side] = Some(refutation);

        let mut pull = |cell: Cell, towards: f32| {
            let history = &mut self.history[cell.index()][side];
            *history += (HISTORY_RATE * (in_score(towards) - *history) as f32) as i32;
        };
        pull(refutation, HISTORY_BONUS);
        for cell in failed {
            pull(cell, -HISTORY_BONUS);
        }
    }
}

impl Advice<'_> {
    /// What to add to the net's score for a move.
    #[inline(always)]
    pub(super) fn bonus(&self, cell: Cell) -> i32 {
        self.history[cell.index()][self.side]
            + in_score(KILLER_BONUS) * i32::from(self.killer == Some(cell))
            + in_score(COUNTER_BONUS) * i32::from(self.counter == Some(cell))
            + in_score(FOLLOW_UP_BONUS) * i32::from(self.follow_ups.contains(cell))
    }
}

#[inline(always)]
fn in_score(bonus: f32) -> i32 {
    (bonus * SCORE_ONE as f32) as i32
}
