//! A game gone through: how it stood after each move, the mistakes, and the move that decided it.
//!
//! ```
//! use dooz::{formats::Records, analysis::review::Reviewer};
//!
//! let game = Records::read("5 2 1 9 7 4 3".as_bytes())?.game(1, Default::default())?;
//! let review = Reviewer::new(Default::default()).review(&game, |_| {});
//!
//! let decisive = review.decisive_move().unwrap();
//! assert_eq!((decisive.number(), decisive.allowed_win()), (2, true));
//! # Ok::<(), dooz::formats::RecordError>(())
//! ```

mod game;
mod moves;
mod reviewer;
mod standing;

pub use game::GameReview;
pub use moves::ReviewedMove;
pub use reviewer::Reviewer;
pub use standing::Standing;
