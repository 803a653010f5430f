//! The engine as a player.

use rand::RngExt;

use super::Strength;
use crate::game::random::{self, Generator};
use crate::game::{Cell, State, Variant};
use crate::gomoku::engine::{Engine, SearchLimits, SearchResult};
use crate::gomoku::pattern::Grid;
use crate::limits::Undecided;
use crate::player::{Agent, PlayerError};

/// An [`Engine`] that plays at some [`Strength`].
#[derive(Debug)]
pub struct EnginePlayer {
    engine: Engine,
    strength: Strength,
}

impl EnginePlayer {
    /// The player.
    pub fn new(engine: Engine, strength: Strength) -> Self {
        Self { engine, strength }
    }

    /// What the engine thinks at this strength, with no slips. In a finished game: nothing.
    pub fn think(&mut self, position: &State) -> Option<SearchResult> {
        self.engine.think(position, self.strength.budget)
    }

    /// Moves as [`pick`](Agent::pick) does. `listener` hears each round of the search and then
    /// its conclusion, or nothing if the move is a slip.
    ///
    /// # Errors
    /// If the game is over, or the engine is stopped.
    pub fn pick_aloud(
        &mut self,
        position: &State,
        seed: u64,
        listener: impl Fn(&SearchResult) + Sync,
    ) -> Result<Cell, PlayerError> {
        self.pick_by(position, seed, |engine, budget| {
            let thought = engine.think_aloud(position, budget, &listener);
            thought.inspect(&listener)
        })
    }

    fn pick_by(
        &mut self,
        position: &State,
        seed: u64,
        search: impl FnOnce(&mut Engine, SearchLimits) -> Option<SearchResult>,
    ) -> Result<Cell, PlayerError> {
        let mut generator = random::generator(seed, 0);

        if generator.random_bool(self.strength.slips)
            && let Some(cell) = careless_move(position, &mut generator)
        {
            return Ok(cell);
        }

        let thought = search(&mut self.engine, self.strength.budget);
        if self.engine.stop.is_requested() {
            return Err(Undecided::Stopped.into());
        }
        thought
            .map(|thought| thought.best())
            .ok_or(PlayerError::NoMove)
    }
}

impl Agent for EnginePlayer {
    fn pick(&mut self, position: &State, seed: u64) -> Result<Cell, PlayerError> {
        self.pick_by(position, seed, |engine, budget| {
            engine.choose(position, budget)
        })
    }

    fn new_game(&mut self, board: Variant) -> Result<(), PlayerError> {
        self.engine.prepare(board);
        Ok(())
    }

    fn is_random(&self) -> bool {
        self.strength.slips > 0.0
    }

    fn is_repeatable(&self) -> bool {
        !self.is_random() && self.strength.budget.time.is_none()
    }
}

/// A move beside one of the last marks, whatever it overlooks. Not even a beginner misses a five.
fn careless_move(position: &State, generator: &mut Generator) -> Option<Cell> {
    let grid = Grid::of(position);
    if !(grid.own().fives | grid.other().fives).is_empty() {
        return None;
    }

    let board = position.board();
    let is_beside_last = |&cell: &Cell| {
        let (row, column) = board.row_and_column(cell);
        let mut last = position
            .moves()
            .iter()
            .rev()
            .take(2)
            .map(|&it| board.row_and_column(it));
        last.any(|last| row.abs_diff(last.0) <= 1 && column.abs_diff(last.1) <= 1)
    };

    let cells: Vec<Cell> = position.legal_moves().filter(is_beside_last).collect();
    random::one_of(&cells, generator)
}
