//! Everything that decides what a run learns, as data. The machine's settings stay out of it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::census::Census;
use super::keys::{self, MAX_GAMES, RecipeError, size, within};
use crate::game::Board;
use crate::net::{Init, Net};
use crate::variant::VariantError;

/// What learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LearnerKind {
    /// A network, taught by the teacher's labels.
    Perceptron,
    /// The paper's memory of scored paths, taught by the results of its games.
    Paths,
}

/// When training has done its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// Every choice is sharp in every position. For boards of up to 12 cells.
    Sharp,
    /// Proved unbeatable.
    Unbeatable,
    /// Nothing is proved: the run plays its `max_games`.
    Practice,
}

/// The settings of a training run. Each field is the TOML key of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Recipe {
    #[serde(with = "size")]
    pub(super) size: (usize, usize),
    pub(super) k: usize,
    /// What learns.
    pub learner: LearnerKind,
    /// Where the weights start.
    pub init: Init,
    /// The units in each hidden layer.
    pub hidden: usize,
    /// The number of hidden layers.
    pub layers: usize,
    /// The same seed gives the same weights.
    pub seed: u64,
    /// When to stop.
    pub goal: Goal,
    /// Play exactly this many games, whatever becomes of the goal.
    pub games: Option<u64>,
    /// Play at least this many games before the goal may end the run, or the prover is asked.
    pub min_games: u64,
    /// Give up on the goal after this many games.
    pub max_games: u64,
    /// The games between two spells of study. The first rounds are shorter.
    pub games_per_round: u64,
    /// The chance that a move is random.
    pub exploration: f64,
    /// How many of its own moves the teacher looks ahead; 0 is to the end of the game.
    /// Any other value makes its labels estimates.
    pub horizon: u8,
    /// The gradient steps after a full round.
    pub steps_per_round: u64,
    /// The positions in one step.
    pub batch_size: usize,
    /// Adam's step size.
    pub learning_rate: f64,
    /// The games after which the step size has fallen to a half, then to a third, and so on;
    /// 0 keeps it fixed.
    pub slow_down: u64,
    /// The share of the loss that is for the teacher's favourite moves. The rest is for any
    /// move that throws nothing away.
    pub polish: f64,
}

impl Recipe {
    /// Reads a recipe. What it leaves out gets the default for its board and learner.
    ///
    /// # Errors
    /// If the TOML is broken, a key is unknown, or a value is out of range.
    pub fn from_toml(text: &str) -> Result<Self, RecipeError> {
        Self::from_toml_layers([text])
    }

    /// Reads several TOML texts as one recipe. A later text's keys override an earlier one's.
    ///
    /// # Errors
    /// As for [`from_toml`](Self::from_toml).
    pub fn from_toml_layers<'a>(
        texts: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, RecipeError> {
        let mut given = keys::given(texts)?;

        // On these boards a longer line always wins, so there is no key for it.
        if keys::contradicts(&mut given, "rule", "freestyle") {
            return Err(VariantError::SmallStandard.into());
        }

        // The board and the learner choose the defaults, so the keys are read twice.
        let outline = keys::filled(&given, &Self::default())?;
        let board = Board::new(outline.size.0, outline.size.1, outline.k)?;
        let mut defaults = Self::new(board, outline.learner);

        defaults.min_games = defaults.min_games.min(outline.max_games / 2);
        if outline.horizon > 0 && defaults.horizon == 0 {
            defaults.goal = Goal::Practice;
        }

        let recipe = keys::filled(&given, &defaults)?;
        recipe.validate()?;
        Ok(recipe)
    }

    /// The recipe with every key written out.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a recipe holds only plain values")
    }

    /// The board to learn.
    pub fn board(&self) -> Board {
        Board::new(self.size.0, self.size.1, self.k).unwrap_or_default()
    }

    /// Whether the teacher's labels are estimates from a search of limited depth.
    pub fn has_estimated_labels(&self) -> bool {
        self.horizon > 0
    }

    pub(super) fn validate(&self) -> Result<(), RecipeError> {
        let board = Board::new(self.size.0, self.size.1, self.k)?;
        Net::check_shape(board, self.hidden, self.layers)?;

        // TOML's whole numbers are signed.
        within("seed", self.seed, 0..=i64::MAX as u64)?;
        within("games", self.games.unwrap_or(0), 0..=MAX_GAMES)?;
        within("min_games", self.min_games, 0..=MAX_GAMES)?;
        within("max_games", self.max_games, 1..=MAX_GAMES)?;
        within("games_per_round", self.games_per_round, 1..=100_000)?;
        within("exploration", self.exploration, 0.0..=1.0)?;
        within("horizon", self.horizon, 0..=16)?;
        within("steps_per_round", self.steps_per_round, 1..=100_000)?;
        within("batch_size", self.batch_size, 1..=16_384)?;
        within("learning_rate", self.learning_rate, 0.000_001..=1.0)?;
        within("slow_down", self.slow_down, 0..=MAX_GAMES)?;
        within("polish", self.polish, 0.0..=1.0)?;

        let ends_by_goal = self.games.is_none() && self.goal != Goal::Practice;
        if ends_by_goal && self.min_games > self.max_games {
            return Err(RecipeError::Value(format!(
                "min_games is {}, so the goal cannot end a run of at most {} games; \
                 lower min_games, or raise max_games",
                self.min_games, self.max_games
            )));
        }

        if self.goal != Goal::Sharp {
            return Ok(());
        }
        if board.cells().len() > Census::MAX_CELLS || self.has_estimated_labels() {
            return Err(RecipeError::Value(format!(
                "the goal \"sharp\" needs horizon = 0 and a board of at most {} cells; \
                 set the goal \"unbeatable\"",
                Census::MAX_CELLS
            )));
        }
        Ok(())
    }

    /// The round that the game with this number belongs to. Rounds grow by a quarter, so that even
    /// a short run leaves a curve.
    pub(super) fn round_of(&self, game: u64) -> Range<u64> {
        let mut start = 0;

        loop {
            let length = (start / 4).clamp(1, self.games_per_round);
            if length == self.games_per_round {
                start += (game - start) / length * length;
            }
            if game < start + length {
                return start..start + length;
            }
            start += length;
        }
    }
}
