//! A learner with its recipe and its history: what a model file holds.

use super::review::FIRST_WIDTH;
use super::{Learner, Lessons, Log, Point, Recipe, RecipeError};
use crate::game::{Board, Cell, Cells, Position};
use crate::net::{Adam, CellScore, Net};
use crate::player::{Nature, Player, PlayerError};

/// A perceptron or a path memory, trained or not. It is a [`Player`].
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(crate) recipe: Recipe,
    pub(crate) learner: Learner,
    pub(crate) games: u64,
    /// One point for each review.
    pub(crate) points: Vec<Point>,
    /// `None` in a compact model.
    pub(crate) study: Option<Study>,
}

/// What resuming needs besides the weights. Random numbers come from the seed and the game's
/// number, so there is no generator to save.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Study {
    pub(crate) adam: Adam,
    pub(crate) lessons: Lessons,
    pub(crate) is_review_due: bool,
    pub(crate) is_goal_met: bool,
    pub(crate) hunt_width: usize,
}

impl Model {
    pub(super) fn untrained(recipe: Recipe) -> Result<Self, RecipeError> {
        recipe.validate()?;

        let mut model = Self {
            learner: Learner::new(&recipe)?,
            recipe,
            games: 0,
            points: Vec::new(),
            study: None,
        };

        model.study = Some(Study {
            adam: Adam::new(model.net().map_or(0, Net::parameters)),
            lessons: Lessons::default(),
            is_review_due: true,
            is_goal_met: false,
            hunt_width: FIRST_WIDTH,
        });
        Ok(model)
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

    /// The network, unless it is a path memory.
    pub fn net(&self) -> Option<&Net> {
        match &self.learner {
            Learner::Net(net) => Some(net),
            Learner::Paths(_) => None,
        }
    }

    /// The number of a network's weights, or of a path memory's stored steps.
    pub fn parameters(&self) -> usize {
        match &self.learner {
            Learner::Net(net) => net.parameters(),
            Learner::Paths(memory) => memory.steps.len(),
        }
    }

    /// A path memory's steps in a fixed order: the position that each leads to, and the sum of
    /// the results for the side that took it. A network has none.
    pub fn stored_steps(&self) -> Vec<(Position, i32)> {
        let Learner::Paths(memory) = &self.learner else {
            return Vec::new();
        };

        let with_position =
            |(&key, &score)| Some((Position::from_class_key(memory.board, key)?, score));

        let mut steps: Vec<_> = memory.steps.iter().filter_map(with_position).collect();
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
        let is_reviewed = self.study.as_ref().is_none_or(|study| !study.is_review_due);
        if let Some(last) = points.last().filter(|last| last.games < self.games)
            && is_reviewed
            && self.net().is_some()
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
            study: None,
        }
    }

    /// Whether training can go on from it.
    pub fn can_resume(&self) -> bool {
        self.study.is_some()
    }

    /// The score of each legal move, in reading order, with its parts.
    ///
    /// # Errors
    /// If the position is on another board.
    pub fn scores(&self, position: &Position) -> Result<Vec<CellScore>, PlayerError> {
        match &self.learner {
            Learner::Net(net) => net.scores(position),
            Learner::Paths(memory) => {
                PlayerError::check_board(memory.board, position)?;
                Ok(position
                    .legal_moves()
                    .iter()
                    .map(memory.scorer(position))
                    .collect())
            }
        }
    }

    /// Lets a path memory store a finished game, given as its moves from `start`.
    ///
    /// Returns false, and changes nothing, for a network or for anything but a whole legal game.
    #[must_use]
    pub fn learn_game(&mut self, start: &Position, moves: &[Cell]) -> bool {
        let Learner::Paths(memory) = &mut self.learner else {
            return false;
        };

        let path: Vec<Position> = (moves.iter())
            .scan(*start, |position, &cell| {
                *position = position.try_play(cell).ok()?;
                Some(*position)
            })
            .collect();

        let is_legal = start.board() == memory.board && path.len() == moves.len();
        let Some(outcome) = path.last().and_then(Position::outcome).filter(|_| is_legal) else {
            return false;
        };

        for after in &path {
            memory.store(after, outcome.score_for(after.to_move().other()));
        }

        // What the last review found no longer holds.
        if let Some(study) = &mut self.study {
            study.is_review_due = true;
        }
        true
    }
}

impl Player for Model {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        PlayerError::check_board(self.board(), position)?;
        Ok(if position.is_over() {
            Cells::NONE
        } else {
            self.learner.choices(position)
        })
    }

    fn nature(&self) -> Nature {
        self.learner.nature()
    }
}
