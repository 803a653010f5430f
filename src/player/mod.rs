//! Everything that can make a move, behind one small trait.
//!
//! ```
//! use dooz::player::{Player, Rules};
//!
//! let must_block = "xx./.o./...".parse()?;
//!
//! assert_eq!(Rules::new().choices(&must_block)?.to_string(), "3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod alphabeta;
mod contract;
mod detectors;
pub mod exec;
mod mcts;
mod minimax;
mod random;
mod referee;
mod rules;

pub use agent::Agent;
pub(crate) use agent::Asked;
pub use alphabeta::AlphaBeta;
pub use contract::{Coverage, Nature, Player, PlayerError};
pub(crate) use contract::{Seal, legal_choices, trusted_nature};
pub(crate) use detectors::Detectors;
pub use mcts::Mcts;
pub use minimax::Minimax;
pub use random::Random;
pub use referee::PlayedGame;
pub(crate) use referee::{OnFault, Referee, Start};
pub use rules::Rules;
