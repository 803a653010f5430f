//! Weights with their recipe and their history: what a model file holds.

use super::scorer::Scorer;
use super::{LearnerKind, Log, Point, Progress, Recipe, RecipeError, Weights};
use crate::game::{Cell, Cells, Position, State, Variant};
use crate::gomoku;
use crate::net::{Adam, CellScore, Matrix, Net, TIE};
use crate::player::{Nature, Player, PlayerError, Seal};

/// A perceptron, a path memory or a Q-table, trained or not. It is a [`Player`].
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(crate) recipe: Recipe,
    pub(crate) weights: Weights,
    pub(crate) games: u64,
    /// One point for each evaluation.
    pub(crate) points: Vec<Point>,
    /// `None` in a compact model.
    pub(crate) progress: Option<Progress>,
}

impl Model {
    pub(super) fn untrained(recipe: Recipe) -> Result<Self, RecipeError> {
        let weights = Weights::untrained(&recipe)?;
        let progress = match &weights {
            Weights::Net(net) => Progress::new(Adam::new(net.weights.len())),
            Weights::Table(_) => Progress::new(Adam::new(0)),
            Weights::Gomoku(net) => Progress {
                latest_weights: net.weights().to_vec(),
                ..Progress::new(Adam::new(net.weights().len()))
            },
        };
        Ok(Self {
            recipe,
            weights,
            games: 0,
            points: Vec::new(),
            progress: Some(progress),
        })
    }

    /// The game that it was trained on.
    pub fn board(&self) -> Variant {
        self.recipe.board
    }

    /// Whether it can play that game. A net for five in a row takes any size and rule.
    pub(crate) fn plays(&self, board: Variant) -> bool {
        match self.weights {
            Weights::Gomoku(_) => board.five().is_ok(),
            _ => board == self.board(),
        }
    }

    /// The recipe that it was trained by.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The recipe for going on: its own, under the layers of TOML in `changes`.
    /// A count of games that is already played does not hold the run back.
    pub fn recipe_to_resume(&self, changes: &[&str]) -> Result<Recipe, RecipeError> {
        let mut own = self.recipe.clone();

        own.games.take_if(|games| *games <= self.games);
        Recipe::from_toml_layers([&[&*own.to_toml()], changes].concat())
    }

    /// The games that it was trained on.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The network of a perceptron for a board up to 8×8.
    pub fn net(&self) -> Option<&Net> {
        match &self.weights {
            Weights::Net(net) => Some(net),
            _ => None,
        }
    }

    /// The network that guides the engine, if it was trained on a larger board.
    pub fn gomoku_net(&self) -> Option<&gomoku::Net> {
        match &self.weights {
            Weights::Gomoku(net) => Some(net),
            _ => None,
        }
    }

    /// A table's moves in a fixed order: the position that each leads to, and its worth for the
    /// side that makes it. That is a sum of results in a path memory, and from −1 to 1 in a Q-table.
    pub fn table(&self) -> Vec<(Position, f64)> {
        let Weights::Table(table) = &self.weights else {
            return Vec::new();
        };
        let board = self.recipe.small_board();

        let mut moves: Vec<_> = (table.values.iter())
            .filter_map(|(&key, &value)| Some((Position::from_class_key(board, key)?, value)))
            .collect();
        moves.sort_by_key(|(position, _)| position.fewest_marks_first());
        moves
    }

    /// The number of a network's weights, a path memory's stored steps or a Q-table's values.
    pub fn parameters(&self) -> usize {
        match &self.weights {
            Weights::Net(net) => net.weights.len(),
            Weights::Table(table) => table.values.len(),
            Weights::Gomoku(net) => net.parameters(),
        }
    }

