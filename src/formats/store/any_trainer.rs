//! A recipe and a trainer of either kind, for making an [`AnyModel`].

use std::time::{Duration, Instant};

use super::AnyModel;
use crate::game::Variant;
use crate::gomoku;
use crate::limits::Limits;
use crate::train::{LearnerKind, Point, Recipe, RecipeError, Status, TrainError, Trainer, keys};

/// How long a run on a small board may try for its goal.
const DEFAULT_TIME: Duration = Duration::from_secs(30 * 60);

/// A recipe for a board of any size.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyRecipe {
    /// For one board of up to 8×8.
    Small(Recipe),
    /// For five in a row.
    Large(gomoku::Recipe),
}

impl AnyRecipe {
    /// The most that a recipe's file may take.
    pub const MAX_BYTES: u64 = 64 * 1024;

    /// Reads several TOML texts as one recipe, of the kind that its board calls for.
    ///
    /// # Errors
    /// If the TOML is broken, a key is unknown, or a value is out of range.
    pub fn from_toml_layers(texts: &[&str]) -> Result<Self, RecipeError> {
        let texts = || texts.iter().copied();

        match keys::variant_of_recipe(texts())?.small() {
            Some(_) => Recipe::from_toml_layers(texts()).map(Self::Small),
            None => gomoku::Recipe::from_toml_layers(texts()).map(Self::Large),
        }
    }

    /// The recipe for going on from `model`: its own, under the layers of `changes`.
    /// A count of games that is already played does not hold the run back.
    ///
    /// # Errors
    /// As for [`from_toml_layers`](Self::from_toml_layers).
    pub fn for_resuming(model: &AnyModel, changes: &[&str]) -> Result<Self, RecipeError> {
        let is_played = |games: &mut u64| *games <= model.games();

        match model {
            AnyModel::Small(model) => {
                let mut own = model.recipe().clone();
                own.games.take_if(is_played);
                Recipe::from_toml_layers([&[&*own.to_toml()], changes].concat()).map(Self::Small)
            }
            AnyModel::Large(model) => {
                let mut own = model.recipe().clone();
                own.games.take_if(is_played);
                gomoku::Recipe::from_toml_layers([&[&*own.to_toml()], changes].concat())
                    .map(Self::Large)
            }
        }
    }

    /// The same with a seed that is higher by `offset`.
    ///
    /// # Errors
    /// If that is out of range.
    pub fn with_later_seed(&self, offset: u64) -> Result<Self, RecipeError> {
        let mut recipe = self.clone();
        let (Self::Small(Recipe { seed, .. }) | Self::Large(gomoku::Recipe { seed, .. })) =
            &mut recipe;

        *seed = seed.saturating_add(offset);
        keys::within("seed", *seed, 0..=i64::MAX as u64)?;
        Ok(recipe)
    }

    /// The game to learn, and what learns it.
    pub fn subject(&self) -> (Variant, LearnerKind) {
        match self {
            Self::Small(recipe) => (recipe.board().into(), recipe.learner),
            Self::Large(recipe) => (recipe.board().into(), LearnerKind::Perceptron),
        }
    }

    /// How long a run may take unless it is told otherwise. An exact count of games has no limit.
    pub fn default_time(&self) -> Option<Duration> {
        match self {
            Self::Small(recipe) => recipe.games.is_none().then_some(DEFAULT_TIME),
            Self::Large(recipe) => {
                (recipe.games.is_none()).then_some(gomoku::Trainer::DEFAULT_TIME)
            }
        }
    }
}

/// A training run on a board of any size.
#[derive(Debug)]
pub enum AnyTrainer {
    /// The time of its limits is for each question to the teacher.
    Small(Box<Trainer>),
    /// The time of its limits is for the whole run.
    Large(Box<gomoku::Trainer>),
}

impl AnyTrainer {
    /// The memory that the teacher and the prover should get.
    pub const USUAL_MEGABYTES: usize = 3000;

    /// A new run.
    ///
    /// # Errors
    /// If the recipe is not valid.
    pub fn new(recipe: AnyRecipe, limits: Limits) -> Result<Self, TrainError> {
        Ok(match recipe {
            AnyRecipe::Small(recipe) => Self::Small(Trainer::new(recipe, limits)?.into()),
            AnyRecipe::Large(recipe) => Self::Large(gomoku::Trainer::new(recipe, limits)?.into()),
        })
    }

    /// Goes on from `model`, by a recipe from [`AnyRecipe::for_resuming`].
    ///
    /// # Errors
    /// If the model is compact, or the recipe changes more than the number of games.
    pub fn resume(model: AnyModel, recipe: AnyRecipe, limits: Limits) -> Result<Self, TrainError> {
        Ok(match (model, recipe) {
            (AnyModel::Small(model), AnyRecipe::Small(recipe)) => {
                Self::Small(Trainer::resume(*model, recipe, limits)?.into())
            }
            (AnyModel::Large(model), AnyRecipe::Large(recipe)) => {
                Self::Large(gomoku::Trainer::resume(*model, recipe, limits)?.into())
            }
            _ => return Err(TrainError::RecipeChanged("size".into())),
        })
    }

    /// Plays a round, or reviews one.
    ///
    /// # Errors
    /// If a limit is reached, a stop is requested, or the weights diverge.
    pub fn step(&mut self) -> Result<Status, TrainError> {
        match self {
            Self::Small(trainer) => trainer.step(),
            Self::Large(trainer) => trainer.step(),
        }
    }

    /// Trains to the end. A run on a small board that is still learning after `time` says so.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn run_for(&mut self, time: Duration) -> Result<Status, TrainError> {
        let started = Instant::now();
        let keeps_own_time = matches!(self, Self::Large(_));

        loop {
            match self.step()? {
                Status::Learning if keeps_own_time || started.elapsed() < time => {}
                status => return Ok(status),
            }
        }
    }

    /// A copy of the model as it is now.
    pub fn model(&self) -> AnyModel {
        match self {
            Self::Small(trainer) => trainer.model().clone().into(),
            Self::Large(trainer) => trainer.model().clone().into(),
        }
    }

    /// The games so far, and what the last review measured.
    pub fn standing(&self) -> (u64, Option<&Point>) {
        match self {
            Self::Small(trainer) => (trainer.model().games(), trainer.model().latest_point()),
            Self::Large(trainer) => (trainer.model().games(), trainer.model().latest_point()),
        }
    }
}
