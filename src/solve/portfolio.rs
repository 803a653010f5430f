//! Several ways to the same yes or no. Which is cheap depends on the position, so they take
//! turns with a growing budget of nodes. Whichever finishes first, the answer is exact.

use super::solver::{Question, Solver};
use crate::game::{Mark, Position};
use crate::limits::{Deadline, Undecided};

const FIRST_BUDGET: u64 = 400;

/// Whether `side` can force a win with at most `moves` more moves of its own.
pub(super) fn wins_within(
    solver: &mut Solver,
    position: &Position,
    side: Mark,
    moves: u8,
    (deadline, most_nodes): (&Deadline, u64),
) -> Result<bool, Undecided> {
    if let Some(outcome) = position.outcome() {
        return Ok(outcome.score_for(side) > 0);
    }

    let last_node = solver.nodes().saturating_add(most_nodes);
    let mut attempt = |attacker, moves, blocks_only, budget: u64| {
        let left = last_node
            .checked_sub(solver.nodes())
            .ok_or(Undecided::Time)?;

        solver.attempt(
            position,
            Question {
                attacker,
                moves,
                blocks_only,
            },
            budget.min(left),
            deadline,
        )
    };

    let mut budget = FIRST_BUDGET;
    let mut blocking_may_hold = true;
    let mut short_wins = [(side.other(), 1), (side, 1)];

    loop {
        if let Some(wins) = attempt(side, moves, false, budget)? {
            return Ok(wins);
        }

        // A short win for either side settles it, and a deep search is slow to stumble on one.
        for (attacker, length) in &mut short_wins {
            while *length < moves {
                match attempt(*attacker, *length, false, budget / 4)? {
                    Some(true) => return Ok(*attacker == side),
                    Some(false) => *length += 1,
                    None => break,
                }
            }
        }

        if blocking_may_hold {
            match attempt(side, moves, true, budget * 8)? {
                Some(false) => return Ok(false),
                Some(true) => blocking_may_hold = false,
                None => {}
            }
        }
        budget = budget.saturating_mul(4).min(u64::MAX / 8);
    }
}
