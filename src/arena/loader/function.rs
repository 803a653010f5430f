//! A function of the calling program's, as a player on any board.

use std::fmt;
use std::sync::Arc;

use crate::game::{self, Cell, Cells, State};
use crate::player::{Agent, Player, PlayerError};

type Choose = dyn Fn(&State) -> Result<Cell, PlayerError> + Send + Sync;

/// A function from a position to a cell. It is asked one position at a time, on the thread
/// that started the work.
#[derive(Clone)]
pub struct Function {
    name: String,
    choose: Arc<Choose>,
}

impl Function {
    /// `name` is what reports call it.
    pub fn new(
        name: impl Into<String>,
        choose: impl Fn(&State) -> Result<Cell, PlayerError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            choose: Arc::new(choose),
        }
    }
}

impl Player for Function {
    fn choices(&self, position: &game::Position) -> Result<Cells, PlayerError> {
        if position.is_over() {
            return Ok(Cells::NONE);
        }

        let cell = position
            .board()
            .cell((self.choose)(&(*position).into())?.number());
        cell.map(Cells::from).ok_or(PlayerError::NoMove)
    }
}

impl Agent for Function {
    fn pick(&mut self, position: &State, _seed: u64) -> Result<Cell, PlayerError> {
        (self.choose)(position)
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.choose, &other.choose)
    }
}

impl fmt::Display for Function {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.name)
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Function").field(&self.name).finish()
    }
}
