//! The ways of learning, a file each. The trainer knows them only as a [`Learner`].

mod classic;
mod five;
mod paths;
mod perceptron;
mod q;
mod self_taught;
mod table;

use super::evaluation::evaluate;
use super::round::{Learner, Round};
use super::{Fault, LearnerKind, Metric, Point, Recipe, RecipeError, TeacherKind, TrainError};
use crate::gomoku;
use crate::limits::Undecided;
use crate::net::Net;
use table::Table;

/// The numbers that a model has learned.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Weights {
    Net(Net),
    Table(Table),
    Gomoku(gomoku::Net),
}

impl Weights {
    pub(crate) fn untrained(recipe: &Recipe) -> Result<Self, RecipeError> {
        Ok(match (recipe.board.small(), recipe.learner) {
            (None, _) => Self::Gomoku(gomoku::Net::untrained(recipe.seed)),
            (_, LearnerKind::Paths | LearnerKind::Q) => Self::Table(Table::new(recipe)),
            (Some(board), _) => {
                let (hidden, layers) = (recipe.hidden, recipe.layers);
                let net = Net::new(board, hidden, layers, recipe.init, recipe.seed)?;
                Self::Net(net.with_aids(recipe.detectors, recipe.symmetry))
            }
        })
    }

    pub(super) fn learner(&mut self) -> &mut dyn Learner {
        match self {
            Self::Net(net) => net,
            Self::Table(table) => table,
            Self::Gomoku(net) => net,
        }
    }
}

/// A net changes only at the end of a whole round, in one of three ways.
impl Learner for Net {
    fn play_round(&mut self, round: &mut Round) -> Result<(), TrainError> {
        match (round.recipe.learner, round.recipe.teacher) {
            (LearnerKind::Classic, _) => round.teach(self, &classic::step)?,
            (_, TeacherKind::None) => self_taught::play_round(self, round)?,
            _ => round.teach(self, &perceptron::step)?,
        }

        *round.played = round.end();
        round.progress.is_evaluation_due = round.is_whole();
        Ok(())
    }

    fn evaluate(&self, round: &mut Round) -> Result<(Point, Option<Fault>), Undecided> {
        let (mut point, fault) = evaluate(self, round)?;

        // With no teacher it forgets each round's games once it has learned from them.
        if round.recipe.teacher != TeacherKind::None {
            let labelled = round.progress.replay.examples.len();
            point.set(Metric::Examples, labelled as f64);
        }
        Ok((point, fault))
    }
}

/// A table learns from each game before the next.
impl Learner for Table {
    fn play_round(&mut self, round: &mut Round) -> Result<(), TrainError> {
        let (step_size, discount) = (round.step_size(), round.recipe.discount as f32);

        for number in *round.played..round.end() {
            let game = &round.play(number..number + 1, self)?[0];

            match round.recipe.learner {
                LearnerKind::Q => q::learn(self, game, step_size, discount),
                _ => paths::learn(self, game),
            }
            // What the last evaluation found no longer holds.
            round.progress.is_goal_met = false;
            *round.played += 1;
        }

        round.progress.is_evaluation_due = true;
        Ok(())
    }

    fn evaluate(&self, round: &mut Round) -> Result<(Point, Option<Fault>), Undecided> {
        let (mut point, fault) = evaluate(self, round)?;

        point.set(Metric::Examples, self.values.len() as f64);
        Ok((point, fault))
    }
}
