//! What a player of five in a row must do.

use crate::gomoku::rules::{Board, Cell, Position};
use crate::player::PlayerError;

/// Something that chooses moves. It plays one game at a time, and may remember things in between.
pub trait Player: Send {
    /// Makes one move. The seed decides whatever is left to chance.
    ///
    /// # Errors
    /// If the player cannot answer, or the game is over.
    fn pick(&mut self, position: &Position, seed: u64) -> Result<Cell, PlayerError>;

    /// Gets ready for a new game, before the clock runs. A player must also cope without it.
    ///
    /// # Errors
    /// If the player cannot play on this board.
    fn prepare(&mut self, _board: Board) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Whether its moves are known to depend on the seed, so that one answer does not speak for all.
    fn leaves_moves_to_chance(&self) -> bool {
        false
    }
}

/// Why a player gave no legal move in time. In a match, that loses the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Forfeit {
    reason: String,
    is_on_time: bool,
}

impl Forfeit {
    pub(crate) fn on_time(reason: String) -> Self {
        Self {
            reason,
            is_on_time: true,
        }
    }

    pub(crate) fn by_fault(reason: String) -> Self {
        Self {
            reason,
            is_on_time: false,
        }
    }

    /// Whether it was too slow. Otherwise it crashed, or gave no legal move.
    pub fn is_on_time(&self) -> bool {
        self.is_on_time
    }
}
