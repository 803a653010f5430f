//! A trainer for a board of any size.

use std::time::Duration;

use anyhow::{Context, Result};
use dooz::gomoku;
use dooz::store::AnyModel;
use dooz::train::{Point, Recipe, Status, TrainError, Trainer};
use dooz::variant::Variant;

use super::Args;

pub(super) enum AnyTrainer {
    Small(Box<Trainer>),
    Large(Box<gomoku::Trainer>),
}

impl AnyTrainer {
    /// A trainer for each seed that is asked for.
    pub(super) fn start(args: &Args, board: Variant) -> Result<Vec<Self>> {
        let offsets = 0..u64::from(args.seeds);

        if board.small().is_some() {
            let recipe = args.recipe(String::new(), |layers| Recipe::from_toml_layers(layers))?;
            let trainer = |offset| {
                let mut recipe = recipe.clone();
                recipe.seed += offset;
                Ok(Self::Small(Trainer::new(recipe, args.limits())?.into()))
            };
            return offsets.map(trainer).collect();
        }

        let recipe = args.recipe(String::new(), |layers| {
            gomoku::Recipe::from_toml_layers(layers)
        })?;
        let trainer = |offset| {
            let mut recipe = recipe.clone();
            recipe.seed += offset;
            let limits = args.gomoku_limits(&recipe);
            Ok(Self::Large(gomoku::Trainer::new(recipe, limits)?.into()))
        };
        offsets.map(trainer).collect()
    }

    pub(super) fn resume(
        args: &Args,
        model: AnyModel,
        context: impl Fn() -> String,
    ) -> Result<Self> {
        // A count of games that is already played does not hold the run back.
        let played = model.games();
        let unplayed = |games: Option<u64>| games.filter(|&games| games > played);

        Ok(match model {
            AnyModel::Small(model) => {
                let mut saved = model.recipe().clone();
                saved.games = unplayed(saved.games);

                let recipe =
                    args.recipe(saved.to_toml(), |layers| Recipe::from_toml_layers(layers))?;
                Self::Small(
                    Trainer::resume(*model, recipe, args.limits())
                        .with_context(context)?
                        .into(),
                )
            }
            AnyModel::Large(model) => {
                let mut saved = model.recipe().clone();
                saved.games = unplayed(saved.games);

                let recipe = args.recipe(saved.to_toml(), |layers| {
                    gomoku::Recipe::from_toml_layers(layers)
                })?;
                let limits = args.gomoku_limits(&recipe);
                Self::Large(
                    gomoku::Trainer::resume(*model, recipe, limits)
                        .with_context(context)?
                        .into(),
                )
            }
        })
    }

    pub(super) fn step(&mut self) -> Result<Status, TrainError> {
        match self {
            Self::Small(trainer) => trainer.step(),
            Self::Large(trainer) => trainer.step(),
        }
    }

    /// A copy of the model as it is now.
    pub(super) fn model(&self) -> AnyModel {
        match self {
            Self::Small(trainer) => trainer.model().clone().into(),
            Self::Large(trainer) => trainer.model().clone().into(),
        }
    }

    /// The games so far, and what the last review measured.
    pub(super) fn standing(&self) -> (u64, Option<&Point>) {
        match self {
            Self::Small(trainer) => (trainer.model().games(), trainer.model().latest_point()),
            Self::Large(trainer) => (trainer.model().games(), trainer.model().latest_point()),
        }
    }

    /// The share of the run that is done after so much `time`, at the least.
    pub(super) fn share_done(&self, args: &Args, time: Duration) -> f64 {
        let of_games = |games: u64| self.standing().0 as f64 / games as f64;

        match self {
            Self::Small(trainer) => {
                let recipe = trainer.model().recipe();
                of_games(recipe.games.unwrap_or(recipe.max_games))
            }
            Self::Large(trainer) => {
                let recipe = trainer.model().recipe();
                let of_time = time.div_duration_f64(args.gomoku_limits(recipe).time());
                of_time.max(recipe.games.map_or(0.0, of_games))
            }
        }
    }
}
