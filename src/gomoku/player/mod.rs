//! Everything that can make a move in five in a row.

mod bridge;
mod contract;
mod engine;
mod simple;
mod strength;

pub use bridge::{AsSmall, FromSmall};
pub use contract::{Forfeit, Player};
pub use engine::EnginePlayer;
pub use strength::{Strength, StrengthError};
