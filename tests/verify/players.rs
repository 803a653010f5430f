//! Players made to order, and other helpers.

use dooz::game::{Board, Cell, Cells, Position};
use dooz::player::{Coverage, Nature, Player, PlayerError};
use dooz::solve::Oracle;
use std::sync::Mutex;

/// A player whose choices come from a function.
pub(crate) struct Scripted<F>(pub(crate) Coverage, pub(crate) F);

impl<F: Fn(&Position) -> Cells + Send + Sync> Player for Scripted<F> {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        Ok(self.1(position))
    }

    fn nature(&self) -> Nature {
        Nature::new(self.0)
    }
}

/// The function that gives a position's sharp moves.
pub(crate) fn sharp_moves() -> impl Fn(&Position) -> Cells + Send + Sync {
    let oracle = Mutex::new(Oracle::default());

    move |position| {
        let verdict = oracle.lock().unwrap().verdict(position).unwrap();
        verdict.sharp().unwrap()
    }
}

pub(crate) fn cell(number: usize) -> Cell {
    Board::classic().cell(number).unwrap()
}

/// The `exec:` player that runs `dooz bot` with these arguments.
pub(crate) fn own_bot(arguments: &str) -> String {
    format!("exec:'{}' bot {arguments}", env!("CARGO_BIN_EXE_dooz"))
}
