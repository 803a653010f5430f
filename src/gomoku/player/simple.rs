//! The players without a search: random moves, and the net alone, whose default is the paper's rules.

use crate::game::{Cell, State, random};
use crate::gomoku::net::Net;
use crate::player::{Agent, PlayerError, Random};

fn one_of(cells: &[Cell], seed: u64) -> Result<Cell, PlayerError> {
    random::one_of(cells, &mut random::generator(seed, 0)).ok_or(PlayerError::NoMove)
}

impl Agent for Random {
    fn pick(&mut self, position: &State, seed: u64) -> Result<Cell, PlayerError> {
        one_of(&position.legal_moves().collect::<Vec<_>>(), seed)
    }

    fn is_random(&self) -> bool {
        true
    }
}

impl Agent for Net {
    fn pick(&mut self, position: &State, seed: u64) -> Result<Cell, PlayerError> {
        one_of(&self.choices(position), seed)
    }

    fn is_random(&self) -> bool {
        true
    }
}
