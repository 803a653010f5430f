//! Everything that decides what a run learns, as data, and the schedule that follows from it.
//!
//! The schedule counts games, and does not know when the run will end. So a run may be stopped
//! at any time, and one that goes on gives the same weights as one that never stopped.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{Goal, LearnerKind, TeacherKind};
use crate::game::{Board, Distinct, Variant, VariantError};
use crate::net::{Init, Net, NetError};

pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;

/// Larger boards have too many positions to grade them all after every round.
pub(super) const MAX_GRADED_CELLS: usize = 12;

/// The settings of a training run. Each field is the TOML key of the same name.
///
/// Some are only for boards up to 8×8, and some only for five in a row on larger ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
// The derived code covers every field. `keys.rs` builds on it, and leaves out the idle ones.
#[serde(remote = "Self")]
pub struct Recipe {
    /// The keys `size`, `k` and `rule`.
    #[serde(skip, default = "classic")]
    pub board: Variant,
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
    /// The same seed and the same number of games give the same weights.
    pub seed: u64,
    /// When to stop.
    pub goal: Goal,
    /// Play exactly this many games, whatever becomes of the goal.
    pub games: Option<u64>,
    /// Play at least this many games before the goal may end the run, or the prover is asked.
    pub min_games: u64,
    /// Give up on the goal after this many games.
    pub max_games: u64,
    /// The games between two spells of optimising. The first rounds are shorter.
    pub games_per_round: u64,
    /// The nodes that the engine searches for a move in the first game.
    pub first_nodes: u64,
    /// The most that it ever searches.
    pub nodes: u64,
    /// Its nodes grow by `first_nodes` over this many games, and then ever more slowly.
    pub growth: u64,
    /// The chance that a move is random. In five in a row it is then drawn by the net's scores.
    pub exploration: f64,
    /// λ: the share of a position's value that comes from later in the game, and not from its search.
    pub lambda: f64,
    /// How much the value's loss counts, beside that of the scores.
    pub value_weight: f64,
    /// The share of the games so far, the newest, that stay in the replay buffer.
    pub memory: f64,
    /// How often a position is drawn from it, on average.
    pub reuse: f64,
    /// How many of its own moves minimax looks ahead. 0 is to the end, and so is exact.
    pub horizon: usize,
    /// The gradient steps after a full round.
    pub steps_per_round: u64,
    /// The positions in one step.
    pub batch_size: usize,
    /// The step size: Adam's, that of Rosenblatt's rule, or Q-learning's α.
    pub learning_rate: f64,
    /// The games after which the step size has fallen to a half, then to a third, and so on;
    /// 0 keeps it fixed.
    pub slow_down: u64,
    /// The net is a running mean of the weights, over about this share of the steps so far.
    pub averaging: f64,
    /// The share of the loss that is for the teacher's favourite moves. The rest is for any
    /// move that throws nothing away.
    pub polish: f64,
    /// With no teacher: the share of a result that is left one move earlier, Q-learning's γ.
    pub discount: f64,
}

fn classic() -> Variant {
    Variant::CLASSIC
}

