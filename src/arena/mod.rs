//! Players by their names: loading them, verifying them, and matches between them.

pub mod audit;
mod contest;
pub mod loader;
mod openings;
mod runner;
mod score;
mod tally;

pub use contest::{Contest, Event, MatchSettings};
pub(crate) use score::Sample;
pub use score::Score;
pub(crate) use tally::elo;
pub use tally::{Sprt, Tally};
