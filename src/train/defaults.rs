//! The recipe that each board gets when nothing else is asked for.

use std::time::Duration;

use super::{Goal, LearnerKind, MAX_GAMES, Recipe, TeacherKind};
use crate::game::{Board, Variant};
use crate::net::Init;

impl Default for Recipe {
    /// The nine-input perceptron, until it is sharp.
    fn default() -> Self {
        Self {
            board: Variant::CLASSIC,
            learner: LearnerKind::Perceptron,
            teacher: TeacherKind::Minimax,
            detectors: true,
            symmetry: true,
            init: Init::Rules,
            hidden: 16,
            layers: 1,
            seed: 1,
            goal: Goal::Sharp,
            games: None,
            // Enough rounds for a curve of twenty points.
            min_games: 100,
            max_games: 100_000,
            games_per_round: 200,
            exploration: 0.8,
            horizon: 0,
            steps_per_round: 40,
            batch_size: 32,
            learning_rate: 0.04,
            slow_down: 0,
            polish: 1.0,
            discount: 0.9,

            // These are for five in a row.
            first_nodes: 150,
            nodes: 4000,
            growth: 1000,
            lambda: 0.75,
            value_weight: 4.0,
            memory: 0.6,
            reuse: 6.0,
            averaging: 0.05,
        }
    }
}

impl Recipe {
    /// The default recipe for a board and a learner.
    pub fn new(board: impl Into<Variant>, learner: LearnerKind) -> Self {
        let board = board.into();
        let usual = match board.small() {
            Some(small) if small == Board::classic() => Self::default(),
            Some(small) => larger(small),
            None => five_in_a_row(),
        };
        let recipe = Self {
            board,
            learner,
            ..usual
        };

        match learner {
            LearnerKind::Perceptron => recipe,
            LearnerKind::Paths => Self {
                goal: recipe.modest_goal(),
                exploration: 0.2,
                ..recipe
            },
            LearnerKind::Classic => Self {
                hidden: 0,
                detectors: false,
                symmetry: false,
                max_games: 10_000,
                learning_rate: 1.0,
                ..recipe
            },
            LearnerKind::Q => Self {
                teacher: TeacherKind::None,
                hidden: 0,
                detectors: false,
                goal: recipe.modest_goal(),
                // No move's outcome is left to chance, so there is no noise to average away.
                learning_rate: 1.0,
                slow_down: 0,
                ..recipe
            },
        }
    }

    /// The same with another teacher, and with the defaults that suit it.
    pub(crate) fn with_teacher(self, teacher: TeacherKind) -> Self {
        let recipe = Self { teacher, ..self };

        match (recipe.learner, teacher) {
            // A move's worth is harder to learn than which move is best.
            (LearnerKind::Perceptron, TeacherKind::None) => Self {
                goal: recipe.modest_goal(),
                hidden: 64,
                steps_per_round: 200,
                slow_down: 1000,
                // Before this its estimates swing so much that a proof would be luck.
                min_games: 3000,
                ..recipe
            },
            // More games would not mend a teacher's own mistakes.
            (LearnerKind::Perceptron, TeacherKind::AlphaBeta(_) | TeacherKind::Mcts(_)) => Self {
                goal: recipe.modest_goal(),
                max_games: 20_000,
                ..recipe
            },
            _ => recipe,
        }
    }

    /// How long a run may take unless it is told otherwise. An exact count of games has no limit.
    pub(crate) fn usual_time(&self) -> Option<Duration> {
        let minutes = if self.is_for_engine() { 10 } else { 30 };
        self.games.is_none().then(|| Duration::from_mins(minutes))
    }

    /// Only minimax's labels say which moves are sharp.
    fn modest_goal(&self) -> Goal {
        match self.goal {
            Goal::Sharp => Goal::Unbeatable,
            other => other,
        }
    }
}

fn larger(board: Board) -> Recipe {
    let exact = Recipe {
        hidden: 32,
        layers: 2,
        goal: Goal::Unbeatable,
        min_games: 1000,
        max_games: 50_000,
        exploration: 0.3,
        steps_per_round: 200,
        batch_size: 128,
        learning_rate: 0.005,
        slow_down: 4000,
        polish: 0.3,
        ..Recipe::default()
    };

    if board.cells().len() <= 25 || board.k() <= 3 {
        return exact;
    }

    // Here the first player has a quick win, which is all that the proof needs; with more room it
    // is quicker. It is the drawn side lines that an exact teacher would take minutes over.
    if board.k() == 4 && board.rows().min(board.columns()) >= 5 {
        let horizon = if board.cells().len() <= 36 { 6 } else { 5 };
        return Recipe { horizon, ..exact };
    }

    Recipe {
        goal: Goal::Practice,
        horizon: 4,
        max_games: 20_000,
        exploration: 0.15,
        polish: 0.7,
        ..exact
    }
}

fn five_in_a_row() -> Recipe {
    Recipe {
        goal: Goal::Practice,
        min_games: 0,
        max_games: MAX_GAMES,
        games_per_round: 256,
        exploration: 0.05,
        batch_size: 256,
        learning_rate: 0.003,
        slow_down: 12_000,
        ..Recipe::default()
    }
}
