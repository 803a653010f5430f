//! Minimax, alpha-beta, depth-limited search and Monte Carlo tree search, for any [`Game`].
//!
//! Each algorithm is written once, to be read: start with `minimax.rs`, then `alphabeta.rs` and
//! `uct.rs`. For the exact value of a large board, use [`solve`](crate::solve) instead.
//!
//! ```
//! use dooz::search::{BoardGame, Search, Uct};
//!
//! let game = BoardGame::new("xx./.o./...".parse()?);
//!
//! let decision = Search::alpha_beta(&game).run()?;
//! assert_eq!(decision.value, 0.0);
//! assert_eq!(decision.best().map(|cell| cell.number()), Some(3));
//!
//! let sampling = Uct::new(1000).run(&game)?;
//! assert_eq!(sampling.decision().best(), decision.best());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabeta;
mod board;
mod depth_first;
mod game;
mod minimax;
mod outcome;
mod recorder;
mod trace;
mod uct;
mod walk;
pub(crate) mod written;

pub use board::BoardGame;
pub use game::{Game, Rng, Side};
pub(crate) use outcome::in_figures;
pub use outcome::{Decision, Score, SearchError, Window};
pub use trace::{Event, Node, Step, Trace};
pub use uct::{Sampling, Uct};
pub use walk::Search;
pub use written::{Place, ShapeError, WrittenTree};
