//! Players by their names: loading them, and matches between them.

mod contest;
pub mod loader;
mod openings;
mod runner;
mod score;
mod tally;

pub use contest::{Contest, Event, MatchSettings};
pub use score::Score;
pub(crate) use score::{Choices, Sample};
pub(crate) use tally::elo;
pub use tally::{Sprt, Tally};
