//! Sets players against each other by their names: by exact odds where it can, and else by games.
//!
//! ```
//! use dooz::arena::contest::{Contest, Terms};
//! use dooz::{game::Board, arena::loader::Loader};
//!
//! let (loader, names) = (Loader::default(), ["minimax".parse()?, "random".parse()?]);
//! let contest = Contest::new(&loader, &names, Board::classic().into(), Terms::default())?;
//!
//! assert_eq!(contest.play([0, 1], |_| {})?.overall().loss().value(), 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod gomoku;
mod referee;
mod score;
mod small;
mod terms;

pub use referee::Contest;
pub use score::{Openings, Score, Strayed};
pub use terms::{ContestError, Event, Terms};
