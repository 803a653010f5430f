//! The players that search: the exact solver, alpha-beta to a depth, and Monte Carlo tree search.

use super::{Coverage, Nature, Player, PlayerError, Seal};
use crate::game::{Cell, Cells, Position};
use crate::limits::Limits;
use crate::search::{BoardGame, Search, SearchError, Uct};
use crate::solve::{Oracle, OraclePool};

/// Plays any optimal move. It never errs, but it does not hurry a win or set traps.
#[derive(Debug)]
pub struct Minimax {
    oracles: OraclePool,
}

impl Minimax {
    /// A perfect player that gives up on a move that it cannot find within `limits`.
    pub fn new(limits: Limits) -> Self {
        let oracles = OraclePool::new(limits);
        Self { oracles }
    }
}

impl Default for Minimax {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

impl Player for Minimax {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let question = |oracle: &mut Oracle| oracle.optimal_moves(position);
        Ok(self.oracles.ask(question)?)
    }

    fn promises(&self, _: Seal) -> Option<Nature> {
        Some(Nature::listed(true))
    }
}

/// Looks a fixed number of moves ahead, and scores what it sees there by
/// [open lines](BoardGame::open_lines). Within that depth it wins soonest and loses latest.
#[derive(Clone, Debug)]
pub struct AlphaBeta {
    depth: usize,
    limits: Limits,
}

impl AlphaBeta {
    /// A player that looks `depth` moves ahead, and at least one. It gives up on a move that it
    /// cannot find within `limits`.
    pub fn new(depth: usize, limits: Limits) -> Self {
        Self { depth, limits }
    }
}

impl Player for AlphaBeta {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let game = BoardGame::for_a_player(*position);
        let mut search = Search::alpha_beta(&game).with_depth(self.depth, |it| game.open_lines(it));
        search.limits = self.limits.clone();

        Ok(search.best_actions()?.into_iter().collect())
    }

    // It lists all ties, so the order of the moves does not matter. The heuristic sums whole
    // numbers over the lines, which every symmetry maps onto each other.
    fn promises(&self, _: Seal) -> Option<Nature> {
        Some(Nature::listed(true))
    }
}

impl From<SearchError> for PlayerError {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Undecided(reason) => Self::Undecided(reason),
            other => Self::Failed(other.into()),
        }
    }
}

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

        let best = search.run(&game)?.best().copied();
        best.ok_or(PlayerError::NoMove)
    }

    fn nature(&self) -> Nature {
        Nature::new(Coverage::Sampled)
    }
}
