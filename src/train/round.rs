//! A round of training: what a learner must do, and what it is given.

use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::context::{Context, Evaluator};
use super::replay::key;
use super::scorer::Scorer;
use super::self_play::{self, Game};
use super::{Fault, Point, Recipe, RecipeError, ReplayBuffer, engine_play};
use crate::game::Position;
use crate::game::random::{self, Generator};
use crate::gomoku;
use crate::limits::{Deadline, Limits, Undecided};
use crate::net::{Adam, Example, Net, mean_gradient};

/// A run whose weights pass this has diverged.
pub(crate) const MAX_WEIGHT: f32 = 1e6;

/// Full steps would soon undo a goal that was only just met.
const SHARE_ONCE_GOAL_IS_MET: f64 = 0.1;

/// With a census, the games that are played side by side between two looks for a stop.
const BATCH: usize = 256;

/// The games that the first hunt follows at a time.
const FIRST_HUNT_WIDTH: usize = 16;

/// All that the trainer knows of a way of learning.
pub(super) trait Learner {
    /// Plays the round's games, and learns from them.
    ///
    /// After an error it must be as it was before the games that the round has not counted.
    fn play_round(&mut self, round: &mut Round) -> Result<(), TrainError>;

    /// Measures itself for the log. Where it misses its goal, it also gives a position that shows it.
    fn evaluate(&self, round: &mut Round) -> Result<(Point, Option<Fault>), Undecided>;
}

/// Why training cannot start or go on. The model stays as it was after the last whole round.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum TrainError {
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    #[error("it is a compact model, without what resuming needs; train again from its recipe")]
    Compact,
    #[error("a resumed run may change only games and max_games, not {0}")]
    RecipeChanged(String),
    #[error("it has played {0} games already; games counts from the start of the run")]
    AlreadyPlayed(u64),
    #[error("the weights grew out of bounds; lower learning_rate")]
    Diverged,
    #[error(transparent)]
    Undecided(#[from] Undecided),
}

/// What resuming needs besides the weights. A learner leaves empty what it has no use for.
///
/// Random numbers come from the seed and the game's number, so there is no generator to save.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Progress {
    pub(crate) adam: Adam,
    pub(crate) replay: ReplayBuffer,
    pub(crate) is_evaluation_due: bool,
    pub(crate) is_goal_met: bool,
    pub(crate) hunt_width: usize,
    /// In five in a row: the weights as the last step left them. The net is their running mean.
    pub(crate) latest_weights: Vec<f32>,
    /// In five in a row: the replay buffer, which holds whole games, the oldest first.
    pub(crate) games: Vec<engine_play::Game>,
    /// In five in a row: the net as it was early in the run, which evaluations play against.
    pub(crate) early: Option<gomoku::Net>,
}

impl Progress {
    pub(crate) fn new(adam: Adam) -> Self {
        Self {
            adam,
            replay: ReplayBuffer::default(),
            is_evaluation_due: true,
            is_goal_met: false,
            hunt_width: FIRST_HUNT_WIDTH,
            latest_weights: Vec::new(),
            games: Vec::new(),
            early: None,
        }
    }
}

pub(super) struct Round<'a> {
    pub(super) recipe: &'a Recipe,
    pub(super) progress: &'a mut Progress,
    /// The games that the run has played. Those of this round may be among them.
    pub(super) played: &'a mut u64,
    /// The games that it had played at its last evaluation.
    pub(super) evaluated: u64,
    /// The numbers of the whole round's games.
    pub(super) numbers: Range<u64>,
    pub(super) context: &'a OnceLock<Context>,
    /// For each question to the teacher.
    pub(super) limits: &'a Limits,
    /// Long work looks at this often, so that a stop is obeyed at once.
    pub(super) deadline: Deadline,
}

/// Copies of a net and its optimiser while they change, so that a stop leaves the run as it was.
pub(super) struct Descent {
    pub(super) net: Net,
    pub(super) adam: Adam,
    pub(super) rng: Generator,
    /// The share of the round's steps that are behind it.
    pub(super) done: f32,
}

pub(super) type Step<'a> = &'a dyn Fn(&mut Descent, &Round) -> Result<(), Undecided>;

