//! Learning by play. One loop serves every board and learner:
//!
//! 1. The learner plays a round of games, against itself and against the teacher.
//! 2. The teacher labels the positions that those games reach, and the learner studies them.
//! 3. A review grades it. On larger boards the prover's counterexamples go to the teacher too.
//!
//! ```
//! use dooz::train::{Recipe, Status, Trainer};
//!
//! let mut trainer = Trainer::new(Recipe::default(), Default::default())?;
//!
//! assert_eq!(trainer.run()?, Status::GoalMet);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
mod defaults;
mod descent;
mod held_out;
mod hunt;
pub(crate) mod keys;
mod learner;
mod lessons;
mod model;
mod paths;
mod recipe;
mod review;
mod school;
mod self_play;
mod teacher;
mod trainer;

pub use crate::log::{Log, Metric, Point};
pub use census::References;
pub use keys::{RecipeError, variant_of_recipe};
pub(crate) use learner::Learner;
pub(crate) use lessons::Lessons;
pub use model::Model;
pub(crate) use model::Study;
pub(crate) use paths::PathMemory;
pub use recipe::{Goal, LearnerKind, Recipe};
pub use review::Fault;
pub(crate) use trainer::MAX_WEIGHT;
pub use trainer::{Status, TrainError, Trainer};
