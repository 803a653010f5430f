//! Matches between two players, and the hunt for a game that beats one.

mod game;
mod hunt;
mod terms;

pub use game::PlayedGame;
pub use hunt::Hunt;
pub use terms::{Entrant, Match};
