//! Five in a row on boards of up to 20×20: the library, the protocol and the commands.

mod bench;
mod brain;
mod commands;
mod engine;
mod long_proofs;
mod matches;
mod nets;
#[cfg(unix)]
mod programs;
mod proofs;
mod puzzles;
mod ranking;
mod renju;
mod renju_commands;
mod rules;
mod shortcuts;
mod store;
mod swap2;
mod training;

use dooz::game::{Rule, State, Variant};
use dooz::gomoku::Net;

fn board(rows: usize, columns: usize) -> Variant {
    Variant::gomoku(rows, columns, Rule::Freestyle).unwrap()
}

/// The position after these moves, on 15×15 freestyle.
fn after(moves: &str) -> State {
    State::from_moves(Variant::GOMOKU, moves).unwrap()
}

fn built_in() -> Net {
    dooz::formats::store::gomoku_net()
}

/// The words of a command that has no word with a space in it.
fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}
