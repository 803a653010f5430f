//! Alpha-beta or Monte Carlo tree search as a teacher. Whatever it would play is the label.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Recipe, TeacherKind};
use crate::game::random::scramble;
use crate::game::{Cells, Position};
use crate::limits::{Limits, Undecided};
use crate::net::Example;
use crate::player::{AlphaBeta, Coverage, Mcts, Player, PlayerError};

/// The first positions that it is asked about are the ones that come up again.
const MAX_REMEMBERED: usize = 200_000;

/// Its random numbers come from the seed and the position. So it keeps to its mistakes, and
/// training is the same on any number of threads.
pub(super) struct SearchTeacher {
    search: Box<dyn Player>,
    seed: u64,
    answers: Mutex<FxHashMap<(Cells, Cells), Cells>>,
}

impl SearchTeacher {
    /// The recipe's teacher, if that is a search.
    pub(super) fn new(recipe: &Recipe, limits: Limits) -> Option<Self> {
        let search: Box<dyn Player> = match recipe.teacher {
            TeacherKind::AlphaBeta(depth) => Box::new(AlphaBeta::new(depth as usize, limits)),
            TeacherKind::Mcts(playouts) => Box::new(Mcts::new(playouts, limits)),
            TeacherKind::Minimax | TeacherKind::None => return None,
        };

        Some(Self {
            search,
            seed: recipe.seed,
            answers: Mutex::default(),
        })
    }

    pub(super) fn label(&self, position: &Position) -> Result<Example, Undecided> {
        let answers = || self.answers.lock().unwrap_or_else(PoisonError::into_inner);

        let known = answers().get(&position.sides()).copied();
        let moves = known.map_or_else(|| self.search(position), Ok)?;

        if known.is_none() && answers().len() < MAX_REMEMBERED {
            answers().insert(position.sides(), moves);
        }
        Ok(Example::new(*position, moves).expect("the game is not over"))
    }

    fn search(&self, position: &Position) -> Result<Cells, Undecided> {
        let (own, other) = position.sides();
        let seed = scramble(scramble(self.seed) ^ own.bits()) ^ other.bits();

        let moves = match self.search.nature().coverage() {
            Coverage::Listed => self.search.choices(position),
            _ => self.search.pick(position, seed).map(Cells::from),
        };
        moves.map_err(|error| match error {
            PlayerError::Undecided(reason) => reason,
            other => unreachable!("only a limit can end a search of a board, not: {other}"),
        })
    }
}
