//! Learning by play. One loop serves every board and learner:
//!
//! 1. The learner plays a round of games, against itself and against any teacher.
//! 2. It learns in its own way: a perceptron fits the teacher's labels of the positions that
//!    those games reach, a path memory stores their results, and Q-learning backs them up.
//! 3. An evaluation grades it. The prover's counterexamples go to the teacher too.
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
mod context;
mod defaults;
pub(crate) mod engine_play;
mod evaluation;
mod keys;
mod kinds;
mod learners;
pub(crate) mod log;
mod model;
mod recipe;
mod replay;
mod round;
mod scorer;
mod self_play;
pub(crate) mod statistics;
mod teacher;
mod trainer;

pub use census::Fault;
pub(crate) use census::References;
pub use kinds::{Goal, LearnerKind, TeacherKind};
pub(crate) use learners::Weights;
pub use log::{Log, Metric, Point};
pub use model::Model;
pub(crate) use recipe::MAX_GAMES;
pub use recipe::{Recipe, RecipeError};
pub(crate) use replay::ReplayBuffer;
pub use round::TrainError;
pub(crate) use round::{MAX_WEIGHT, Progress};
pub use trainer::{Status, Trainer};
