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
mod contract;
pub mod exec;
mod referee;
mod searching;
mod simple;

pub use agent::Agent;
pub(crate) use agent::Asked;
pub use contract::{Coverage, Nature, Player, PlayerError};
pub(crate) use contract::{Seal, legal_choices, trusted_nature};
pub use referee::PlayedGame;
pub(crate) use referee::{OnFault, Referee, Start};
pub use searching::{AlphaBeta, Mcts, Minimax};
pub(crate) use simple::Detectors;
pub use simple::{Random, Rules};
