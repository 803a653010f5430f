//! A perceptron that learns tic-tac-toe in milliseconds, and a proof that it cannot be beaten.
//!
//! ```
//! use dooz::limits::Limits;
//! use dooz::train::{Recipe, Trainer};
//!
//! let mut trainer = Trainer::new(Recipe::default(), Limits::default())?;
//! trainer.run()?;
//!
//! let model = trainer.model();
//! let proof = dooz::proof::prove(model, model.board(), &Limits::default(), |_| {})?;
//! assert!(proof.refutation().is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A module uses only those in the rows above it. Nothing here prints or exits.
//!
//! | Modules | Job |
//! | --- | --- |
//! | [`game`], [`variant`], [`limits`] | boards up to 8×8; which game a size means; bounds on time and memory |
//! | [`search`], [`solve`] | the textbook's searches; exact values |
//! | [`player`] | the trait for anything that moves, and the players that do not learn |
//! | [`net`], [`proof`] | the perceptron; the prover |
//! | [`train`], [`verify`] | learning by play; grades, exact odds and matches |
//! | [`gomoku`], [`any`] | five in a row on up to 20×20; positions of either kind |
//! | [`store`], [`read`], [`draw`] | model files; boards and logs as people write them; pictures |

pub mod any;
pub mod draw;
pub mod game;
pub mod gomoku;
pub mod limits;
mod log;
mod move_list;
pub mod net;
pub mod player;
pub mod proof;
mod random;
pub mod read;
pub mod search;
pub mod solve;
pub mod store;
mod text;
pub mod train;
pub mod variant;
pub mod verify;
