//! Everything that decides what a run learns, as data, and the schedule that follows from it.
//!
//! The schedule counts games, and does not know when the run will end. So a run may be stopped
//! at any time, and one that goes on gives the same weights as one that never stopped.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::game::{FIVE, Rule, Variant};
use crate::train::RecipeError;
use crate::train::keys::{self, MAX_GAMES, size, within};

/// The settings of a run of five in a row. Each field is the TOML key of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Recipe {
    #[serde(with = "size")]
    size: (usize, usize),
    k: usize,
    rule: Rule,
    /// The same seed and the same number of games give the same weights.
    pub seed: u64,
    /// Play exactly this many games. Without it, the time limit ends the run.
    pub games: Option<u64>,
    /// The games between two spells of study. The first rounds are shorter.
    pub games_per_round: u64,
    /// The nodes that the teacher searches for a move in the first game.
    pub first_nodes: u64,
    /// The most that it ever searches.
    pub nodes: u64,
    /// The teacher's nodes grow by `first_nodes` over this many games, and then ever more slowly.
    pub growth: u64,
    /// The chance that a move is drawn by the net's scores, and is not the teacher's.
    pub exploration: f64,
    /// λ: the share of a position's value that comes from later in the game, and not from its search.
    pub lambda: f64,
    /// How much the value's loss counts, beside that of the scores.
    pub value_weight: f64,
    /// The share of the games so far, the newest, that are still studied.
    pub memory: f64,
    /// How often a position is studied, on average.
    pub reuse: f64,
    /// The positions in one step.
    pub batch_size: usize,
    /// Adam's step size.
    pub learning_rate: f64,
    /// The games after which the step size has fallen to a half, then to a third, and so on;
    /// 0 keeps it fixed.
    pub slow_down: u64,
    /// The net is a running mean of the weights, over about this share of the steps so far.
    pub averaging: f64,
}

/// No more games are kept, which bounds the memory and the model's file.
const MAX_REMEMBERED_GAMES: u64 = 25_000;

impl Recipe {
    /// The default recipe for a board.
    pub fn new(board: Variant) -> Self {
        Self {
            size: (board.rows(), board.columns()),
            k: FIVE,
            rule: board.rule(),
            seed: 1,
            games: None,
            games_per_round: 128,
            first_nodes: 200,
            nodes: 4000,
            growth: 500,
            exploration: 0.05,
            lambda: 0.85,
            value_weight: 4.0,
            memory: 0.5,
            reuse: 6.0,
            batch_size: 256,
            learning_rate: 0.007,
            slow_down: 3000,
            averaging: 0.05,
        }
    }

    /// Reads a recipe. What it leaves out gets its default; the board's is 15×15 freestyle.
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

        // These keys of the small boards have one value here, or none.
        let fixed = [
            ("learner", "perceptron"),
            ("init", "rules"),
            ("hidden", ""),
            ("layers", ""),
            ("teacher", ""),
            ("detectors", ""),
            ("symmetry", ""),
        ];
        for (key, only) in fixed {
            if keys::contradicts(&mut given, key, only) {
                return Err(RecipeError::Value(format!(
                    "{key} is for boards up to 8x8: beyond, a perceptron of one shape starts from \
                     the rules. Leave it out, and change games, nodes or learning_rate instead"
                )));
            }
        }

        let recipe = keys::filled(&given, &Self::new(Variant::GOMOKU))?;
        recipe.validate()?;
        Ok(recipe)
    }

    /// The recipe with every key written out.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a recipe holds only plain values")
    }

    /// The board to learn on.
    pub fn board(&self) -> Variant {
        Variant::gomoku(self.size.0, self.size.1, self.rule).unwrap_or(Variant::GOMOKU)
    }

    pub(super) fn validate(&self) -> Result<(), RecipeError> {
        Variant::new(self.size, Some(self.k), self.rule)?.five()?;

        // TOML's whole numbers are signed.
        within("seed", self.seed, 0..=i64::MAX as u64)?;
        within("games", self.games.unwrap_or(0), 0..=MAX_GAMES)?;
        within("games_per_round", self.games_per_round, 1..=10_000)?;
        within("first_nodes", self.first_nodes, 1..=1_000_000)?;
        within("nodes", self.nodes, 1..=1_000_000)?;
        within("growth", self.growth, 1..=MAX_GAMES)?;
        within("exploration", self.exploration, 0.0..=1.0)?;
        within("lambda", self.lambda, 0.0..=1.0)?;
        within("value_weight", self.value_weight, 0.0..=100.0)?;
        within("memory", self.memory, 0.01..=1.0)?;
        within("reuse", self.reuse, 0.1..=100.0)?;
        within("batch_size", self.batch_size, 1..=16_384)?;
        within("learning_rate", self.learning_rate, 0.000_001..=1.0)?;
        within("slow_down", self.slow_down, 0..=MAX_GAMES)?;
        within("averaging", self.averaging, 0.0..=1.0)
    }

    /// The round that the game with this number belongs to. Early on the net changes fast, and
    /// so the rounds are short.
    pub(super) fn round_of(&self, game: u64) -> Range<u64> {
        let mut start = 0;

        loop {
            let length = (start / 4)
                .clamp(2, 16)
                .max(start / 32)
                .min(self.games_per_round);
            if length == self.games_per_round {
                start += (game - start) / length * length;
            }
            if game < start + length {
                return start..start + length;
            }
            start += length;
        }
    }

    pub(super) fn nodes_at(&self, game: u64) -> u64 {
        let factor = 1.0 + (game as f64 / self.growth as f64).sqrt();
        ((self.first_nodes as f64 * factor) as u64).min(self.nodes)
    }

    pub(super) fn learning_rate_at(&self, game: u64) -> f32 {
        let slowing = match self.slow_down {
            0 => 0.0,
            games => game as f64 / games as f64,
        };
        (self.learning_rate / (1.0 + slowing)) as f32
    }

    /// How many of so many games are still studied.
    pub(super) fn remembered_at(&self, games: u64) -> usize {
        ((games as f64 * self.memory).ceil() as u64).min(MAX_REMEMBERED_GAMES) as usize
    }
}
