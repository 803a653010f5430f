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

mod contract;
pub mod exec;
mod referee;
mod searching;
mod simple;

pub use contract::{Agent, Coverage, Nature, Player, PlayerError};
pub(crate) use contract::{Asked, Seal, legal_choices, trusted_nature, usual_moves};
pub use referee::PlayedGame;
pub(crate) use referee::{Referee, Start};
pub use searching::{AlphaBeta, Mcts, Minimax};
pub(crate) use simple::Detectors;
pub use simple::{Random, Rules};
