//! The game, the oracle, the networks, the prover and the model file, through the public API.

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
