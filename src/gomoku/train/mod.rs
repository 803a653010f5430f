//! The hot parts of learning five in a row: the engine's games, and the gradient of a batch.
//! `train/learners/five.rs` puts them together.

mod descent;
mod self_play;

pub(crate) use descent::{Positions, gradient};
pub(crate) use self_play::{Game, Label, SelfPlay};
