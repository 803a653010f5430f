//! A perceptron that learns tic-tac-toe in milliseconds, and a proof that it cannot be beaten.

pub mod draw;
pub mod game;
pub mod limits;
pub mod net;
pub mod player;
pub mod proof;
mod random;
pub mod read;
pub mod search;
pub mod solve;
pub mod store;
pub mod train;
pub mod verify;
