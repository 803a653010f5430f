//! A round of training: what a learner is given, and what it must do.

use std::ops::Range;

use super::school::School;
use super::scorer::Scorer;
use super::self_play::{self, Game};
use super::{Lessons, Progress, Recipe, TrainError};
use crate::game::Position;
use crate::limits::{Deadline, Undecided};
use crate::net::{CellScore, Example};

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

    /// Plays and counts one more game, for a learner that learns from each before the next.
    pub(super) fn next_game(&mut self, learner: &dyn Scorer) -> Result<Option<Game>, Undecided> {
        let number = *self.played;
        if number >= self.end() {
            return Ok(None);
        }

        self.deadline.check()?;
        let teacher = |position: &_| self.school.teachers_moves(position);
        let mut games = self_play::play(self.recipe, number..number + 1, learner, teacher)?;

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
