//! The perfect player.

use super::{Nature, Player, PlayerError, Seal};
use crate::game::{Cells, Position};
use crate::limits::Limits;
use crate::solve::{Oracle, OraclePool};

/// Plays any optimal move. It never errs, but it does not hurry a win or set traps.
#[derive(Debug)]
pub struct Minimax {
    oracles: OraclePool,
}

impl Minimax {
    /// A perfect player that gives up on a move that it cannot find within `limits`.
    pub fn new(limits: Limits) -> Self {
        Self {
            oracles: OraclePool::new(limits),
        }
    }
}

impl Default for Minimax {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

impl Player for Minimax {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        Ok(self
            .oracles
            .ask(|oracle: &mut Oracle| oracle.optimal_moves(position))?)
    }

    fn nature(&self) -> Nature {
        Nature::BUILT_IN
    }

    fn is_built_in(&self, _: Seal) -> bool {
        true
    }
}