    /// A network's weights, matrix by matrix. A table has none: see [`table`](Self::table).
    pub fn matrices(&self) -> Vec<Matrix<'_>> {
        match &self.weights {
            Weights::Net(net) => net.matrices().filter(|it| !it.values.is_empty()).collect(),
            Weights::Table(_) => Vec::new(),
            Weights::Gomoku(net) => net.matrices().collect(),
        }
    }

    pub(crate) fn latest_point(&self) -> Option<&Point> {
        self.points.last()
    }

    /// The record of its training.
    pub fn log(&self) -> Log {
        let mut points = self.points.clone();

        // A small net is unchanged by the games of a round that is not whole yet.
        if let Some(mut end) = points.last().filter(|it| it.games < self.games).cloned()
            && !self.is_evaluation_due()
            && self.net().is_some()
        {
            end.games = self.games;
            points.push(end);
        }
        Log {
            board: self.board(),
            seed: self.recipe.seed,
            points,
        }
    }

    /// A copy without what resuming needs. It plays the same, and is far smaller.
    pub fn compact(&self) -> Self {
        Self {
            recipe: self.recipe.clone(),
            weights: self.weights.clone(),
            games: self.games,
            points: self.points.clone(),
            progress: None,
        }
    }

    pub(crate) fn can_resume(&self) -> bool {
        self.progress.is_some()
    }

    pub(super) fn is_evaluation_due(&self) -> bool {
        (self.progress.as_ref()).is_some_and(|it| it.is_evaluation_due)
    }

    /// Whether it is known to meet its goal as it is now. A compact model does not say.
    pub(crate) fn is_goal_met(&self) -> bool {
        self.progress.as_ref().is_some_and(|it| it.is_goal_met) && !self.is_evaluation_due()
    }

    /// The score of each legal move, in reading order, with its parts.
    pub fn scores(&self, state: &State) -> Result<Vec<CellScore>, PlayerError> {
        self.check_board(state.board())?;

        match (&self.weights, state.small()) {
            (Weights::Gomoku(net), _) => Ok(net.scores(state)),
            (Weights::Net(net), Some(position)) => net.scores(&position),
            (Weights::Table(table), Some(position)) => {
                Ok(state.legal_moves().map(table.scorer(&position)).collect())
            }
            (_, None) => Err(PlayerError::NoMove),
        }
    }

    /// The moves that tie for the highest score. In a finished game there are none.
    pub fn best_moves(&self, state: &State) -> Result<Vec<Cell>, PlayerError> {
        self.check_board(state.board())?;

        match (self.gomoku_net(), state.small()) {
            (Some(net), _) => Ok(net.choices(state)),
            (_, Some(position)) => Ok(self.choices(&position)?.iter().collect()),
            (_, None) => Err(PlayerError::NoMove),
        }
    }

    fn check_board(&self, asked: Variant) -> Result<(), PlayerError> {
        let plays = self.board();
        (self.plays(asked).then_some(())).ok_or(PlayerError::WrongBoard { plays, asked })
    }

    /// Lets a path memory store a finished game, given as its moves from `start`.
    ///
    /// Returns false, and changes nothing, for another learner or for anything but a whole legal game.
    pub fn learn_game(&mut self, start: &State, moves: &[Cell]) -> bool {
        let Some(start) = start.small() else {
            return false;
        };
        let path: Vec<Position> = (moves.iter())
            .scan(start, |position, &cell| {
                *position = position.after(cell)?;
                Some(*position)
            })
            .collect();

        let is_legal = self.plays(start.board().into()) && path.len() == moves.len();
        let outcome = path.last().and_then(Position::outcome).filter(|_| is_legal);
        let (LearnerKind::Paths, Weights::Table(memory), Some(outcome)) =
            (self.recipe.learner, &mut self.weights, outcome)
        else {
            return false;
        };

        for after in &path {
            memory.store(after, outcome);
        }

        // What the last evaluation found no longer holds.
        if let Some(progress) = &mut self.progress {
            progress.is_evaluation_due = true;
        }
        true
    }
}

impl Player for Model {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        self.check_board(position.board().into())?;

        Ok(match &self.weights {
            _ if position.is_over() => Cells::NONE,
            Weights::Net(net) => net.favourites(position, TIE),
            Weights::Table(table) => table.favourites(position, TIE),
            Weights::Gomoku(net) => net.choices(&(*position).into()).into_iter().collect(),
        })
    }

    fn promises(&self, _: Seal) -> Option<Nature> {
        Some(match &self.weights {
            Weights::Net(net) => Scorer::nature(net),
            Weights::Table(table) => table.nature(),
            Weights::Gomoku(_) => Nature::listed(false),
        })
    }
}
