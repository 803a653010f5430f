//! The training loop.

use std::time::Duration;

use super::review::Pupil;
use super::round::Round;
use super::school::{Examiner, School};
use super::{Fault, Goal, Metric, Model, Progress, Recipe, Status, TrainError, keys};
use crate::limits::{Deadline, Limits, Undecided};

/// A training run, taken a step at a time.
///
/// The time limit applies to each question to the teacher. Where the steps fall, and whether the
/// run is saved and resumed between them, makes no difference to the weights.
pub struct Trainer {
    model: Model,
    limits: Limits,
    /// Opened by the first step, since on a large board that takes a while.
    school: Option<School>,
    fault: Option<Fault>,
}

impl std::fmt::Debug for Trainer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Trainer")
            .field("games", &self.model.games)
            .finish_non_exhaustive()
    }
}

impl Trainer {
    /// A new run.
    ///
    /// # Errors
    /// If the recipe is not valid.
    pub fn new(recipe: Recipe, limits: Limits) -> Result<Self, TrainError> {
        Ok(Self::with_model(Model::untrained(recipe)?, limits))
    }

    /// Goes on from `model`. The recipe is the model's, perhaps with other `games` or `max_games`.
    ///
    /// # Errors
    /// If the model is compact, or the recipe differs in anything else.
    pub fn resume(mut model: Model, recipe: Recipe, limits: Limits) -> Result<Self, TrainError> {
        recipe.validate()?;

        let changed = keys::differences(&recipe, &model.recipe);
        TrainError::check_resuming(model.can_resume(), changed, recipe.games, model.games)?;

        model.recipe = recipe;
        Ok(Self::with_model(model, limits))
    }

    fn with_model(model: Model, limits: Limits) -> Self {
        Self {
            model,
            limits,
            school: None,
            fault: None,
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

    /// A position that the last review found wrong.
    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }

    /// Whether the model, as it is now, has met its goal.
    pub fn is_goal_met(&self) -> bool {
        self.model.is_goal_met()
    }

    /// Where the run stands.
    pub fn status(&self) -> Status {
        let recipe = &self.model.recipe;
        let is_warm = self.model.games >= recipe.min_games;

        if self.model.is_review_due() {
            Status::Learning
        } else if recipe.games.is_none() && self.is_goal_met() && is_warm {
            Status::GoalMet
        } else if self.model.games < recipe.games.unwrap_or(recipe.max_games) {
            Status::Learning
        } else if recipe.games.is_some() || recipe.goal == Goal::Practice {
            Status::Finished
        } else {
            Status::GaveUp
        }
    }

    /// Takes steps until the run ends.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn run(&mut self) -> Result<Status, TrainError> {
        while self.step()? == Status::Learning {}
        Ok(self.status())
    }

    /// Plays a round and reviews it, which adds a point to the log. The first step only reviews.
    ///
    /// # Errors
    /// If a limit is reached, a stop is requested, or the weights diverge.
    pub fn step(&mut self) -> Result<Status, TrainError> {
        if self.status() != Status::Learning {
            return Ok(self.status());
        }
        self.limits.start().check()?;

        // The time limit is for the teacher's questions. Only a stop ends other work.
        let deadline = self.limits.clone().with_time(Duration::MAX).start();

        let school = match &self.school {
            Some(school) => school,
            None => self
                .school
                .insert(School::new(&self.model.recipe, &self.limits)?),
        };

        if !self.model.is_review_due() {
            play_round(&mut self.model, school, &deadline)?;
        }
        if self.model.is_review_due() {
            self.fault = review(&mut self.model, school, &self.limits, &deadline)?;
        }
        Ok(self.status())
    }
}

fn progress_of(progress: &mut Option<Progress>) -> &mut Progress {
    progress
        .as_mut()
        .expect("a trainer's model is never compact")
}

fn play_round(model: &mut Model, school: &School, deadline: &Deadline) -> Result<(), TrainError> {
    let learner = model.learner.get_mut();
    let mut round = Round {
        recipe: &model.recipe,
        school,
        progress: progress_of(&mut model.progress),
        numbers: model.recipe.round_of(model.games),
        played: &mut model.games,
        deadline,
    };
    learner.play_round(&mut round)?;

    *round.played = round.end();
    round.progress.is_review_due = round.is_whole() || !learner.waits_for_whole_rounds();
    Ok(())
}

fn review(
    model: &mut Model,
    school: &School,
    limits: &Limits,
    deadline: &Deadline,
) -> Result<Option<Fault>, Undecided> {
    let (learner, progress) = (model.learner.get(), progress_of(&mut model.progress));
    let pupil = Pupil {
        learner,
        recipe: &model.recipe,
        progress,
        games: model.games,
    };
    let mut review = match &school.examiner {
        Examiner::Small(census) => pupil.review_by_census(census, deadline)?,
        Examiner::Large(teacher, held_out) => pupil.review_by_proof(teacher, held_out, limits)?,
    };

    if !model.recipe.heeds_reviews() {
        review.hard_examples.clear();
    }
    let examples = learner.revise(review.hard_examples, &mut progress.lessons);
    if model.recipe.keeps_examples() {
        review.point.set(Metric::Examples, examples as f64);
    }
    review.point.append_to(&mut model.points);

    progress.hunt_width = review.width;
    progress.is_goal_met = review.is_goal_met;
    progress.is_review_due = false;
    Ok(review.fault)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::AnyLearner;

    /// What a recipe learns. A lying oracle calls the wrong moves right, and the right ones wrong.
    fn learned(recipe: &str, does_oracle_lie: bool) -> AnyLearner {
        let recipe = Recipe::from_toml_layers([recipe, "games = 3000"]).unwrap();
        let mut school = School::new(&recipe, &Limits::default()).unwrap();

        let Examiner::Small(census) = &mut school.examiner else {
            panic!("3×3 has a census");
        };
        for example in census.examples.iter_mut().filter(|_| does_oracle_lie) {
            let wrong = example.position.legal_moves() - example.best;
            *example = crate::net::Example::new(example.position, wrong).unwrap_or(*example);
        }

        let mut trainer = Trainer::new(recipe, Limits::default()).unwrap();
        trainer.school = Some(school);
        trainer.run().unwrap();
        trainer.model.learner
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
