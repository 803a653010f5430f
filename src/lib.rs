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
//! Only [`cli`] prints. `docs/code.md` maps the modules, and says where to start reading.

// A build without the command line or the page has no use for what only that front calls.
#![cfg_attr(
    any(target_os = "wasi", not(feature = "serve")),
    allow(dead_code, unused_imports)
)]

pub mod analysis;
pub mod arena;
#[cfg(not(target_os = "wasi"))]
pub mod cli;
pub mod draw;
pub mod formats;
pub mod game;
pub mod gomoku;
pub mod limits;
pub mod net;
pub mod player;
pub mod proof;
pub mod search;
pub mod solve;
pub mod train;
pub mod verify;
#[cfg(feature = "serve")]
mod web;
