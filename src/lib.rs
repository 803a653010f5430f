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
//! Nothing here prints or exits. `docs/code.md` maps the modules, and says where to start reading.

pub mod analysis;
pub mod any;
pub mod audit;
pub mod contest;
pub mod draw;
pub mod game;
pub mod gomoku;
pub mod grade;
pub mod limits;
mod log;
mod move_list;
pub mod net;
pub mod player;
pub mod proof;
mod random;
pub mod read;
pub mod record;
pub mod review;
pub mod roster;
pub mod search;
pub mod solve;
mod statistics;
pub mod store;
pub mod summary;
pub mod text;
pub mod train;
pub mod variant;
pub mod verify;
