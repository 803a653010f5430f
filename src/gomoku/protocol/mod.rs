//! The Gomocup protocol, by which gomoku programs talk to engines, at both of its ends.
//!
//! [`Brain`] answers it with our engine, and [`Program::brain`] makes a player of any other.

mod brain;
mod command;
mod game;
mod link;
mod program;
mod terms;

pub use brain::Brain;
pub use program::Program;
