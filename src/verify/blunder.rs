//! The move that decides a refuting game.

use crate::game::{Cell, Cells, Position};
use crate::limits::{Limits, Undecided};
use crate::proof::{Claim, Proof};
use crate::solve::{Judge, Slip, Value};

/// The player's last chance to keep its claim, and what it did there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blunder {
    move_number: usize,
    position: Position,
    played: Cell,
    right: Cells,
}

impl Blunder {
    /// Finds the blunder in the game that refutes a claim about `start`. A proved claim has none,
    /// and one that lies too early in the game for `limits` is not found.
    pub(super) fn find(
        proof: &Proof,
        start: &Position,
        limits: &Limits,
    ) -> Result<Option<Self>, Undecided> {
        let Some(refutation) = proof.refutation() else {
            return Ok(None);
        };
        let promised = match proof.claim() {
            Claim::NeverLoses => Value::Draw,
            Claim::WinsAsX => Value::Win,
        };

        let breaks_promise = |slip: &Slip| {
            slip.position.to_move() == refutation.side() && slip.better.value >= promised
        };

        let mut judge = Judge::new(limits.clone());
        let review = judge.review_until(start, refutation.moves(), breaks_promise);
        limits.start().check()?;

        let Some(slip) = review.slips.into_iter().rfind(breaks_promise) else {
            return Ok(None);
        };
        let oracle = judge.oracle_for(&slip.position, 1);

        Ok(Some(Self {
            move_number: slip.number,
            position: slip.position,
            played: slip.played,
            right: oracle.optimal_moves(&slip.position)?,
        }))
    }

    /// Which move of the game it is, counted from 1 over both sides.
    pub fn move_number(&self) -> usize {
        self.move_number
    }

    /// The position before the blunder.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The move that the player made.
    pub fn played(&self) -> Cell {
        self.played
    }

    /// The optimal moves.
    pub fn right(&self) -> Cells {
        self.right
    }
}
