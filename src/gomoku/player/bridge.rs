//! Up to 8×8, five in a row is a game of both modules. These let each one's players join the other.

use std::sync::{Mutex, PoisonError};

use super::Player;
use crate::game::variant::{Variant, VariantError};
use crate::game::{self, Cells, Mark};
use crate::gomoku::rules::{Board, Cell, Position};
use crate::player::{self, Coverage, Nature, PlayerError};

impl TryFrom<&game::Position> for Position {
    type Error = VariantError;

    fn try_from(small: &game::Position) -> Result<Self, VariantError> {
        let board = Board::try_from(Variant::from(small.board()))?;
        let [x, o] = Mark::BOTH.map(|side| -> Vec<Cell> {
            let cells = small.marks(side).iter();
            cells.map(|cell| Cell::from_index(cell.index())).collect()
        });

        Ok(Self::set_up(board, [&x, &o], small.to_move()))
    }
}

fn failed(error: impl std::error::Error + Send + Sync + 'static) -> PlayerError {
    PlayerError::Failed(Box::new(error))
}

/// A player of five in a row, as a [`player::Player`] of the small boards that have k = 5.
pub struct AsSmall(Mutex<Box<dyn Player>>);

impl AsSmall {
    /// The player.
    pub fn new(player: Box<dyn Player>) -> Self {
        Self(Mutex::new(player))
    }
}

impl player::Player for AsSmall {
    fn choices(&self, position: &game::Position) -> Result<Cells, PlayerError> {
        if position.is_over() {
            return Ok(Cells::NONE);
        }
        self.pick(position, 0).map(Cells::from)
    }

    fn pick(&self, position: &game::Position, seed: u64) -> Result<game::Cell, PlayerError> {
        let large = Position::try_from(position).map_err(failed)?;
        let mut player = self.0.lock().unwrap_or_else(PoisonError::into_inner);

        let cell = player.pick(&large, seed)?;
        position
            .board()
            .cell(cell.number())
            .ok_or(PlayerError::NoMove)
    }

    fn nature(&self) -> Nature {
        let player = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Nature::new(if player.leaves_moves_to_chance() {
            Coverage::Sampled
        } else {
            Coverage::Observed
        })
    }
}

/// A [`player::Player`] of the small boards, as a player of five in a row on them.
pub struct FromSmall(Box<dyn player::Player>);

impl FromSmall {
    /// The player.
    pub fn new(player: Box<dyn player::Player>) -> Self {
        Self(player)
    }
}

impl Player for FromSmall {
    fn pick(&mut self, position: &Position, seed: u64) -> Result<Cell, PlayerError> {
        let variant = Variant::from(position.board());
        let board = variant.small().ok_or(PlayerError::NoMove)?;

        let [x, o] = Mark::BOTH.map(|side| -> Cells {
            let stones = position.stones().filter(|&(_, mark)| mark == side);
            stones
                .map(|(cell, _)| game::Cell::from_index(cell.index()))
                .collect()
        });
        let small = game::Position::from_marks(board, x, o, Some(position.to_move()));

        let cell = self.0.pick(&small.map_err(failed)?, seed)?;
        Ok(Cell::from_index(cell.index()))
    }
}
