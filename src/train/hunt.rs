//! The prover as a source of lessons: it follows the learner's games and collects its errors.

use std::sync::{Mutex, PoisonError};

use super::scorer::{CLOSE, SAFE_MARGIN, Scorer};
use super::teacher::Teacher;
use crate::game::{Board, Cell, Cells, Mark, Position};
use crate::limits::{Limits, Undecided};
use crate::net::near_best;
use crate::player::PlayerError;
use crate::proof::{Claim, Sweep};

#[derive(Default)]
pub(super) struct Hunt {
    /// In how many positions the learner was asked.
    pub(super) positions: u64,
    /// Whether every reply was followed. Then, without errors, the claim is proved.
    pub(super) is_complete: bool,
    /// Where the learner might make an unsound move, the earliest in the game first.
    pub(super) errors: Vec<Position>,
    /// Where an unsound move came a close second. The next change of weights could make it an error.
    pub(super) near_misses: Vec<Position>,
}

/// Follows at most about `width` games at a time on each side, sampled by `seed`.
pub(super) fn hunt(
    learner: &dyn Scorer,
    teacher: &Teacher,
    (board, claim): (Board, Claim),
    (width, seed): (usize, u64),
    limits: &Limits,
) -> Result<Hunt, Undecided> {
    let found = Mutex::new(Hunt {
        is_complete: true,
        ..Hunt::default()
    });
    let findings = || found.lock().unwrap_or_else(PoisonError::into_inner);

    // Only sound moves are followed: what comes after an error is of no interest.
    let sound_choices = |position: &Position| {
        let (legal, totals) = (position.legal_moves(), learner.totals(position));
        let chosen = near_best(legal, &totals, SAFE_MARGIN);
        let runners_up = near_best(legal, &totals, CLOSE) - chosen;
        let second = runners_up.best_by_key(|cell| totals[cell.index()]).first();

        let contenders = chosen | second.map_or(Cells::NONE, Cells::from);
        let sound = teacher.sound_among(position, contenders)?;

        if !chosen.is_subset(sound) {
            findings().errors.push(*position);
        } else if sound != contenders {
            findings().near_misses.push(*position);
        }
        Ok(chosen & sound)
    };

    let deadline = limits.clone().with_time(std::time::Duration::MAX).start();

    for &side in claim.sides() {
        let mut sweep = Sweep::new(Position::start(board), side, claim, learner.nature());

        while !sweep.is_finished() {
            sweep.thin(width, seed);
            let spare_bytes = limits.bytes().saturating_sub(sweep.bytes());

            match sweep.advance(&sound_choices, &deadline, spare_bytes, |_| {}) {
                Ok(None) => {}
                // Only estimated labels can pass every move of a game that breaks the claim.
                Ok(Some(game)) => {
                    findings().errors.extend(last_turn(board, side, &game));
                    findings().is_complete = false;
                    break;
                }
                Err(PlayerError::Undecided(reason)) => return Err(reason),
                Err(other) => unreachable!("only a limit can end a hunt, not: {other}"),
            }
        }

        let mut hunt = findings();
        hunt.positions += sweep.positions();
        hunt.is_complete &= sweep.is_complete();
    }

    // The threads found them in no fixed order.
    let mut hunt = std::mem::take(&mut *findings());
    for positions in [&mut hunt.errors, &mut hunt.near_misses] {
        positions.sort_by_key(Position::fewest_marks_first);
    }
    Ok(hunt)
}

/// The last position of a game in which `side` moved.
fn last_turn(board: Board, side: Mark, game: &[Cell]) -> Option<Position> {
    let positions = game.iter().scan(Position::start(board), |position, &cell| {
        Some(std::mem::replace(position, position.play(cell)))
    });
    positions
        .filter(|position| position.to_move() == side)
        .last()
}
