//! Who labels and who evaluates, on a board of up to 8×8.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::census::Census;
use super::held_out::HeldOut;
use super::replay::key;
use super::scorer::Scorer;
use super::teacher::Teacher;
use super::{Goal, Recipe, ReplayBuffer, TeacherKind, self_play};
use crate::game::random::scramble;
use crate::game::{Cells, Distinct, Position, Variant};
use crate::limits::{Deadline, Limits, Undecided};
use crate::net::Example;
use crate::player::{AlphaBeta, Coverage, Mcts, Player, PlayerError};

/// With a census, the games that are played side by side between two looks for a stop.
const BATCH: usize = 256;

/// The first positions that a search is asked about are the ones that come up again.
const MAX_REMEMBERED: usize = 200_000;

pub(super) struct Context {
    pub(super) evaluator: Evaluator,
    /// A teacher that takes minimax's place in the games and the labels, but not in evaluations.
    search: Option<Box<dyn Player>>,
    answers: Mutex<FxHashMap<(Cells, Cells), Cells>>,
    seed: u64,
}

/// Minimax. It grades every learner, and teaches unless the recipe says otherwise.
pub(super) enum Evaluator {
    /// Every position is solved beforehand, and graded after each round.
    Census(Census),
    /// Positions are solved as they come up, and some are held out.
    HeldOut(Teacher, HeldOut),
}

impl Context {
    pub(super) fn new(recipe: &Recipe, limits: &Limits) -> Result<Self, Undecided> {
        let is_classic = recipe.board == Variant::CLASSIC && !recipe.has_horizon();

        let evaluator = if is_classic || recipe.goal == Goal::Sharp {
            let distinct = if recipe.symmetry {
                Distinct::Classes
            } else {
                Distinct::Marks
            };
            Evaluator::Census(Census::new(recipe.small_board(), distinct))
        } else {
            // The teacher's tables take a quarter of the memory, and leave the rest to the prover.
            let share = limits.clone().with_megabytes(limits.megabytes() / 4);
            let teacher = Teacher::new(recipe, share)?;
            let held_out = HeldOut::new(recipe, &teacher)?;
            Evaluator::HeldOut(teacher, held_out)
        };

        let limits = limits.clone();
        let search: Option<Box<dyn Player>> = match recipe.teacher {
            TeacherKind::AlphaBeta(depth) => Some(Box::new(AlphaBeta::new(depth as usize, limits))),
            TeacherKind::Mcts(playouts) => Some(Box::new(Mcts::new(playouts, limits))),
            TeacherKind::Minimax | TeacherKind::None => None,
        };

        Ok(Self {
            evaluator,
            search,
            answers: Mutex::default(),
            seed: recipe.seed,
        })
    }

    /// The moves among which the teacher chooses when it plays.
    pub(super) fn teachers_moves(&self, position: &Position) -> Result<Cells, Undecided> {
        let label = self.label(position)?;

        Ok(match self.evaluator {
            Evaluator::Census(_) => label.sound,
            Evaluator::HeldOut(..) => label.best,
        })
    }

    /// Plays these games, and labels the positions in them that are new, in the games' order.
    pub(super) fn play_and_label(
        &self,
        recipe: &Recipe,
        numbers: Range<u64>,
        learner: &dyn Scorer,
        replay: &ReplayBuffer,
        deadline: &Deadline,
    ) -> Result<Vec<Example>, Undecided> {
        let is_new = |key| match &self.evaluator {
            Evaluator::HeldOut(_, held_out) if held_out.contains(key) => false,
            _ => !replay.contains(key),
        };
        let play = |numbers| -> Result<Vec<Example>, Undecided> {
            deadline.check()?;
            let games = self_play::play(recipe, numbers, learner, |it| self.teachers_moves(it))?;

            (games.iter().flat_map(|game| &game.path))
                .filter(|position| !position.is_over() && is_new(key(position)))
                .map(|position| self.label(position))
                .collect()
        };

        let examples: Result<Vec<_>, _> = match self.evaluator {
            // A whole round takes less time than waking a thread.
            Evaluator::Census(_) => (numbers.clone().step_by(BATCH))
                .map(|first| play(first..numbers.end.min(first + BATCH as u64)))
                .collect(),
            Evaluator::HeldOut(..) => (numbers.into_par_iter())
                .map(|number| play(number..number + 1))
                .collect(),
        };
        Ok(examples?.concat())
    }

    fn label(&self, position: &Position) -> Result<Example, Undecided> {
        match (&self.search, &self.evaluator) {
            (Some(search), _) => self.label_by(&**search, position),
            (None, Evaluator::Census(census)) => Ok(census.example(position)),
            (None, Evaluator::HeldOut(teacher, _)) => teacher.label(position),
        }
    }

    /// Whatever the search would play is the label. Its random numbers come from the seed and the
    /// position. So it keeps to its mistakes, and training is the same on any number of threads.
    fn label_by(&self, search: &dyn Player, position: &Position) -> Result<Example, Undecided> {
        let answers = || self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let (own, other) = position.sides();
        let seed = scramble(scramble(self.seed) ^ own.bits()) ^ other.bits();

        let known = answers().get(&(own, other)).copied();
        let moves = match (known, search.nature().coverage()) {
            (Some(moves), _) => Ok(moves),
            (None, Coverage::Listed) => search.choices(position),
            (None, _) => search.pick(position, seed).map(Cells::from),
        };
        let moves = moves.map_err(only_a_limit)?;

        if known.is_none() && answers().len() < MAX_REMEMBERED {
            answers().insert((own, other), moves);
        }
        Ok(Example::new(*position, moves).expect("the game is not over"))
    }
}

/// This crate's own players and searches fail for no other reason.
pub(super) fn only_a_limit(error: PlayerError) -> Undecided {
    match error {
        PlayerError::Undecided(reason) => reason,
        other => unreachable!("only a limit can end a search in training, not: {other}"),
    }
}
