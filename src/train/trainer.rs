//! The training loop.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::context::Context;
use super::round::{Learner, Round};
use super::{Fault, Goal, Model, Recipe, TrainError};
use crate::limits::{Limits, Undecided};

/// In five in a row, the share of the time that is kept for the last evaluation.
const LAST_EVALUATION_SHARE: f64 = 0.015;

/// That may run over the time by this share of it, or by a second if the run is that long.
const OVERTIME_SHARE: f64 = 0.05;
const OVERTIME: Duration = Duration::from_secs(1);

/// Where a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There is more to do.
    Learning,
    /// The goal is met.
    GoalMet,
    /// The games that were asked for are played. Five in a row also ends so when its time is up.
    Finished,
    /// The recipe's `max_games` are played, and the goal is not met.
    GaveUp,
    /// The run's time was up before any of that.
    OutOfTime,
}

/// A training run, taken a step at a time.
///
/// The time of its limits is for each question to the teacher. Where the steps fall, how many
/// threads there are, and whether the run is saved and resumed, makes no difference to the weights.
pub struct Trainer {
    model: Model,
    limits: Limits,
    /// The time for the whole run, from its first step.
    pub(crate) time: Duration,
    started: Option<Instant>,
    has_time_to_play: bool,
    has_time_to_evaluate: bool,
    context: OnceLock<Context>,
    /// A position that the last evaluation found wrong.
    pub fault: Option<Fault>,
    /// How much of the run so far went into evaluations.
    pub(crate) evaluation_time: Duration,
}

impl Trainer {
    /// A new run. Five in a row has no goal, so without `games` it takes ten minutes.
    pub fn new(recipe: Recipe, limits: Limits) -> Result<Self, TrainError> {
        recipe.validate()?;
        Ok(Self::with_model(Model::untrained(recipe)?, limits))
    }

    /// Goes on from `model`. The recipe is the model's, perhaps with other `games` or `max_games`.
    /// It refuses a compact model, and a recipe that differs in anything else.
    pub fn resume(model: Model, recipe: Recipe, limits: Limits) -> Result<Self, TrainError> {
        recipe.validate()?;

        let (mut keys, earlier) = (recipe.keys(), model.recipe.keys());
        keys.retain(|key, it| earlier.get(key) != Some(it) && key != "games" && key != "max_games");
        keys.sort_keys();
        let changed = Vec::from_iter(keys.keys().cloned());

        if !model.can_resume() {
            Err(TrainError::Compact)
        } else if !changed.is_empty() {
            Err(TrainError::RecipeChanged(changed.join(" and ")))
        } else if recipe.games.is_some_and(|games| games < model.games) {
            Err(TrainError::AlreadyPlayed(model.games))
        } else {
            Ok(Self::with_model(Model { recipe, ..model }, limits))
        }
    }

    fn with_model(model: Model, limits: Limits) -> Self {
        let time = (model.recipe.usual_time()).filter(|_| model.recipe.is_for_engine());

        Self {
            model,
            limits,
            time: time.unwrap_or(Duration::MAX),
            started: None,
            has_time_to_play: true,
            has_time_to_evaluate: true,
            context: OnceLock::new(),
            fault: None,
            evaluation_time: Duration::ZERO,
        }
    }

    /// The model as it is now.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Ends the run, and gives its model.
    pub fn into_model(self) -> Model {
        self.model
    }

    /// Where the run stands.
    pub fn status(&self) -> Status {
        let (model, recipe) = (&self.model, &self.model.recipe);
        let is_due = self.is_evaluation_due();

        if recipe.games.is_none() && model.is_goal_met() && model.games >= recipe.min_games {
            Status::GoalMet
        } else if self.has_time_to_evaluate && (is_due || self.has_games_to_play()) {
            Status::Learning
        } else if !self.has_time_to_play && !recipe.is_for_engine() {
            Status::OutOfTime
        } else if recipe.games.is_some() || recipe.goal == Goal::Practice {
            Status::Finished
        } else {
            Status::GaveUp
        }
    }

    pub(crate) fn share_done(&self) -> f64 {
        let of_games = self.model.games as f64 / self.model.recipe.last_game() as f64;
        of_games.max(self.elapsed().div_duration_f64(self.time))
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.map_or(Duration::ZERO, |it| it.elapsed())
    }

    /// Takes steps until the run ends.
    pub fn run(&mut self) -> Result<Status, TrainError> {
        while self.step()? == Status::Learning {}
        Ok(self.status())
    }

