//! What plays a game on any board, and how it relates to a [`Player`] of the small ones.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Coverage, Nature, Player, PlayerError};
use crate::game::{Cell, Cells, Position, State, Variant};

/// Something that chooses moves. It plays one game at a time, and may remember things in between.
pub trait Agent: Send {
    /// Makes one move. The seed decides whatever is left to chance.
    ///
    /// # Errors
    /// If the agent cannot answer, or the game is over.
    fn pick(&mut self, state: &State, seed: u64) -> Result<Cell, PlayerError>;

    /// Gets ready for a game, before the clock runs. An agent must also cope without it.
    ///
    /// # Errors
    /// If the agent cannot play on this board.
    fn new_game(&mut self, _board: Variant) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Whether its moves are known to depend on the seed, so that one answer does not speak for all.
    fn is_random(&self) -> bool {
        false
    }

    /// Whether it is known to play the same game again, whenever its opponent does.
    fn is_repeatable(&self) -> bool {
        false
    }

    /// The agent as something that many threads may ask at once, as proofs and exact odds do.
    fn as_player(&self) -> Option<&dyn Player> {
        None
    }
}

impl Agent for Box<dyn Player> {
    fn pick(&mut self, state: &State, seed: u64) -> Result<Cell, PlayerError> {
        Player::pick(&**self, &state.small().ok_or(PlayerError::NoMove)?, seed)
    }

    fn is_random(&self) -> bool {
        self.nature().coverage() != Coverage::Observed
    }

    fn as_player(&self) -> Option<&dyn Player> {
        Some(&**self)
    }
}

/// An agent as a [`Player`], which answers one question at a time.
pub(crate) struct Asked {
    name: String,
    agent: Mutex<Box<dyn Agent>>,
}

impl Asked {
    pub(crate) fn new(name: impl ToString, agent: Box<dyn Agent>) -> Self {
        Self {
            name: name.to_string(),
            agent: Mutex::new(agent),
        }
    }

    fn agent(&self) -> MutexGuard<'_, Box<dyn Agent>> {
        self.agent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Player for Asked {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        if position.is_over() {
            return Ok(Cells::NONE);
        }
        self.pick(position, 0).map(Cells::from)
    }

    fn pick(&self, position: &Position, seed: u64) -> Result<Cell, PlayerError> {
        let cell = self.agent().pick(&(*position).into(), seed);
        let cell = cell.map_err(|error| error.of(&self.name))?;

        (position.board().cell(cell.number())).ok_or(PlayerError::NoMove)
    }

    fn nature(&self) -> Nature {
        Nature::new(if self.agent().is_random() {
            Coverage::Sampled
        } else {
            Coverage::Observed
        })
    }
}
