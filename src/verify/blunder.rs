//! The move that decides a refuting game.

use crate::game::{Cell, Cells, Position};
use crate::limits::{Limits, Undecided};
use crate::proof::{Claim, Proof};
use crate::solve::{Oracle, Value};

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

        let mut positions = vec![*start];
        for &cell in refutation.moves() {
            positions.push(positions[positions.len() - 1].play(cell));
        }

        // Late positions are the easy ones, so the search goes back from the end.
        let mut oracle = Oracle::new(limits.clone());
        for (turn, &played) in refutation.moves().iter().enumerate().rev() {
            let position = positions[turn];

            if position.to_move() == refutation.side() && oracle.value(&position)? >= promised {
                return Ok(Some(Self {
                    move_number: turn + 1,
                    position,
                    played,
                    right: oracle.optimal_moves(&position)?,
                }));
            }
        }
        Ok(None)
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
