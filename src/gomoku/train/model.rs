//! A net with its recipe and its history: what a model file holds.

use super::Recipe;
use super::descent::Descent;
use super::self_play::Game;
use crate::game::Variant;
use crate::gomoku::net::Net;
use crate::train::{Log, Point};

/// A net for five in a row, trained or not.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(crate) recipe: Recipe,
    pub(crate) net: Net,
    pub(crate) games: u64,
    /// One point for each review.
    pub(crate) points: Vec<Point>,
    /// `None` in a compact model.
    pub(crate) progress: Option<Progress>,
}

/// What resuming needs besides the net. Random numbers come from the seed and the game's number.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Progress {
    pub(crate) descent: Descent,
    /// The newest games, the oldest first.
    pub(crate) games: Vec<Game>,
    /// The net as it was early in the run, which the reviews play against.
    pub(crate) early: Option<Net>,
}

impl Model {
    pub(super) fn untrained(recipe: Recipe) -> Self {
        let net = Net::untrained(recipe.seed);

        Self {
            progress: Some(Progress {
                descent: Descent::new(&net),
                games: Vec::new(),
                early: None,
            }),
            recipe,
            net,
            games: 0,
            points: Vec::new(),
        }
    }

    /// The board that it was trained on. It plays on any other too.
    pub fn board(&self) -> Variant {
        self.recipe.board()
    }

    /// The recipe that it was trained by.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The games that it was trained on.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The network.
    pub fn net(&self) -> &Net {
        &self.net
    }

    /// What was measured at the last review.
    pub fn latest_point(&self) -> Option<&Point> {
        self.points.last()
    }

    /// The record of its training.
    pub fn log(&self) -> Log {
        Log::new(self.board().into(), self.recipe.seed, self.points.clone())
    }

    /// A copy without what resuming needs. It plays the same, and is far smaller.
    #[must_use]
    pub fn compact(&self) -> Self {
        Self {
            recipe: self.recipe.clone(),
            net: self.net.clone(),
            games: self.games,
            points: self.points.clone(),
            progress: None,
        }
    }

    /// Whether training can go on from it.
    pub fn can_resume(&self) -> bool {
        self.progress.is_some()
    }
}
