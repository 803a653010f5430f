//! Monte Carlo tree search as a player.

use super::{Coverage, Nature, Player, PlayerError};
use crate::game::{Cell, Cells, Position};
use crate::limits::Limits;
use crate::search::{BoardGame, Uct};

/// Plain [`Uct`]: it knows nothing but the rules, and grows a new tree for each move.
#[derive(Clone, Debug)]
pub struct Mcts {
    search: Uct,
}

impl Mcts {
    /// A player that spends this many playouts on a move, and at least one. It gives up on a move
    /// that it cannot find within `limits`.
    pub fn new(playouts: u32, limits: Limits) -> Self {
        let mut search = Uct::new(playouts);
        search.limits = limits;
        Self { search }
    }
}

impl Player for Mcts {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        if position.is_over() {
            return Ok(Cells::NONE);
        }
        Ok(self.pick(position, 0)?.into())
    }

    fn pick(&self, position: &Position, seed: u64) -> Result<Cell, PlayerError> {
        let game = BoardGame::new(*position);
        let mut search = self.search.clone();
        search.seed = seed;

        search
            .run(&game)?
            .best()
            .copied()
            .ok_or(PlayerError::NoMove)
    }

    fn nature(&self) -> Nature {
        Nature::new(Coverage::Sampled)
    }
}
