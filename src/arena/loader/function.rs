//! A function of the calling program's, as a player on any board.

use std::fmt;
use std::sync::Arc;

use crate::game::{self, Cells};
use crate::gomoku;
use crate::gomoku::any::AnyPosition;
use crate::player::{Player, PlayerError};

type Choose = dyn Fn(&AnyPosition) -> Result<usize, PlayerError> + Send + Sync;

/// A function from a position to a cell's number. It is asked one position at a time, on the thread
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
        choose: impl Fn(&AnyPosition) -> Result<usize, PlayerError> + Send + Sync + 'static,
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

        let cell = position.board().cell((self.choose)(&(*position).into())?);
        cell.map(Cells::from).ok_or(PlayerError::NoMove)
    }
}

impl gomoku::Player for Function {
    fn pick(
        &mut self,
        position: &gomoku::Position,
        _seed: u64,
    ) -> Result<gomoku::Cell, PlayerError> {
        let number = (self.choose)(&AnyPosition::Large(position.clone()))?;
        position.board().cell(number).ok_or(PlayerError::NoMove)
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
