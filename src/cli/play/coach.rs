//! What minimax says about a game. It is given little time, and past that it says "undecided".
//! On a board over 8×8 there is only the engine's estimate.

use std::time::Instant;

use dooz::any::AnyPosition;
use dooz::game::{Cells, Position};
use dooz::gomoku::{self, Budget, Engine, Thought};
use dooz::limits::Limits;
use dooz::solve::{Oracle, Value, Verdict};

use super::game::Move;

/// With this few empty cells, grading every move takes no time worth counting.
const FEW_EMPTY_CELLS: usize = 9;

/// Each request takes about the time of its limits at most.
pub(super) struct Coach {
    limits: Limits,
}

/// A position's value, and moves that keep it.
#[derive(Clone, Copy)]
pub(super) struct Advice {
    pub(super) value: Value,
    pub(super) moves: Cells,
}

/// A move that lowered the value for the side that made it.
pub(super) struct Mistake {
    /// Its place in the game, from 1.
    pub(super) number: usize,
    pub(super) made: Move,
    pub(super) better: Advice,
    pub(super) value_after: Value,
}

pub(super) struct Review {
    /// How many of the first moves were out of reach.
    pub(super) undecided_moves: usize,
    /// The value after those moves, for the side then to move.
    pub(super) first_value: Option<Value>,
    /// The mistakes among the other moves, in the order of play.
    pub(super) mistakes: Vec<Mistake>,
}

impl Coach {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits }
    }

    /// The sharp moves where every move can be graded, and else one optimal move.
    pub(super) fn hint(&self, position: &Position) -> Option<Advice> {
        advise(&mut self.oracle(1), position, |verdict| {
            verdict.sharp().unwrap_or(verdict.optimal())
        })
    }

    pub(super) fn estimate(&self, position: &gomoku::Position) -> Option<Thought> {
        let net = dooz::store::gomoku::built_in(position.board().rule())
            .net()
            .clone();
        Engine::new(net).think(position, Budget::time(self.limits.time()))
    }

    /// The sharp moves, if they can be had at once.
    pub(super) fn sharp_moves(&self, position: &Position) -> Option<Cells> {
        full_verdict(&mut self.oracle(1), position)?.sharp()
    }

    /// What each of `cells` leads to, for the side that plays it.
    pub(super) fn values_after(&self, position: &Position, cells: &[usize]) -> Vec<Option<Value>> {
        let mut oracle = self.oracle(cells.len());

        let values = cells.iter().map(|&cell| {
            let solution = oracle
                .solve(&position.play(position.board().cell(cell)?))
                .ok()?;
            Some(solution.value().opposite())
        });
        values.collect()
    }

    /// Finds the mistakes. It works back from the last move, since late positions are the easy ones.
    pub(super) fn review(&self, moves: &[Move]) -> Review {
        let started = Instant::now();
        let mut oracle = self.oracle(2);

        let mut judge = |position: &AnyPosition| {
            let position = position.small()?;
            let is_easy = position.empty_cells().len() <= FEW_EMPTY_CELLS || position.is_over();
            let has_time = started.elapsed() < self.limits.time() / 2;
            (is_easy || has_time).then(|| advise(&mut oracle, position, Verdict::optimal))?
        };

        let mut mistakes = Vec::new();
        let mut undecided_moves = moves.len();
        let mut later = moves.last().and_then(|last| judge(&last.after));

        for (index, made) in moves.iter().enumerate().rev() {
            let Some(reply) = later else { break };
            let Some(better) = judge(&made.before) else {
                break;
            };

            let value_after = reply.value.opposite();
            if value_after < better.value {
                mistakes.push(Mistake {
                    number: index + 1,
                    made: made.clone(),
                    better,
                    value_after,
                });
            }
            later = Some(better);
            undecided_moves = index;
        }

        mistakes.reverse();
        Review {
            undecided_moves,
            first_value: later.map(|advice| advice.value),
            mistakes,
        }
    }

    /// An oracle that shares the time among so many questions.
    fn oracle(&self, questions: usize) -> Oracle {
        let share = self.limits.time() / questions.max(1) as u32;
        Oracle::new(self.limits.clone().with_time(share))
    }
}

/// Where every move can be graded, `choose` says which of them to advise.
fn advise(
    oracle: &mut Oracle,
    position: &Position,
    choose: fn(&Verdict) -> Cells,
) -> Option<Advice> {
    if let Some(verdict) = full_verdict(oracle, position) {
        return Some(Advice {
            value: verdict.value(),
            moves: choose(&verdict),
        });
    }

    let solution = oracle.solve(position).ok()?;
    Some(Advice {
        value: solution.value(),
        moves: solution.best_move().into_iter().collect(),
    })
}

fn full_verdict(oracle: &mut Oracle, position: &Position) -> Option<Verdict> {
    let is_small = position.empty_cells().len() <= FEW_EMPTY_CELLS;
    is_small.then(|| oracle.verdict(position).ok())?
}
