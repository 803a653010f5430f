//! Five in a row on boards of up to 20×20: the library, the protocol and the commands.

#[path = "../common/mod.rs"]
mod common;

mod brain;
mod commands;
mod engine;
mod matches;
mod nets;
#[cfg(unix)]
mod programs;
mod proofs;
mod rules;
mod store;
mod training;

use dooz::gomoku::{Board, Net, Position, Rule};

fn board(rows: usize, columns: usize) -> Board {
    Board::new(rows, columns, Rule::Freestyle).unwrap()
}

/// The position after these moves, on 15×15 freestyle.
fn after(moves: &str) -> Position {
    Position::from_moves(Board::default(), moves).unwrap()
}

fn built_in() -> Net {
    dooz::formats::store::gomoku::built_in().net().clone()
}

/// The words of a command that has no word with a space in it.
fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}