    /// Plays a round, and then evaluates the model if that is due, which adds a point to the log.
    /// The first step only evaluates. It fails at a limit, on a stop, or if the weights diverge.
    pub fn step(&mut self) -> Result<Status, TrainError> {
        if self.status() != Status::Learning {
            return Ok(self.status());
        }
        self.started.get_or_insert_with(Instant::now);
        let (for_rounds, for_evaluations) = self.times();

        if !self.is_evaluation_due() {
            let played = self.within(for_rounds, |learner, round| learner.play_round(round))?;
            self.has_time_to_play = played.is_some();
        }
        if self.is_evaluation_due() {
            self.evaluate(for_evaluations)?;
        }
        Ok(self.status())
    }

    fn evaluate(&mut self, time: Duration) -> Result<(), TrainError> {
        let started = Instant::now();
        let evaluated = self.within(time, |learner, round| {
            let found = learner.evaluate(round)?;
            round.progress.is_evaluation_due = false;
            Ok(found)
        });
        self.evaluation_time += started.elapsed();

        match evaluated? {
            Some((point, fault)) => {
                point.append_to(&mut self.model.points);
                self.fault = fault;
            }
            None => (self.has_time_to_play, self.has_time_to_evaluate) = (false, false),
        }
        Ok(())
    }

    fn has_games_to_play(&self) -> bool {
        self.has_time_to_play && self.model.games < self.model.recipe.last_game()
    }

    fn is_evaluation_due(&self) -> bool {
        let model = &self.model;
        let last = model.latest_point().map_or(0, |point| point.games);

        // The engine is evaluated by matches, which are too dear to follow every round.
        let has_grown = model.games >= last + (last / 4).max(100);
        let is_ending = model.games > last && !self.has_games_to_play();
        model.is_evaluation_due() || (model.recipe.is_for_engine() && (has_grown || is_ending))
    }

    /// How long after the start the rounds must end, and the evaluations.
    fn times(&self) -> (Duration, Duration) {
        let time = self.time;
        if !self.model.recipe.is_for_engine() {
            return (time, time);
        }

        let overtime = time.mul_f64(OVERTIME_SHARE).max(OVERTIME.min(time));
        let for_rounds = time - time.mul_f64(LAST_EVALUATION_SHARE);
        (for_rounds, time.saturating_add(overtime))
    }

    /// Lets the learner work until `time` after the start. `None` if that was not enough.
    fn within<T>(
        &mut self,
        time: Duration,
        work: impl FnOnce(&mut dyn Learner, &mut Round) -> Result<T, TrainError>,
    ) -> Result<Option<T>, TrainError> {
        let left = time.saturating_sub(self.elapsed());
        let stop = self.limits.stop().after(left);
        let limits = self.limits.clone().with_stop(stop.clone());

        let model = &mut self.model;
        let mut round = Round {
            evaluated: model.latest_point().map_or(0, |point| point.games),
            numbers: model.recipe.round_of(model.games),
            recipe: &model.recipe,
            progress: model.progress.as_mut().expect("the model is not compact"),
            played: &mut model.games,
            context: &self.context,
            limits: &limits,
            deadline: limits.clone().with_time(Duration::MAX).start(),
        };

        let checked = round.deadline.check().map_err(TrainError::from);
        match checked.and_then(|()| work(model.weights.learner(), &mut round)) {
            Err(TrainError::Undecided(_)) if self.limits.stop().is_requested() => {
                Err(Undecided::Stopped.into())
            }
            Err(TrainError::Undecided(_)) if stop.is_requested() => Ok(None),
            result => result.map(Some),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::Weights;
    use crate::train::context::Evaluator;

    /// What a recipe learns. A lying oracle calls the wrong moves right, and the right ones wrong.
    fn learned(recipe: &str, does_oracle_lie: bool) -> Weights {
        let recipe = Recipe::from_toml_layers([recipe, "games = 3000"]).unwrap();
        let mut context = Context::new(&recipe, &Limits::default()).unwrap();

        let Evaluator::Census(census) = &mut context.evaluator else {
            panic!("3×3 has a census");
        };
        for example in census.examples.iter_mut().filter(|_| does_oracle_lie) {
            let wrong = example.position.legal_moves() - example.best;
            *example = crate::net::Example::new(example.position, wrong).unwrap_or(*example);
        }

        let mut trainer = Trainer::new(recipe, Limits::default()).unwrap();
        trainer.context = context.into();
        trainer.run().unwrap();
        trainer.model.weights
    }

    #[test]
    fn no_label_comes_from_the_oracle_unless_it_is_the_teacher() {
        for (recipe, is_misled) in [
            ("teacher = 'none'", false),
            ("teacher = 'alphabeta:2'", false),
            ("teacher = 'mcts:20'", false),
            ("learner = 'q'", false),
            ("learner = 'paths'\nteacher = 'none'", false),
            ("teacher = 'minimax'", true),
            ("learner = 'classic'", true),
            ("learner = 'paths'", true),
        ] {
            let differs = learned(recipe, true) != learned(recipe, false);
            assert_eq!(differs, is_misled, "{recipe}");
        }
    }
}
