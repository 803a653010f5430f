//! Format version 1: plain structs, apart from the working ones so that those stay free to change.
//!
//! The order and the types of these fields are the format. Never change them; add a version.

use serde::{Deserialize, Serialize};

use super::floats::{StoredAdam, checked_floats};
use super::log::StoredLog;
use crate::game::{Board, Cells, Position};
use crate::net::Example;
use crate::train::{AnyLearner, LearnerKind, Lessons, MAX_WEIGHT, Model, Progress, Recipe};

/// The keys that recipes have gained since. A file of this version means their defaults.
const LATER_KEYS: [&str; 4] = ["teacher", "detectors", "symmetry", "discount"];

/// The recipe as this version writes it, if it can.
pub(super) fn recipe_text(recipe: &Recipe) -> Option<String> {
    let is_known = |line: &&str| !LATER_KEYS.iter().any(|key| line.starts_with(key));
    let text: String = recipe
        .to_toml()
        .split_inclusive('\n')
        .filter(is_known)
        .collect();

    let has_learner = matches!(recipe.learner, LearnerKind::Perceptron | LearnerKind::Paths);
    (has_learner && Recipe::from_toml(&text).as_ref() == Ok(recipe)).then_some(text)
}

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    /// TOML with every key: it gives the board, the learner and its shape.
    recipe: String,
    games: u64,
    weights: Vec<f32>,
    /// A path memory's steps: the mover's marks, the other side's, and the score. The marks are
    /// those of the canonical position after the step.
    steps: Vec<(u64, u64, i32)>,
    log: StoredLog,
    /// What resuming needs. A compact model has none.
    progress: Option<StoredProgress>,
}

#[derive(Serialize, Deserialize)]
struct StoredProgress {
    /// Whether the learner has changed since its last review, and that review's result.
    is_review_due: bool,
    is_goal_met: bool,
    /// How many games the prover follows at a time.
    hunt_width: u64,
    adam: StoredAdam,
    /// The mover's marks, the other side's, the sound moves and the best moves.
    examples: Vec<[u64; 4]>,
    /// The places of the examples that were found wrong, the newest last.
    hard: Vec<u32>,
}

impl Stored {
    pub(super) fn new(model: &Model, recipe: String) -> Self {
        let (weights, mut steps) = match &model.learner {
            AnyLearner::Net(net) => (net.weights.to_vec(), Vec::new()),
            AnyLearner::Paths(memory) => {
                let steps = memory
                    .steps
                    .iter()
                    .map(|(&(own, other), &score)| (own, other, score));
                (Vec::new(), steps.collect())
            }
            AnyLearner::Q(_) => (Vec::new(), Vec::new()),
        };
        steps.sort_unstable();

        Self {
            recipe,
            games: model.games,
            weights,
            steps,
            log: StoredLog::new(&model.points),
            progress: model.progress.as_ref().map(StoredProgress::from),
        }
    }
}

impl From<&Progress> for StoredProgress {
    fn from(progress: &Progress) -> Self {
        let (examples, hard) = progress.lessons.parts();
        let bits = |example: &Example| {
            let (own, other) = example.position.sides();
            [own, other, example.sound, example.best].map(Cells::bits)
        };

        Self {
            is_review_due: progress.is_review_due,
            is_goal_met: progress.is_goal_met,
            hunt_width: progress.hunt_width as u64,
            adam: StoredAdam::from(&progress.adam),
            examples: examples.iter().map(bits).collect(),
            hard: hard.to_vec(),
        }
    }
}

impl Stored {
    /// Checks everything that the rest of the crate takes for granted. An error gives the cause.
    pub(super) fn into_model(self) -> Result<Model, String> {
        let recipe =
            Recipe::from_toml(&self.recipe).map_err(|error| format!("in its recipe, {error}"))?;
        let board = recipe.board();
        let mut learner = AnyLearner::new(&recipe).map_err(|error| error.to_string())?;
        let weight_count = self.weights.len();

        match &mut learner {
            AnyLearner::Net(net) if self.steps.is_empty() => {
                net.weights = checked_floats(self.weights, net.parameters(), MAX_WEIGHT)?;
            }
            AnyLearner::Paths(memory) if self.weights.is_empty() => {
                for (own, other, score) in self.steps {
                    position(board, own, other)?;
                    memory.steps.insert((own, other), score);
                }
            }
            AnyLearner::Q(_) if self.weights.is_empty() && self.steps.is_empty() => {}
            _ => return Err("it mixes two kinds of learner".into()),
        }

        let progress = self
            .progress
            .map(|progress| progress.into_progress(board, weight_count))
            .transpose()?;
        Ok(Model {
            recipe,
            learner,
            games: self.games,
            points: self.log.into_points(),
            progress,
        })
    }
}

impl StoredProgress {
    fn into_progress(self, board: Board, weight_count: usize) -> Result<Progress, String> {
        let adam = self.adam.into_adam(weight_count)?;

        let examples = self.examples.into_iter().map(|[own, other, sound, best]| {
            let position = position(board, own, other)?;
            let (sound, best) = (Cells::from_bits(sound), Cells::from_bits(best));

            if best.is_empty() || !best.is_subset(sound) || !sound.is_subset(position.legal_moves())
            {
                return Err("an example has an illegal move");
            }
            Ok(Example {
                position,
                sound,
                best,
            })
        });

        let lessons = Lessons::from_parts(examples.collect::<Result<_, _>>()?, self.hard);
        Ok(Progress {
            adam,
            lessons: lessons.ok_or("it refers to an example that it lacks")?,
            is_review_due: self.is_review_due,
            is_goal_met: self.is_goal_met,
            hunt_width: usize::try_from(self.hunt_width)
                .unwrap_or(usize::MAX)
                .max(2),
        })
    }
}

pub(super) fn position(board: Board, own: u64, other: u64) -> Result<Position, &'static str> {
    Position::from_class_key(board, (own, other)).ok_or("it holds an impossible position")
}
