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
//! assert_eq!(decision.value(), 0.0);
//! assert_eq!(decision.best().map(|cell| cell.number()), Some(3));
//!
//! let sampling = Uct::new(1000).with_seed(7).run(&game)?;
//! assert_eq!(sampling.best(), decision.best());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabeta;
mod board;
mod decision;
mod depth_first;
mod error;
mod game;
mod minimax;
mod sampling;
mod score;
mod tally;
mod trace;
mod uct;
mod walk;
mod written;

pub use board::BoardGame;
pub use decision::Decision;
pub use depth_first::Search;
pub use error::SearchError;
pub use game::{Dice, Game, Side};
pub use sampling::Sampling;
pub use score::{Score, Window};
pub use trace::{Cut, Event, Node, Step, Trace};
pub use uct::Uct;
pub use written::{Place, TreeError, WrittenTree};
