//! The move that decides a refuting game.

use crate::game::{Board, Cell, Cells, Position};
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
    /// Finds the blunder in the game that refutes a claim on `board`. A proved claim has none.
    ///
    /// # Errors
    /// If the values of the game's positions are out of reach within `limits`.
    pub(super) fn find(
        proof: &Proof,
        board: Board,
        limits: &Limits,
    ) -> Result<Option<Self>, Undecided> {
        let Some(refutation) = proof.refutation() else {
            return Ok(None);
        };
        let promised = match proof.claim() {
            Claim::NeverLoses => Value::Draw,
            Claim::WinsAsX => Value::Win,
        };

        let mut turns = Vec::new();
        let mut position = Position::start(board);
        for (&played, move_number) in refutation.moves().iter().zip(1..) {
            if position.to_move() == refutation.side() {
                turns.push((move_number, position, played));
            }

            let Ok(after) = position.try_play(played) else {
                return Ok(None);
            };
            position = after;
        }

        // Late positions are the easy ones to solve, so the search goes backwards.
        let deadline = limits.start();
        let mut oracle = Oracle::new(limits.clone());

        for (move_number, position, played) in turns.into_iter().rev() {
            deadline.check()?;

            if oracle.value(&position)? >= promised {
                return Ok(Some(Self {
                    move_number,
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
