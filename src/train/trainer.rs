//! The training loop.

use super::school::School;
use super::{
    Fault, Goal, Learner, Metric, Model, Recipe, RecipeError, Study, descent, keys, self_play,
};
use crate::limits::{Limits, Undecided};

/// A run whose weights pass this has diverged.
pub(crate) const MAX_WEIGHT: f32 = 1e6;

/// Where a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is more to do.
    Learning,
    /// The goal is met.
    GoalMet,
    /// The games that were asked for are played.
    Finished,
    /// The recipe's `max_games` are played, and the goal is not met.
    GaveUp,
}

/// Why training cannot start or go on. The model stays as it was after the last whole step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// The recipe is not valid.
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    /// The model was saved without what resuming needs.
    #[error("it is a compact model, without what resuming needs; train again from its recipe")]
    Compact,
    /// A resumed run was given another value for these keys.
    #[error("a resumed run may change only games and max_games, not {0}")]
    RecipeChanged(String),
    /// The model has played more games than were asked for in all.
    #[error("it has played {0} games already; games counts from the start of the run")]
    AlreadyPlayed(u64),
    /// The weights grew out of bounds.
    #[error("the weights grew out of bounds; lower learning_rate")]
    Diverged,
    /// The teacher or the prover reached a limit, or the run was stopped.
    #[error(transparent)]
    Undecided(#[from] Undecided),
}

impl TrainError {
    /// Whether a model that has `played` so many games can go on, up to `games` in all, by a recipe
    /// in which these keys have `changed`.
    pub(crate) fn check_resuming(
        can_resume: bool,
        mut changed: Vec<String>,
        games: Option<u64>,
        played: u64,
    ) -> Result<(), Self> {
        changed.retain(|key| key != "games" && key != "max_games");

        if !can_resume {
            Err(Self::Compact)
        } else if !changed.is_empty() {
            Err(Self::RecipeChanged(changed.join(" and ")))
        } else if games.is_some_and(|games| games < played) {
            Err(Self::AlreadyPlayed(played))
        } else {
            Ok(())
        }
    }
}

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
        Ok(Self {
            model: Model::untrained(recipe)?,
            limits,
            school: None,
            fault: None,
        })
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
        Ok(Self {
            model,
            limits,
            school: None,
            fault: None,
        })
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
        self.study().is_goal_met && !self.study().is_review_due
    }

    /// Where the run stands.
    pub fn status(&self) -> Status {
        let recipe = &self.model.recipe;
        let is_warm = self.model.games >= recipe.min_games;

        if self.study().is_review_due {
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

        let school = match &self.school {
            Some(school) => school,
            None => self
                .school
                .insert(School::new(&self.model.recipe, &self.limits)?),
        };

        if !study_of(&mut self.model.study).is_review_due {
            play_round(&mut self.model, school, &self.limits)?;
        }
        if study_of(&mut self.model.study).is_review_due {
            self.fault = review(&mut self.model, school, &self.limits)?;
        }
        Ok(self.status())
    }

    fn study(&self) -> &Study {
        self.model
            .study
            .as_ref()
            .expect("a trainer's model is never compact")
    }
}

fn study_of(study: &mut Option<Study>) -> &mut Study {
    study.as_mut().expect("a trainer's model is never compact")
}

/// Plays to the end of the round, or of the run if that comes first.
fn play_round(model: &mut Model, school: &School, limits: &Limits) -> Result<(), TrainError> {
    let Model {
        recipe,
        learner,
        games,
        study,
        ..
    } = model;
    let study = study_of(study);
    let round = recipe.round_of(*games);
    let end = round.1.min(recipe.games.unwrap_or(recipe.max_games));

    if let Learner::Net(net) = &*learner {
        // If the study below is stopped, these games are played again and add nothing new.
        for example in school.play_and_label(recipe, *games..end, learner, &study.lessons)? {
            study.lessons.add(example);
        }

        // A round that is cut short is studied when a resumed run completes it.
        if end == round.1 {
            let (net, adam) = descent::study(recipe, round, net, study, limits.stop())?;

            let is_bounded = net.weights.iter().all(|weight| weight.abs() <= MAX_WEIGHT);
            if !is_bounded || !adam.is_finite() {
                return Err(TrainError::Diverged);
            }
            (*learner, study.adam, study.is_review_due) = (Learner::Net(net), adam, true);
        }
        *games = end;
    }

    // A path memory learns from each game before it plays the next.
    while *games < end {
        let teacher = |position: &_| school.teachers_moves(position);
        let played = self_play::play(recipe, *games..*games + 1, learner, teacher)?;

        if let Learner::Paths(memory) = learner {
            played[0].store_in(memory);
        }
        *games += 1;
        study.is_review_due = true;
    }
    Ok(())
}

fn review(model: &mut Model, school: &School, limits: &Limits) -> Result<Option<Fault>, Undecided> {
    let study = study_of(&mut model.study);
    let mut review = school.review(&model.recipe, &model.learner, study, model.games, limits)?;

    let examples = match &model.learner {
        Learner::Net(_) => {
            for example in review.hard_examples {
                study.lessons.add_hard(example);
            }
            study.lessons.len()
        }
        Learner::Paths(memory) => memory.steps.len(),
    };
    review.point.set(Metric::Examples, examples as f64);

    study.hunt_width = review.width;
    study.is_goal_met = review.is_goal_met;
    study.is_review_due = false;

    review.point.append_to(&mut model.points);
    Ok(review.fault)
}
