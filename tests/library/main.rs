//! The game, the oracle, the networks, the prover and the model file, through the public API.

#[path = "../common/mod.rs"]
mod common;

mod built_in;
mod game;
mod learners;
mod naive;
mod net;
mod oracle;
mod prover;
mod released;
mod store;
mod training;
