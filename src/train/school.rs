//! Who labels and who examines, on a small board and on a large one.

use std::ops::Range;

use rayon::prelude::*;

use super::census::Census;
use super::held_out::HeldOut;
use super::lessons::key;
use super::scorer::Scorer;
use super::search_teacher::SearchTeacher;
use super::teacher::Teacher;
use super::{Goal, Lessons, Recipe, self_play};
use crate::game::{Board, Cells, Distinct, Position};
use crate::limits::{Deadline, Limits, Undecided};
use crate::net::Example;

/// On a small board, the games that are played side by side between two looks for a stop.
const BATCH: usize = 256;

pub(super) struct School {
    pub(super) examiner: Examiner,
    /// A teacher that takes minimax's place in the games and the lessons, but not in the reviews.
    search: Option<SearchTeacher>,
}

/// Minimax. It grades every learner, and teaches unless the recipe says otherwise.
pub(super) enum Examiner {
    /// Every position is solved beforehand, and graded after each round.
    Small(Census),
    /// Positions are solved as they come up, and some are held out.
    Large(Teacher, HeldOut),
}

impl Examiner {
    fn new(recipe: &Recipe, limits: &Limits) -> Result<Self, Undecided> {
        let is_classic = recipe.board() == Board::classic() && !recipe.has_horizon();
        if is_classic || recipe.goal == Goal::Sharp {
            let distinct = if recipe.symmetry {
                Distinct::Classes
            } else {
                Distinct::Marks
            };
            return Ok(Self::Small(Census::new(recipe.board(), distinct)));
        }

        // The teacher's tables take a quarter of the memory, and leave the rest to the prover.
        let teacher = Teacher::new(
            recipe,
            limits.clone().with_megabytes(limits.megabytes() / 4),
        )?;
        let held_out = HeldOut::new(recipe, &teacher)?;
        Ok(Self::Large(teacher, held_out))
    }
}

impl School {
    pub(super) fn new(recipe: &Recipe, limits: &Limits) -> Result<Self, Undecided> {
        Ok(Self {
            examiner: Examiner::new(recipe, limits)?,
            search: SearchTeacher::new(recipe, limits.clone()),
        })
    }

    /// The moves among which the teacher chooses when it plays.
    pub(super) fn teachers_moves(&self, position: &Position) -> Result<Cells, Undecided> {
        let label = self.label(position)?;

        Ok(match self.examiner {
            Examiner::Small(_) => label.sound,
            Examiner::Large(..) => label.best,
        })
    }

    /// Plays these games, and labels the positions in them that are new, in the games' order.
    pub(super) fn play_and_label(
        &self,
        recipe: &Recipe,
        numbers: Range<u64>,
        learner: &dyn Scorer,
        lessons: &Lessons,
        deadline: &Deadline,
    ) -> Result<Vec<Example>, Undecided> {
        let play = |numbers| {
            deadline.check()?;
            let games = self_play::play(recipe, numbers, learner, |position| {
                self.teachers_moves(position)
            })?;

            let positions = games.iter().flat_map(|game| &game.path);
            positions
                .filter(|position| !position.is_over())
                .filter_map(|position| self.label_if_new(position, lessons))
                .collect::<Result<Vec<Example>, Undecided>>()
        };

        let examples: Result<Vec<_>, _> = match self.examiner {
            // A whole round takes less time than waking a thread.
            Examiner::Small(_) => (numbers.clone().step_by(BATCH))
                .map(|first| play(first..numbers.end.min(first + BATCH as u64)))
                .collect(),
            Examiner::Large(..) => (numbers.into_par_iter())
                .map(|number| play(number..number + 1))
                .collect(),
        };
        Ok(examples?.concat())
    }

    fn label_if_new(
        &self,
        position: &Position,
        lessons: &Lessons,
    ) -> Option<Result<Example, Undecided>> {
        let key = key(position);
        let is_held_out =
            matches!(&self.examiner, Examiner::Large(_, held_out) if held_out.contains(key));

        (!lessons.contains(key) && !is_held_out).then(|| self.label(position))
    }

    fn label(&self, position: &Position) -> Result<Example, Undecided> {
        match (&self.search, &self.examiner) {
            (Some(search), _) => search.label(position),
            (None, Examiner::Small(census)) => Ok(census.example(position)),
            (None, Examiner::Large(teacher, _)) => teacher.label(position),
        }
    }
}
