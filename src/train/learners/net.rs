//! A network as a learner. Its recipe says in which of three ways its weights change.

use super::{classic, perceptron, self_taught};
use crate::game::Position;
use crate::net::{CellScore, Example, Net};
use crate::player::{Nature, Player};
use crate::train::round::{Learner, Round};
use crate::train::scorer::Scorer;
use crate::train::{LearnerKind, Lessons, TeacherKind, TrainError};

impl Learner for Net {
    fn play_round(&mut self, round: &mut Round) -> Result<(), TrainError> {
        match (round.recipe.learner, round.recipe.teacher) {
            (LearnerKind::Classic, _) => classic::play_round(self, round),
            (_, TeacherKind::None) => self_taught::play_round(self, round),
            _ => perceptron::play_round(self, round),
        }
    }

    fn waits_for_whole_rounds(&self) -> bool {
        true
    }

    fn revise(&self, hard: Vec<Example>, lessons: &mut Lessons) -> usize {
        for example in hard {
            lessons.add_hard(example);
        }
        lessons.len()
    }

    fn parameters(&self) -> usize {
        self.parameters()
    }

    fn scores(&self, position: &Position) -> Vec<CellScore> {
        self.scores(position).unwrap_or_default()
    }
}

impl Scorer for Net {
    fn totals(&self, position: &Position) -> [f32; 64] {
        self.totals(position)
    }

    fn batch_scores(&self, positions: &[Position]) -> Vec<f32> {
        self.forward(positions)
    }

    fn nature(&self) -> Nature {
        Player::nature(self)
    }
}
