//! The players without a search: random moves, the paper's rules, and the net alone.

use super::Player;
use crate::game::random;
use crate::gomoku::net::Net;
use crate::gomoku::rules::{Cell, Position};
use crate::player::{PlayerError, Random, Rules};

fn one_of(cells: &[Cell], seed: u64) -> Result<Cell, PlayerError> {
    random::one_of(cells, &mut random::generator(seed, 0)).ok_or(PlayerError::NoMove)
}

impl Player for Random {
    fn pick(&mut self, position: &Position, seed: u64) -> Result<Cell, PlayerError> {
        one_of(&position.legal_moves().collect::<Vec<_>>(), seed)
    }

    fn leaves_moves_to_chance(&self) -> bool {
        true
    }
}

impl Player for Rules {
    fn pick(&mut self, position: &Position, seed: u64) -> Result<Cell, PlayerError> {
        one_of(&Net::default().choices(position), seed)
    }

    fn leaves_moves_to_chance(&self) -> bool {
        true
    }
}

impl Player for Net {
    fn pick(&mut self, position: &Position, seed: u64) -> Result<Cell, PlayerError> {
        one_of(&self.choices(position), seed)
    }

    fn leaves_moves_to_chance(&self) -> bool {
        true
    }
}
