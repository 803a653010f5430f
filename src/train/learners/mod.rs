//! The ways of learning, a file each.
//!
//! A learner scores moves ([`Scorer`](super::scorer::Scorer)) and has its own round of training
//! ([`Learner`]). The trainer and the reviews know it by those two traits alone.

mod classic;
mod net;
mod paths;
mod perceptron;
mod q;
mod self_taught;
mod steps;

use super::round::Learner;
use super::{LearnerKind, Recipe};
use crate::net::{Init, Net, ShapeError};
use paths::PathMemory;
use q::QTable;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AnyLearner {
    Net(Net),
    Paths(PathMemory),
    Q(QTable),
}

impl AnyLearner {
    pub(crate) fn new(recipe: &Recipe) -> Result<Self, ShapeError> {
        let (board, init, seed) = (recipe.board(), recipe.init, recipe.seed);

        Ok(match recipe.learner {
            LearnerKind::Perceptron | LearnerKind::Classic => {
                let net = Net::new(board, recipe.hidden, recipe.layers, init, seed)?;
                Self::Net(net.with_aids(recipe.detectors, recipe.symmetry))
            }
            LearnerKind::Paths => {
                let has_prior = init == Init::Rules && recipe.detectors;
                Self::Paths(PathMemory::new(has_prior, recipe.symmetry))
            }
            LearnerKind::Q => Self::Q(QTable::new(recipe.symmetry)),
        })
    }

    pub(super) fn get(&self) -> &dyn Learner {
        match self {
            Self::Net(net) => net,
            Self::Paths(memory) => memory,
            Self::Q(table) => table,
        }
    }

    pub(super) fn get_mut(&mut self) -> &mut dyn Learner {
        match self {
            Self::Net(net) => net,
            Self::Paths(memory) => memory,
            Self::Q(table) => table,
        }
    }
}
