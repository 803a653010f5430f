//! A round of training: what a learner is given, and what it must do.

use std::ops::Range;

use super::school::School;
use super::scorer::Scorer;
use super::self_play::{self, Game};
use super::{Lessons, Progress, Recipe, TrainError};
use crate::game::Position;
use crate::limits::{Deadline, Undecided};
use crate::net::{CellScore, Example};

/// Full steps would soon undo a goal that was only just met.
const SHARE_ONCE_GOAL_IS_MET: f64 = 0.1;

pub(super) trait Learner: Scorer {
    /// Plays the round's games, and learns from them.
    ///
    /// After an error it must be as it was before the games that the round has not counted.
    fn play_round(&mut self, round: &mut Round) -> Result<(), TrainError>;

    /// Whether it changes only at the end of a whole round, and not with each game.
    fn waits_for_whole_rounds(&self) -> bool {
        false
    }

    /// Hears which positions a review found hard. Gives the number of examples that it has now.
    fn revise(&self, _hard: Vec<Example>, _lessons: &mut Lessons) -> usize {
        self.parameters()
    }

    /// How many numbers it has learned.
    fn parameters(&self) -> usize;

    /// The score of each legal move of a position on its board, with its parts.
    fn scores(&self, position: &Position) -> Vec<CellScore>;
}

pub(super) struct Round<'a> {
    pub(super) recipe: &'a Recipe,
    pub(super) school: &'a School,
    pub(super) progress: &'a mut Progress,
    /// The games that the run has played. Those of this round may be among them.
    pub(super) played: &'a mut u64,
    /// The numbers of the whole round's games.
    pub(super) numbers: Range<u64>,
    /// Long work looks at this often, so that a stop is obeyed at once.
    pub(super) deadline: &'a Deadline,
}

impl Round<'_> {
    /// The games played at the end of the round, or of the run if that comes first.
    pub(super) fn end(&self) -> u64 {
        let last = self.recipe.games.unwrap_or(self.recipe.max_games);
        self.numbers.end.min(last)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.end() == self.numbers.end
    }

    /// The steps of study. A short round gets its share of them.
    pub(super) fn steps(&self) -> u64 {
        let games = self.numbers.end - self.numbers.start;
        (self.recipe.steps_per_round * games).div_ceil(self.recipe.games_per_round)
    }

    pub(super) fn step_size(&self) -> f32 {
        let mut size = self.recipe.learning_rate;

        if self.recipe.slow_down != 0 {
            size /= 1.0 + self.numbers.start as f64 / self.recipe.slow_down as f64;
        }
        if self.progress.is_goal_met && self.recipe.heeds_reviews() {
            size *= SHARE_ONCE_GOAL_IS_MET;
        }
        size as f32
    }

    /// Plays the whole round's games, for a learner that needs no labels.
    pub(super) fn all_games(&self, learner: &dyn Scorer) -> Result<Vec<Game>, Undecided> {
        self.play(self.numbers.clone(), learner)
    }

    fn play(&self, numbers: Range<u64>, learner: &dyn Scorer) -> Result<Vec<Game>, Undecided> {
        self.deadline.check()?;
        self_play::play(self.recipe, numbers, learner, |position| {
            self.school.teachers_moves(position)
        })
    }

    /// Plays and counts one more game, for a learner that learns from each before the next.
    pub(super) fn next_game(&mut self, learner: &dyn Scorer) -> Result<Option<Game>, Undecided> {
        let number = *self.played;
        if number >= self.end() {
            return Ok(None);
        }

        let mut games = self.play(number..number + 1, learner)?;

        // What the last review found no longer holds.
        self.progress.is_goal_met = false;
        *self.played += 1;
        Ok(games.pop())
    }

    /// Plays all the games, and adds the teacher's labels of their positions to the lessons.
    /// Then comes `study`, and this gives its result. A round that is cut short gives none: it is
    /// studied when a resumed run completes it.
    pub(super) fn teach<T>(
        &mut self,
        learner: &dyn Scorer,
        study: impl FnOnce(&Self) -> Result<T, TrainError>,
    ) -> Result<Option<T>, TrainError> {
        let numbers = *self.played..self.end();
        let lessons = &mut self.progress.lessons;
        let examples =
            (self.school).play_and_label(self.recipe, numbers, learner, lessons, self.deadline)?;
        let additions = lessons.add_all(examples);

        let is_due = self.is_whole() && self.progress.lessons.len() > 0;
        let studied = is_due.then(|| study(self)).transpose();

        // After a stop the games are played again, and must find the lessons as they were.
        if let Err(TrainError::Undecided(_)) = studied {
            self.progress.lessons.take_back(additions);
        }
        studied
    }
}
