//! The paper's "simple" level.

use super::{Nature, Player, PlayerError, Seal};
use crate::game::{Cells, Position};

/// Plays any legal move.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Random;

impl Random {
    /// The random player.
    pub fn new() -> Self {
        Self
    }
}

impl Player for Random {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        Ok(position.legal_moves())
    }

    fn nature(&self) -> Nature {
        Nature::BUILT_IN
    }

    fn is_built_in(&self, _: Seal) -> bool {
        true
    }
}
