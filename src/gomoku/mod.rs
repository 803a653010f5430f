//! Five in a row, on boards of up to 20×20: a net, an engine and a prover.
//!
//! ```
//! use dooz::game::{State, Variant};
//! use dooz::gomoku::{Engine, SearchLimits};
//!
//! let board = Variant::GOMOKU;
//! let position = State::from_moves(board, "h8 a1 i8 o1 j8")?;
//!
//! let net = dooz::formats::store::gomoku_net();
//! let result = Engine::new(net).think(&position, SearchLimits::nodes(1000)).unwrap();
//!
//! assert!(["g8", "k8"].contains(&board.coordinate(result.best()).as_str()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each folder uses only those before it: `pattern`, `net`, `engine`, `proof`, `swap2`, `player`, `brain`.

mod brain;
mod engine;
mod hunt;
mod net;
pub(crate) mod opening;
mod pattern;
mod player;
mod proof;
mod swap2;

pub use brain::Brain;
pub use engine::{Engine, Ranking, SearchLimits, SearchResult, threat};
pub(crate) use hunt::hunt;
pub use net::Net;
pub(crate) use net::{Example, FloatNet, LAYOUT, PARAMETERS, Worth};
pub(crate) use net::{clamp_gates, fill_in_for_standard, paces};
pub(crate) use pattern::{Grid, Threat};
pub use player::{EnginePlayer, Strength, StrengthError};
pub use proof::{CheckError, Proof, ProofError, ProofResult, Prover};
pub(crate) use proof::{Listener, Notes, Progress};
