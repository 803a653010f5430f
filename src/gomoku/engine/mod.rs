//! The engine: a search guided by the net.

mod budget;
mod fours;
mod hints;
mod moves;
mod root;
mod score;
mod search;
mod table;
mod thinker;
mod tuning;
mod window;

pub use budget::Budget;
pub use root::Thought;
pub use thinker::Engine;
