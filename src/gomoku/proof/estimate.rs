//! The net's part in a proof: guesses at the work that is left, which say where to look first.

use super::tuning::{
    ATTACK_SURPRISE, DEFENCE_SURPRISE, DEFENCE_WORK, LASTING_SURPRISE, LEAST_WORK, MAX_ATTACKS,
    MAX_VALUE, PROOF_WORK, THREAT_BONUS, VALUE_WEIGHT,
};
use crate::game::Cell;
use crate::gomoku::net::{Accumulator, POLICY_ONE};
use crate::gomoku::pattern::{CellSet, Grid, Threat};

/// No move is out of the question.
const LEAST_CHANCE: f32 = 1e-6;

/// The proof and disproof numbers of a position: about how much work it takes to show that the
/// side to move succeeds, and that it fails. What is shown takes no more, and what is false no end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Work {
    pub(super) succeed: f32,
    pub(super) fail: f32,
}

impl Work {
    pub(super) const SUCCEEDS: Self = Self::new(0.0, f32::INFINITY);
    pub(super) const FAILS: Self = Self::new(f32::INFINITY, 0.0);

    pub(super) const fn new(succeed: f32, fail: f32) -> Self {
        Self { succeed, fail }
    }

    pub(super) fn is_done(self) -> bool {
        self.succeed == 0.0 || self.fail == 0.0
    }

    /// The guess for a position with so many `moves`, from the net's value.
    pub(super) fn of_position(
        grid: &Grid,
        accumulator: &mut Accumulator,
        moves: usize,
        defends: bool,
    ) -> Self {
        let summary = accumulator.summary(grid);
        let value = accumulator.value(&summary).clamp(-MAX_VALUE, MAX_VALUE);
        let odds = (VALUE_WEIGHT * value).exp();

        if defends {
            let defences = DEFENCE_WORK * moves as f32;
            Self::new(1.0 + 1.0 / odds, 1.0 + PROOF_WORK * odds + defences)
        } else {
            Self::new(1.0 + PROOF_WORK / odds, 1.0 + odds)
        }
    }

    /// The guess for the position after a move that the net gives this `chance`.
    pub(super) fn after_move(self, chance: f32, defends: bool) -> Self {
        let surprise = [ATTACK_SURPRISE, DEFENCE_SURPRISE][usize::from(defends)];

        Self {
            succeed: LEAST_WORK + self.fail * chance,
            fail: self.succeed * chance.powf(-surprise),
        }
    }
}

/// How many times over the work behind a move counts, when the search chooses between moves.
pub(super) fn price(chance: f32, defends: bool) -> f32 {
    if defends {
        1.0
    } else {
        chance.powf(-LASTING_SURPRISE)
    }
}

/// The moves with the policy's chance for each. Of the attacker's, only the likeliest are kept.
pub(super) fn chances(
    grid: &Grid,
    accumulator: &mut Accumulator,
    moves: CellSet,
    defends: bool,
) -> Vec<(Cell, f32)> {
    let summary = accumulator.summary(grid);
    let weights = accumulator.policy_weights(grid, &summary);

    let with_score = |cell| {
        let score = accumulator.policy(&weights, cell) as f32 / POLICY_ONE as f32;
        let earns_bonus = !defends && is_threat(grid, cell);
        (cell, score + THREAT_BONUS * f32::from(earns_bonus))
    };
    let mut moves: Vec<_> = moves.into_iter().map(with_score).collect();

    moves.sort_by(|first, second| second.1.total_cmp(&first.1));
    if !defends {
        moves.truncate(MAX_ATTACKS);
    }

    let highest = moves.first().map_or(0.0, |&(_, score)| score);
    let total: f32 = moves.iter().map(|(_, score)| (score - highest).exp()).sum();

    for (_, score) in &mut moves {
        *score = ((*score - highest).exp() / total).max(LEAST_CHANCE);
    }
    moves
}

fn is_threat(grid: &Grid, cell: Cell) -> bool {
    let lines = grid.windows.patterns(cell);
    (lines.iter()).any(|line| line.threats[grid.to_move as usize] >= Threat::OpenThree)
}
