//! Everything that can make a move in five in a row.

mod engine;
mod simple;
mod strength;

pub use engine::EnginePlayer;
pub use strength::{Strength, StrengthError};
