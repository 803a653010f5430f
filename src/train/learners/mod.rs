//! The ways of learning, a file each.
//!
//! A learner scores moves ([`Scorer`](super::scorer::Scorer)) and has its own round of training
//! ([`Learner`]). The trainer and the reviews know it by those two traits alone.

mod paths;
mod perceptron;

use super::round::Learner;
use super::{LearnerKind, Recipe};
use crate::net::{Net, ShapeError};
use paths::PathMemory;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AnyLearner {
    Net(Net),
    Paths(PathMemory),
}

impl AnyLearner {
    pub(crate) fn new(recipe: &Recipe) -> Result<Self, ShapeError> {
        let (board, init, seed) = (recipe.board(), recipe.init, recipe.seed);

        Ok(match recipe.learner {
            LearnerKind::Perceptron => {
                Self::Net(Net::new(board, recipe.hidden, recipe.layers, init, seed)?)
            }
            LearnerKind::Paths => Self::Paths(PathMemory::new(init)),
        })
    }

    pub(super) fn get(&self) -> &dyn Learner {
        match self {
            Self::Net(net) => net,
            Self::Paths(memory) => memory,
        }
    }

    pub(super) fn get_mut(&mut self) -> &mut dyn Learner {
        match self {
            Self::Net(net) => net,
            Self::Paths(memory) => memory,
        }
    }
}