impl<'a> Round<'a> {
    /// It is made when first needed, since on a large board that takes a while.
    pub(super) fn context(&self) -> Result<&'a Context, Undecided> {
        if let Some(context) = self.context.get() {
            return Ok(context);
        }
        let context = Context::new(self.recipe, self.limits)?;
        Ok(self.context.get_or_init(|| context))
    }

    /// The games played at the end of the round, or of the run if that comes first.
    pub(super) fn end(&self) -> u64 {
        self.numbers.end.min(self.recipe.last_game())
    }

    pub(super) fn is_whole(&self) -> bool {
        self.end() == self.numbers.end
    }

    pub(super) fn step_size(&self) -> f32 {
        let mut size = self.recipe.learning_rate;

        if self.recipe.slow_down != 0 {
            size /= 1.0 + self.numbers.start as f64 / self.recipe.slow_down as f64;
        }
        if self.progress.is_goal_met && self.recipe.heeds_evaluations() {
            size *= SHARE_ONCE_GOAL_IS_MET;
        }
        size as f32
    }

    pub(super) fn rng(&self) -> Generator {
        random::generator(!self.recipe.seed, self.numbers.start)
    }

    /// The mean gradient of a batch. It is cut into pieces of a fixed size, and their gradients are
    /// added in order. So the sum is the same on any number of threads.
    pub(super) fn gradient(
        &self,
        piece: usize,
        of_piece: &(dyn Fn(Range<usize>) -> Vec<f32> + Sync),
    ) -> Result<Vec<f32>, Undecided> {
        let size = self.recipe.batch_size;
        let pieces = (0..size.div_ceil(piece)).into_par_iter().map(|number| {
            let places = number * piece..size.min((number + 1) * piece);
            self.deadline.check().map(|()| of_piece(places))
        });
        Ok(mean_gradient(pieces.collect::<Result<_, _>>()?, size))
    }

    /// Plays the games with these numbers.
    pub(super) fn play(
        &self,
        numbers: Range<u64>,
        learner: &dyn Scorer,
    ) -> Result<Vec<Game>, Undecided> {
        self.deadline.check()?;

        let context = self.context()?;
        let teachers_moves = |position: &Position| match context.evaluator {
            Evaluator::Census(_) => Ok(context.label(position)?.sound),
            Evaluator::HeldOut(..) => Ok(context.label(position)?.best),
        };
        self_play::play(self.recipe, numbers, learner, &teachers_moves)
    }

    /// Plays the rest of the games, and labels the positions in them that are new, in their order.
    fn play_and_label(&self, net: &Net) -> Result<Vec<Example>, Undecided> {
        let (context, numbers) = (self.context()?, *self.played..self.end());
        let is_new = |key| match &context.evaluator {
            Evaluator::HeldOut(_, held_out) if held_out.keys.contains(&key) => false,
            _ => !self.progress.replay.contains(key),
        };
        let play = |numbers| -> Result<Vec<Example>, Undecided> {
            (self.play(numbers, net)?.iter().flat_map(|game| &game.path))
                .filter(|position| !position.is_over() && is_new(key(position)))
                .map(|position| context.label(position))
                .collect()
        };

        let examples: Result<Vec<_>, _> = match context.evaluator {
            // A whole round takes less time than waking a thread.
            Evaluator::Census(_) => (numbers.clone().step_by(BATCH))
                .map(|first| play(first..numbers.end.min(first + BATCH as u64)))
                .collect(),
            Evaluator::HeldOut(..) => (numbers.into_par_iter())
                .map(|number| play(number..number + 1))
                .collect(),
        };
        Ok(examples?.concat())
    }

    /// Plays the games, adds the teacher's labels to the replay buffer, and optimises the net.
    /// A round that is cut short is optimised when a resumed run completes it.
    pub(super) fn teach(&mut self, net: &mut Net, step: Step) -> Result<(), TrainError> {
        let examples = self.play_and_label(net)?;
        let additions = self.progress.replay.add_all(examples);

        if !self.is_whole() || self.progress.replay.examples.is_empty() {
            return Ok(());
        }
        let optimised = self.optimise(net, step);

        // After a stop the games are played again, and must find the buffer as it was.
        if let Err(TrainError::Undecided(_)) = optimised {
            self.progress.replay.take_back(additions);
        }
        optimised
    }

    /// Takes the round's steps. A short round gets its share of them.
    pub(super) fn optimise(&mut self, net: &mut Net, step: Step) -> Result<(), TrainError> {
        let games = self.numbers.end - self.numbers.start;
        let steps = (self.recipe.steps_per_round * games).div_ceil(self.recipe.games_per_round);
        let mut descent = Descent {
            net: net.clone(),
            adam: self.progress.adam.clone(),
            rng: self.rng(),
            done: 0.0,
        };

        for taken in 0..steps {
            self.deadline.check()?;
            descent.done = taken as f32 / steps as f32;
            step(&mut descent, self)?;
        }

        check_bounds(&descent.net.weights, &descent.adam)?;
        (*net, self.progress.adam) = (descent.net, descent.adam);
        Ok(())
    }
}

pub(super) fn check_bounds(weights: &[f32], adam: &Adam) -> Result<(), TrainError> {
    let is_sane = weights.iter().all(|weight| weight.abs() <= MAX_WEIGHT)
        && (adam.mean.iter().chain(&adam.square)).all(|mean| mean.is_finite());
    is_sane.then_some(()).ok_or(TrainError::Diverged)
}
