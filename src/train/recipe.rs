//! Everything that decides what a run learns, as data. The machine's settings stay out of it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::census::Census;
use crate::game::{Board, BoardError};
use crate::net::{Init, Net, ShapeError};

const MAX_GAMES: u64 = 1_000_000_000_000;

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

/// Why a recipe was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// Broken TOML, an unknown key, or a value of the wrong type.
    #[error("{0}")]
    Syntax(String),
    /// A value is out of range, or contradicts another.
    #[error("{0}")]
    Value(String),
    /// The board is out of range.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The network's shape is out of range.
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

impl RecipeError {
    fn syntax(error: toml::de::Error) -> Self {
        // Serde speaks of Rust's types, which a recipe's author never sees.
        const PLAIN_WORDS: [(&str, &str); 7] = [
            ("unknown field", "unknown key"),
            ("unknown variant", "unknown value"),
            ("expected usize", "expected a whole number from 0"),
            ("expected u64", "expected a whole number from 0"),
            ("expected u8", "expected a small whole number from 0"),
            ("expected f64", "expected a number"),
            ("\nin `", " in `"),
        ];

        let mut message = error.to_string().trim_end().to_owned();
        for (jargon, plain) in PLAIN_WORDS {
            message = message.replace(jargon, plain);
        }
        Self::Syntax(message)
    }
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
        let mut given = toml::Table::new();
        for text in texts {
            given.extend(text.parse::<toml::Table>().map_err(RecipeError::syntax)?);
        }

        // The board and the learner choose the defaults, so the keys are read twice.
        let outline = Self::default().overridden(&given)?;
        let board = Board::new(outline.size.0, outline.size.1, outline.k)?;
        let mut defaults = Self::new(board, outline.learner);

        defaults.min_games = defaults.min_games.min(outline.max_games / 2);
        if outline.horizon > 0 && defaults.horizon == 0 {
            defaults.goal = Goal::Practice;
        }

        let recipe = defaults.overridden(&given)?;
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

    /// The keys whose values differ from those in `other`.
    pub(super) fn differences(&self, other: &Self) -> Vec<String> {
        let (ours, theirs) = (self.to_toml(), other.to_toml());
        let mut keys: Vec<String> = (ours.lines().chain(theirs.lines()))
            .filter(|&line| {
                !ours.lines().any(|own| own == line) || !theirs.lines().any(|own| own == line)
            })
            .filter_map(|line| Some(line.split_once(' ')?.0.to_owned()))
            .collect();

        keys.sort();
        keys.dedup();
        keys
    }

    fn overridden(&self, given: &toml::Table) -> Result<Self, RecipeError> {
        let mut table: toml::Table = self.to_toml().parse().map_err(RecipeError::syntax)?;
        table.extend(given.clone());
        table.try_into().map_err(RecipeError::syntax)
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

    /// The round that the game with this number belongs to, as the games before it starts and
    /// when it ends. Rounds grow by a quarter, so that even a short run leaves a curve.
    pub(super) fn round_of(&self, game: u64) -> (u64, u64) {
        let mut start = 0;

        loop {
            let length = (start / 4).clamp(1, self.games_per_round);
            if length == self.games_per_round {
                start += (game - start) / length * length;
            }
            if game < start + length {
                return (start, start + length);
            }
            start += length;
        }
    }
}

fn within<T: PartialOrd + Display>(
    key: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), RecipeError> {
    if range.contains(&value) {
        return Ok(());
    }

    let (least, most) = range.into_inner();
    Err(RecipeError::Value(format!(
        "{key} is {value}, but it goes from {least} to {most}"
    )))
}

/// A size is written as `"4x5"`.
mod size {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(
        (rows, columns): &(usize, usize),
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format!("{rows}x{columns}"))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<(usize, usize), D::Error> {
        String::deserialize(deserializer)?
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| rows.trim().parse().ok().zip(columns.trim().parse().ok()))
            .ok_or_else(|| D::Error::custom("expected ROWSxCOLS, such as \"4x5\","))
    }
}
