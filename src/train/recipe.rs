//! Everything that decides what a run learns, as data. The machine's settings stay out of it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::census::Census;
use super::keys::{self, MAX_GAMES, RecipeError, size, within};
use super::{LearnerKind, TeacherKind};
use crate::game::{Board, VariantError};
use crate::net::{Init, Net};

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
    /// Who teaches.
    pub teacher: TeacherKind,
    /// Whether the line detectors, and with them the paper's rules, add to the scores.
    pub detectors: bool,
    /// Whether turned and mirrored positions count as one.
    pub symmetry: bool,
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
    /// The step size: Adam's, that of Rosenblatt's rule, or Q-learning's α.
    pub learning_rate: f64,
    /// The games after which the step size has fallen to a half, then to a third, and so on;
    /// 0 keeps it fixed.
    pub slow_down: u64,
    /// The share of the loss that is for the teacher's favourite moves. The rest is for any
    /// move that throws nothing away.
    pub polish: f64,
    /// With no teacher: the share of a result that is left one move earlier, Q-learning's γ.
    pub discount: f64,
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

        // The board, the learner and the teacher choose the defaults, so the keys are read twice.
        let outline = keys::filled(&given, &Self::default())?;
        let board = Board::new(outline.size.0, outline.size.1, outline.k)?;
        let mut defaults = Self::new(board, outline.learner);

        if given.contains_key("teacher") {
            defaults = defaults.with_teacher(outline.teacher);
        }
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

    /// Whether it learns from estimates, and not from exact answers.
    pub fn has_estimated_labels(&self) -> bool {
        self.source_of_estimates().is_some()
    }

    /// Where the estimates that it learns from come from, as words to follow "from".
    pub fn source_of_estimates(&self) -> Option<String> {
        match (self.teacher, self.horizon) {
            (TeacherKind::Minimax, 0) => None,
            (TeacherKind::Minimax, moves) => {
                Some(format!("a search that looks {moves} moves ahead"))
            }
            (TeacherKind::None, _) => Some("its own games, with no teacher".into()),
            (search, _) => Some(format!("the search {search}")),
        }
    }

    pub(super) fn has_horizon(&self) -> bool {
        self.horizon > 0
    }

    /// Whether it learns by lowering the loss on labelled moves, which its log then shows.
    pub(super) fn has_loss(&self) -> bool {
        self.learner == LearnerKind::Perceptron && self.teacher != TeacherKind::None
    }

    /// A perceptron with no teacher forgets each round's games once it has studied them.
    pub(super) fn keeps_examples(&self) -> bool {
        (self.learner, self.teacher) != (LearnerKind::Perceptron, TeacherKind::None)
    }

    /// Whether what a review finds may steer the study. Reviews are minimax's, so with any other
    /// teacher they only grade.
    pub(super) fn heeds_reviews(&self) -> bool {
        self.learner == LearnerKind::Perceptron && self.teacher == TeacherKind::Minimax
    }

    pub(super) fn validate(&self) -> Result<(), RecipeError> {
        let board = Board::new(self.size.0, self.size.1, self.k)?;
        self.check_way_of_learning()?;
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
        within("discount", self.discount, 0.0..=1.0)?;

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
        if board.cells().len() > Census::MAX_CELLS || self.has_horizon() {
            return Err(RecipeError::Value(format!(
                "the goal \"sharp\" needs horizon = 0 and a board of at most {} cells; \
                 set the goal \"unbeatable\"",
                Census::MAX_CELLS
            )));
        }
        Ok(())
    }

    /// Refuses a learner, a teacher and a board that do not go together.
    fn check_way_of_learning(&self) -> Result<(), RecipeError> {
        use LearnerKind::{Classic, Perceptron, Q};

        // A program may have set the field to a depth or a count that no text could give.
        self.teacher.to_string().parse::<TeacherKind>()?;

        let is_larger = self.board() != Board::classic();
        let has_teacher = self.teacher != TeacherKind::None;
        let is_bare = self.hidden == 0 && !self.detectors;

        let objection = match self.learner {
            Classic if is_larger => "the classic learner is for 3x3; use the perceptron",
            Classic if !is_bare || self.symmetry => {
                "the classic learner has no hidden units, detectors or symmetry; \
                 leave those keys out, or use the perceptron"
            }
            Classic if !has_teacher => "Rosenblatt's rule needs a teacher; leave the key out",
            Q if has_teacher => "the q learner has no teacher; leave the key out",
            Q if !is_bare => "a Q-table has no hidden units or detectors; leave those keys out",
            Perceptron if is_larger && !has_teacher => {
                "a perceptron learns with no teacher only on 3x3; give it one, or use the q learner"
            }
            Perceptron if is_larger && !self.detectors => {
                "beyond 3x3 a perceptron sees the board only through its detectors; leave them on"
            }
            _ if !self.symmetry && (is_larger || self.has_horizon()) => {
                "learning without symmetry needs the 3x3 board and horizon = 0"
            }
            _ => return Ok(()),
        };
        Err(RecipeError::Value(objection.into()))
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
