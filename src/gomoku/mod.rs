//! Five in a row, on boards of up to 20×20: a net, an engine, and how they learn.
//!
//! ```
//! use dooz::game::{State, Variant};
//! use dooz::gomoku::{SearchLimits, Engine};
//!
//! let board = Variant::GOMOKU;
//! let position = State::from_moves(board, "h8 a1 i8 o1 j8")?;
//!
//! let net = dooz::formats::store::gomoku::built_in().net().clone();
//! let thought = Engine::new(net).think(&position, SearchLimits::nodes(1000)).unwrap();
//!
//! assert!(["g8", "k8"].contains(&board.coordinate(thought.best()).as_str()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each folder uses only those before it: `pattern`, `net`, `engine` and `proof`, `player`,
//! `matches` and `protocol`, `train`.

mod engine;
mod matches;
mod net;
mod opening;
mod pattern;
mod player;
mod proof;
mod protocol;
pub(crate) mod train;

pub use engine::{Engine, SearchLimits, SearchResult};
pub use matches::{Entrant, Hunt, Match, PlayedGame};
pub(crate) use net::PARAMETERS;
pub use net::{Net, Worth};
pub use pattern::Threat;
pub use player::{EnginePlayer, Strength, StrengthError};
pub use proof::{CheckError, Proof, ProofError, ProofResult, Prover};
pub use protocol::{Brain, Program};
pub use train::{Model, Recipe, Trainer};
