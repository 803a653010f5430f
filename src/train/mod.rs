//! Learning by play. One loop serves every board and learner:
//!
//! 1. The learner plays a round of games, against itself and against any teacher.
//! 2. It learns in its own way: a perceptron studies the teacher's labels of the positions that
//!    those games reach, a path memory stores their results, and Q-learning backs them up.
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
mod fault;
mod held_out;
mod hunt;
pub(crate) mod keys;
mod kinds;
mod learners;
mod lessons;
pub(crate) mod log;
mod model;
mod progress;
mod recipe;
mod review;
mod round;
mod school;
mod scorer;
mod search_teacher;
mod self_play;
pub(crate) mod statistics;
mod status;
mod teacher;
mod trainer;

pub use crate::train::log::{Log, Metric, Point};
pub use census::References;
pub use fault::Fault;
pub use keys::RecipeError;
pub use kinds::{LearnerKind, TeacherKind};
pub(crate) use learners::AnyLearner;
pub(crate) use lessons::Lessons;
pub use model::Model;
pub(crate) use progress::Progress;
pub use recipe::{Goal, Recipe};
pub(crate) use status::MAX_WEIGHT;
pub use status::{Status, TrainError};
pub use trainer::Trainer;
