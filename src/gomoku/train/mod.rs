//! Learning five in a row from nothing but its own games.
//!
//! 1. The engine plays a round of games against itself, from random openings.
//! 2. Its search is the teacher: the net's scores learn its moves, and the net's value its verdicts.
//! 3. The better net makes the search better, and so it goes round.

mod alarm;
mod descent;
mod model;
mod recipe;
mod review;
mod self_play;
mod trainer;

pub(crate) use descent::Descent;
pub use model::Model;
pub(crate) use model::Progress;
pub use recipe::Recipe;
pub(crate) use self_play::{Game, Label};
pub use trainer::Trainer;
