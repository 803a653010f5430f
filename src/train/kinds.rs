//! What can learn, who can teach, and what they aim for.

use std::fmt;

use serde::{Deserialize, Serialize};

/// No game is longer than the largest small board has cells.
const MAX_DEPTH: u32 = 64;
const MAX_PLAYOUTS: u32 = 1_000_000;

/// When training has done its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Every choice is sharp in every position. For boards of up to 12 cells.
    Sharp,
    /// Proved unbeatable.
    Unbeatable,
    /// Nothing is proved: the run plays until its games or its time run out.
    Practice,
}

/// What learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LearnerKind {
    /// A network, taught by the teacher's labels or, with no teacher, by its own games.
    Perceptron,
    /// The paper's memory of scored paths, taught by the results of its games.
    Paths,
    /// Rosenblatt's rule on the nine raw cells of 3×3.
    Classic,
    /// Tabular Q-learning by self-play, with afterstates and symmetry.
    Q,
}

impl LearnerKind {
    /// What a report calls it, such as "path memory".
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Perceptron => "perceptron",
            Self::Paths => "path memory",
            Self::Classic => "classic perceptron",
            Self::Q => "Q-table",
        }
    }

    /// What a report calls one of the numbers that it learns, such as "weight".
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::Perceptron | Self::Classic => "weight",
            Self::Paths => "stored step",
            Self::Q => "value",
        }
    }

    /// Why no training can make it perfect, if that is so.
    pub(crate) fn limitation(self) -> Option<&'static str> {
        (self == Self::Classic).then_some(
            "No weights can make it perfect, since its scores are weighted sums of the cells.\n\
             In .../.o./xxo and .../xxo/oox only cell 1 is optimal.\n\
             In .../.o./xox and .../xxo/oxo only cell 2 is.\n\
             Cell by cell the two pairs hold the same marks, so a move's scores add up to the same in both.\n\
             Cell 1 would have to beat cell 2 in that sum, and also lose to it.\n\
             So the rule never settles: each correction undoes others. As with XOR, it takes a hidden layer.",
        )
    }
}

/// Who labels the positions, and is the opponent in half of the games. It is written as on the
/// command line. Whoever teaches, the exact solver does the grading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum TeacherKind {
    /// `minimax`: exact, unless the recipe has a horizon.
    Minimax,
    /// `none`: the learner has only its own games.
    None,
    /// `alphabeta:DEPTH`
    AlphaBeta(u32),
    /// `mcts:PLAYOUTS`
    Mcts(u32),
}

impl TryFrom<String> for TeacherKind {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let up_to = |most, amount: &str| {
            let amount = amount.trim().parse().ok();
            amount.filter(|amount| (1..=most).contains(amount))
        };

        let teacher = match text.split_once(':') {
            None if text == "minimax" => Some(Self::Minimax),
            None if text == "none" => Some(Self::None),
            Some(("alphabeta", depth)) => up_to(MAX_DEPTH, depth).map(Self::AlphaBeta),
            Some(("mcts", playouts)) => up_to(MAX_PLAYOUTS, playouts).map(Self::Mcts),
            _ => None,
        };
        teacher.ok_or_else(|| {
            format!(
                "a teacher is minimax, none, alphabeta:DEPTH with a depth from 1 to {MAX_DEPTH}, \
                 or mcts:PLAYOUTS with 1 to {MAX_PLAYOUTS} playouts"
            )
        })
    }
}

impl fmt::Display for TeacherKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Minimax => write!(formatter, "minimax"),
            Self::None => write!(formatter, "none"),
            Self::AlphaBeta(depth) => write!(formatter, "alphabeta:{depth}"),
            Self::Mcts(playouts) => write!(formatter, "mcts:{playouts}"),
        }
    }
}

impl From<TeacherKind> for String {
    fn from(teacher: TeacherKind) -> Self {
        teacher.to_string()
    }
}