/// Why a recipe was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum RecipeError {
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Shape(#[from] NetError),
    #[error(transparent)]
    Variant(#[from] VariantError),
}

impl Recipe {
    /// Whether the board has a side over 8, where the engine teaches a net for five in a row.
    pub(crate) fn is_for_engine(&self) -> bool {
        self.board.small().is_none()
    }

    /// The board, for the learners that take none over 8×8.
    pub(crate) fn small_board(&self) -> Board {
        self.board.small().expect("the board is at most 8x8")
    }

    /// Unless its labels are exact: where they come from, as words to follow "from".
    pub(crate) fn source_of_estimates(&self) -> Option<String> {
        Some(match (self.teacher, self.horizon) {
            _ if self.is_for_engine() => "its own engine's search".into(),
            (TeacherKind::Minimax, 0) => return None,
            (TeacherKind::Minimax, moves) => format!("a search that looks {moves} moves ahead"),
            (TeacherKind::None, _) => "its own games, with no teacher".into(),
            (search, _) => format!("the search {search}"),
        })
    }

    pub(super) fn distinct(&self) -> Distinct {
        if self.symmetry {
            Distinct::Classes
        } else {
            Distinct::Marks
        }
    }

    pub(super) fn has_horizon(&self) -> bool {
        self.horizon > 0
    }

    /// Evaluations are minimax's, so with any other teacher they only grade, and steer nothing.
    pub(super) fn heeds_evaluations(&self) -> bool {
        self.learner == LearnerKind::Perceptron && self.teacher == TeacherKind::Minimax
    }

    pub(super) fn last_game(&self) -> u64 {
        self.games.unwrap_or(self.max_games)
    }

    /// The round that the game with this number belongs to. Early on the learner changes fast,
    /// so rounds start short and grow by a quarter. The engine's games are dear, and theirs grow
    /// more slowly from 16 on.
    pub(super) fn round_of(&self, game: u64) -> Range<u64> {
        let is_for_engine = self.is_for_engine();
        let mut start = 0;

        loop {
            let length = if is_for_engine {
                (start / 4).clamp(2, 16).max(start / 32)
            } else {
                start / 4
            };
            let length = length.clamp(1, self.games_per_round);

            if length == self.games_per_round {
                start += (game - start) / length * length;
            }
            if game < start + length {
                return start..start + length;
            }
            start += length;
        }
    }

    pub(crate) fn validate(&self) -> Result<(), RecipeError> {
        self.check_idle_keys()?;
        let longest_round = self.board.small().map_or(10_000, |_| 100_000);

        // TOML's whole numbers are signed.
        within("seed", self.seed, 0..=i64::MAX as u64)?;
        within("games", self.games.unwrap_or(0), 0..=MAX_GAMES)?;
        within("min_games", self.min_games, 0..=MAX_GAMES)?;
        within("max_games", self.max_games, 1..=MAX_GAMES)?;
        within("games_per_round", self.games_per_round, 1..=longest_round)?;
        within("first_nodes", self.first_nodes, 1..=1_000_000)?;
        within("nodes", self.nodes, 1..=1_000_000)?;
        within("growth", self.growth, 1..=MAX_GAMES)?;
        within("exploration", self.exploration, 0.0..=1.0)?;
        within("lambda", self.lambda, 0.0..=1.0)?;
        within("value_weight", self.value_weight, 0.0..=100.0)?;
        within("memory", self.memory, 0.01..=1.0)?;
        within("reuse", self.reuse, 0.1..=100.0)?;
        within("horizon", self.horizon, 0..=16)?;
        within("steps_per_round", self.steps_per_round, 1..=100_000)?;
        within("batch_size", self.batch_size, 1..=16_384)?;
        within("learning_rate", self.learning_rate, 0.000_001..=1.0)?;
        within("slow_down", self.slow_down, 0..=MAX_GAMES)?;
        within("averaging", self.averaging, 0.0..=1.0)?;
        within("polish", self.polish, 0.0..=1.0)?;
        within("discount", self.discount, 0.0..=1.0)?;

        if let Some(board) = self.board.small() {
            self.check_way_of_learning(board)
                .and_then(|()| self.check_goal(board))
                .map_err(RecipeError::Invalid)?;
            Net::new(board, self.hidden, self.layers, self.init, self.seed)?;
        }
        Ok(())
    }

    /// Refuses a learner, a teacher and a board that do not go together.
    fn check_way_of_learning(&self, board: Board) -> Result<(), String> {
        use LearnerKind::{Classic, Perceptron, Q};

        // A program may have set the field to a depth or a count that no text could give.
        TeacherKind::try_from(self.teacher.to_string())?;

        let is_larger = board != Board::classic();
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
        Err(objection.into())
    }

    fn check_goal(&self, board: Board) -> Result<(), String> {
        let ends_by_goal = self.games.is_none() && self.goal != Goal::Practice;
        let can_grade_all = board.cells().len() <= MAX_GRADED_CELLS && !self.has_horizon();

        if ends_by_goal && self.min_games > self.max_games {
            Err(format!(
                "min_games is {}, so the goal cannot end a run of at most {} games; \
                 lower min_games, or raise max_games",
                self.min_games, self.max_games
            ))
        } else if self.goal == Goal::Sharp && !can_grade_all {
            Err(format!(
                "the goal \"sharp\" needs horizon = 0 and a board of at most \
                 {MAX_GRADED_CELLS} cells; set the goal \"unbeatable\""
            ))
        } else {
            Ok(())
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
    let message = format!("{key} is {value}, but it goes from {least} to {most}");
    Err(RecipeError::Invalid(message))
}
