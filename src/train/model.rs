//! A learner with its recipe and its history: what a model file holds.

use rustc_hash::FxHashMap;

use super::{AnyLearner, Log, Point, Progress, Recipe, RecipeError};
use crate::game::{Board, Cell, Cells, Position};
use crate::net::{CellScore, Net, TIE};
use crate::player::{Nature, Player, PlayerError, Seal};

/// A perceptron, a path memory or a Q-table, trained or not. It is a [`Player`].
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(crate) recipe: Recipe,
    pub(crate) learner: AnyLearner,
    pub(crate) games: u64,
    /// One point for each review.
    pub(crate) points: Vec<Point>,
    /// `None` in a compact model.
    pub(crate) progress: Option<Progress>,
}

impl Model {
    pub(super) fn untrained(recipe: Recipe) -> Result<Self, RecipeError> {
        recipe.validate()?;
        let learner = AnyLearner::new(&recipe)?;

        Ok(Self {
            progress: Some(Progress::new(learner.get().parameters())),
            learner,
            recipe,
            games: 0,
            points: Vec::new(),
        })
    }

    /// The board that it plays on.
    pub fn board(&self) -> Board {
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

    /// The network, unless it is a path memory or a Q-table.
    pub fn net(&self) -> Option<&Net> {
        match &self.learner {
            AnyLearner::Net(net) => Some(net),
            _ => None,
        }
    }

    /// The number of a network's weights, a path memory's stored steps or a Q-table's values.
    pub fn parameters(&self) -> usize {
        self.learner.get().parameters()
    }

    /// A path memory's steps in a fixed order: the position that each leads to, and the sum of
    /// the results for the side that took it. Other learners have none.
    pub fn stored_steps(&self) -> Vec<(Position, i32)> {
        match &self.learner {
            AnyLearner::Paths(memory) => self.in_order(&memory.steps),
            _ => Vec::new(),
        }
    }

    /// A Q-table's moves in a fixed order: the position that each leads to, and its worth from −1
    /// to 1 for the side that makes it. Other learners have none.
    pub fn q_values(&self) -> Vec<(Position, f32)> {
        match &self.learner {
            AnyLearner::Q(table) => self.in_order(&table.values),
            _ => Vec::new(),
        }
    }

    fn in_order<T: Copy>(&self, table: &FxHashMap<(u64, u64), T>) -> Vec<(Position, T)> {
        let with_position =
            |(&key, &score)| Some((Position::from_class_key(self.board(), key)?, score));

        let mut steps: Vec<_> = table.iter().filter_map(with_position).collect();
        steps.sort_by_key(|(position, _)| position.fewest_marks_first());
        steps
    }

    /// What was measured at the last review.
    pub fn latest_point(&self) -> Option<&Point> {
        self.points.last()
    }

    /// The record of its training.
    pub fn log(&self) -> Log {
        let mut points = self.points.clone();

        // A network is unchanged by the games of a round that it has not studied yet.
        if let Some(last) = points.last().filter(|last| last.games < self.games)
            && !self.is_review_due()
            && self.learner.get().waits_for_whole_rounds()
        {
            let mut end = last.clone();
            end.games = self.games;
            points.push(end);
        }
        Log::new(self.board().into(), self.recipe.seed, points)
    }

    /// A copy without what resuming needs. It plays the same, and is far smaller.
    #[must_use]
    pub fn compact(&self) -> Self {
        Self {
            recipe: self.recipe.clone(),
            learner: self.learner.clone(),
            games: self.games,
            points: self.points.clone(),
            progress: None,
        }
    }

    /// Whether training can go on from it.
    pub fn can_resume(&self) -> bool {
        self.progress.is_some()
    }

    pub(super) fn is_review_due(&self) -> bool {
        self.progress.as_ref().is_some_and(|it| it.is_review_due)
    }

    /// Whether it is known to meet its goal as it is now. A compact model does not say.
    pub(crate) fn is_goal_met(&self) -> bool {
        self.progress.as_ref().is_some_and(|it| it.is_goal_met) && !self.is_review_due()
    }

    /// The score of each legal move, in reading order, with its parts.
    ///
    /// # Errors
    /// If the position is on another board.
    pub fn scores(&self, position: &Position) -> Result<Vec<CellScore>, PlayerError> {
        PlayerError::check_board(self.board(), position)?;
        Ok(self.learner.get().scores(position))
    }

    /// Lets a path memory store a finished game, given as its moves from `start`.
    ///
    /// Returns false, and changes nothing, for another learner or for anything but a whole legal game.
    #[must_use]
    pub fn learn_game(&mut self, start: &Position, moves: &[Cell]) -> bool {
        let AnyLearner::Paths(memory) = &mut self.learner else {
            return false;
        };

        let path: Vec<Position> = (moves.iter())
            .scan(*start, |position, &cell| {
                *position = position.try_play(cell).ok()?;
                Some(*position)
            })
            .collect();

        let is_legal = start.board() == self.recipe.board() && path.len() == moves.len();
        let Some(outcome) = path.last().and_then(Position::outcome).filter(|_| is_legal) else {
            return false;
        };

        for after in &path {
            memory.store(after, outcome);
        }

        // What the last review found no longer holds.
        if let Some(progress) = &mut self.progress {
            progress.is_review_due = true;
        }
        true
    }
}

impl Player for Model {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        PlayerError::check_board(self.board(), position)?;
        if position.is_over() {
            return Ok(Cells::NONE);
        }
        Ok(self.learner.get().favourites(position, TIE))
    }

    fn nature(&self) -> Nature {
        self.learner.get().nature()
    }

    fn is_built_in(&self, _: Seal) -> bool {
        true
    }
}
