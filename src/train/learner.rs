//! The two things that can learn, behind one face.

use super::{LearnerKind, PathMemory, Recipe};
use crate::game::{Cells, Position};
use crate::net::{Net, ShapeError, TIE, near_best};
use crate::player::{Coverage, Nature, Player};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Learner {
    Net(Net),
    Paths(PathMemory),
}

impl Learner {
    pub(crate) fn new(recipe: &Recipe) -> Result<Self, ShapeError> {
        let Recipe {
            hidden,
            layers,
            init,
            seed,
            ..
        } = *recipe;

        Ok(match recipe.learner {
            LearnerKind::Perceptron => {
                Self::Net(Net::new(recipe.board(), hidden, layers, init, seed)?)
            }
            LearnerKind::Paths => Self::Paths(PathMemory::new(recipe.board(), init)),
        })
    }

    /// The score of each legal move by the cell's index, in an unfinished game on its board.
    pub(super) fn totals(&self, position: &Position) -> [f32; 64] {
        match self {
            Self::Net(net) => net.totals(position),
            Self::Paths(memory) => {
                let score = memory.scorer(position);
                let mut totals = [0.0; 64];

                for cell in position.legal_moves() {
                    totals[cell.index()] = score(cell).total;
                }
                totals
            }
        }
    }

    /// The scores of many canonical positions at once: for each, one score a cell.
    pub(super) fn batch_scores(&self, positions: &[Position]) -> Vec<f32> {
        match self {
            Self::Net(net) => net.forward(positions),
            Self::Paths(memory) => {
                let cells = memory.board.cells().len();
                positions
                    .iter()
                    .flat_map(|position| self.totals(position).into_iter().take(cells))
                    .collect()
            }
        }
    }

    pub(super) fn nature(&self) -> Nature {
        match self {
            Self::Net(net) => net.nature(),
            Self::Paths(_) => Nature::new(Coverage::Listed).symmetric(),
        }
    }

    pub(super) fn choices(&self, position: &Position) -> Cells {
        near_best(position.legal_moves(), &self.totals(position), TIE)
    }
}

/// Each position's legal moves within `margin` of its best, given their batch of scores.
pub(super) fn batch_choices(positions: &[Position], scores: &[f32], margin: f32) -> Vec<Cells> {
    let cells = positions
        .first()
        .map_or(1, |position| position.board().cells().len());

    positions
        .iter()
        .zip(scores.chunks(cells))
        .map(|(position, scores)| near_best(position.legal_moves(), scores, margin))
        .collect()
}
