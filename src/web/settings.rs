//! What a request says of a training run.

use std::time::Duration;

use crate::game::{Board, Variant};
use crate::net::Init;
use crate::train::{LearnerKind, Recipe, TeacherKind};
use serde::Deserialize;

use super::bounds::RUN_TIME;
use super::question;
use super::refusal::Refusal;

const DEFAULT_SECONDS: u64 = 60;

/// What is left out gets the default for its board and learner, as in `dooz train`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    board: Option<String>,
    learner: Option<LearnerKind>,
    teacher: Option<TeacherKind>,
    detectors: Option<bool>,
    symmetry: Option<bool>,
    init: Option<Init>,
    hidden: Option<usize>,
    seed: Option<u64>,
    /// How long a run of five in a row takes.
    seconds: Option<u64>,
}

impl Settings {
    /// The recipe, and the time that its run gets.
    pub(super) fn plan(&self) -> Result<(Recipe, Duration), Refusal> {
        let board = self.board.as_deref().map(question::board).transpose()?;
        let board = board.unwrap_or(Board::classic().into());

        match board.small() {
            Some(small) => self.plan_small(small),
            None => self.plan_large(board.five().map_err(Refusal::bad_input)?),
        }
    }

    fn plan_small(&self, board: Board) -> Result<(Recipe, Duration), Refusal> {
        if self.seconds.is_some() {
            let message = "up to 8x8 a run ends at its goal: leave out seconds";
            return Err(Refusal::bad_input(message));
        }

        let mut recipe = Recipe::new(board, self.learner.unwrap_or(LearnerKind::Perceptron));
        if let Some(teacher) = self.teacher {
            recipe = recipe.with_teacher(teacher);
        }
        recipe.detectors = self.detectors.unwrap_or(recipe.detectors);
        recipe.symmetry = self.symmetry.unwrap_or(recipe.symmetry);
        recipe.init = self.init.unwrap_or(recipe.init);
        recipe.hidden = self.hidden.unwrap_or(recipe.hidden);
        recipe.seed = self.seed.unwrap_or(recipe.seed);

        Ok((recipe, RUN_TIME))
    }

    fn plan_large(&self, board: Variant) -> Result<(Recipe, Duration), Refusal> {
        let aids = (self.detectors, self.symmetry);
        let way = (self.learner, self.teacher, self.init, self.hidden, aids);

        if way != (None, None, None, None, (None, None)) {
            let message = "beyond 8x8 there is one way to learn: give only board, seed and seconds";
            return Err(Refusal::bad_input(message));
        }

        let (seconds, most) = (self.seconds.unwrap_or(DEFAULT_SECONDS), RUN_TIME.as_secs());
        if !(1..=most).contains(&seconds) {
            return Err(Refusal::bad_input(format!("seconds go from 1 to {most}")));
        }

        let mut recipe = Recipe::new(board, LearnerKind::Perceptron);
        recipe.seed = self.seed.unwrap_or(recipe.seed);
        Ok((recipe, Duration::from_secs(seconds)))
    }
}
