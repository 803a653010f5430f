//! The terms under which bots are marked, and the marking of several at a time.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use super::candidate::Candidate;
use super::marks::{Failures, Marks};
use super::scratch::Scratch;
use super::submissions::{Guess, Submission, Submissions};
use crate::game::{Board, Mark, Position};
use crate::limits::{Limits, Undecided};
use crate::player::PlayerError;
use crate::player::exec::Settings;
use crate::player::exec::python::Form;
use crate::solve::{Oracle, Value};
use crate::verify::{Check, MAX_GRADED_CELLS, Requirement};

const MOVE_TIME: Duration = Duration::from_secs(2);
const TIME_FOR_A_BOT: Duration = Duration::from_secs(300);

/// What the bots are asked. By default: both sides of 3×3.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exam {
    /// The board, of up to 12 cells.
    pub board: Board,
    /// The one side that the bots play.
    pub side: Option<Mark>,
    /// How Python functions are called.
    pub form: Form,
    /// The time and the memory for each bot: five minutes and 1,024 MB by default.
    pub limits: Limits,
    /// The time for a move. Without it that is 2 s, but 10 s after one mark and 60 s before any.
    pub move_time: Option<Duration>,
}

/// Why no bot can be marked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExamError {
    /// The board has too many positions.
    #[error(
        "{0} has too many positions to ask them all: take a board of up to {MAX_GRADED_CELLS} cells"
    )]
    TooLarge(Board),
    /// The one side loses against perfect play.
    #[error("X can force a win on {0}, so no bot is unbeatable as O: leave out --as")]
    LostCause(Board),
}

impl Default for Exam {
    fn default() -> Self {
        Self {
            board: Board::classic(),
            side: None,
            form: Form::default(),
            limits: Limits::default().with_time(TIME_FOR_A_BOT),
            move_time: None,
        }
    }
}

impl Exam {
    /// Marks a bot on each core, and hands each one's marks to `on_marks` as they come.
    /// The result is in the order of the names. After a stop, it says which bots were left out.
    ///
    /// # Errors
    /// If the board is too large, or the side cannot hold it.
    pub fn mark_all(
        &self,
        class: &Submissions,
        mut on_marks: impl FnMut(&Marks),
    ) -> Result<Vec<Marks>, ExamError> {
        self.check()?;

        let next = AtomicUsize::new(0);
        let (sender, finished) = mpsc::channel();

        let mut all: Vec<(usize, Marks)> = std::thread::scope(|scope| {
            for _ in 0..rayon::current_num_threads() {
                let (sender, next) = (sender.clone(), &next);

                scope.spawn(move || {
                    let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    for place in places.take_while(|&place| place < class.all.len()) {
                        let _ = sender.send((place, self.mark(&class.all[place])));
                    }
                });
            }
            drop(sender);
            finished
                .into_iter()
                .inspect(|(_, marks)| on_marks(marks))
                .collect()
        });

        all.sort_by_key(|&(place, _)| place);
        Ok(all.into_iter().map(|(_, marks)| marks).collect())
    }

    fn check(&self) -> Result<(), ExamError> {
        if self.board.cells().len() > MAX_GRADED_CELLS {
            return Err(ExamError::TooLarge(self.board));
        }

        let value = Oracle::default().value(&Position::start(self.board));
        if self.side == Some(Mark::O) && value == Ok(Value::Win) {
            return Err(ExamError::LostCause(self.board));
        }
        Ok(())
    }

    fn mark(&self, submission: &Submission) -> Marks {
        let mut marks = Marks::blank(&submission.name);

        if let Err(cause) = self.examine(submission, &mut marks) {
            marks.obstacle = Some(match cause {
                PlayerError::Undecided(Undecided::Stopped) => "the marking was interrupted".into(),
                cause => cause.to_string(),
            });
        }
        marks
    }

    fn examine(&self, submission: &Submission, marks: &mut Marks) -> Result<(), PlayerError> {
        if self.limits.stop().is_requested() {
            return Err(Undecided::Stopped.into());
        }
        if submission.guesses.is_empty() {
            return Err(refusal(
                "nothing here can be run as it is: unpack, export or compile it first",
            ));
        }

        let scratch = Scratch::new(submission).map_err(not_copied)?;
        let (guess, candidate) = self.candidate(submission, &scratch)?;
        marks.bot = guess.name.clone();

        // The memory limit is for the bot, and not for the answers that are kept here.
        let limits = self
            .limits
            .clone()
            .with_megabytes(Limits::default().megabytes());
        let check = Check::new(Position::start(self.board), Requirement::Unbeatable, limits);

        let (report, ending) = match check
            .with_side(self.side)
            .forgiving()
            .run(&candidate, |_| {})
        {
            Ok(report) => (report, Ok(())),
            Err(unfinished) => (*unfinished.report, Err(unfinished.cause)),
        };
        marks.report = Some(report);

        if candidate.is_given_up() {
            marks.obstacle = Some("it never gave a move, and was given up".into());
        } else if marks.is_partial() {
            let seconds = self.limits.time().as_secs_f64();
            marks.obstacle = Some(format!("its {seconds} s ran out; --time-limit allows more"));
        }

        let (faults, chatter) = candidate.into_notes();
        marks.failures = Failures::by_kind(faults);
        marks.chatter = chatter;
        ending
    }

    /// The submission, run in the way in which it gives the most moves.
    fn candidate<'a>(
        &self,
        submission: &'a Submission,
        scratch: &Scratch,
    ) -> Result<(&'a Guess, Candidate), PlayerError> {
        let limits = self
            .limits
            .clone()
            .with_time(self.move_time.unwrap_or(MOVE_TIME));
        let settings = Settings {
            is_patient: self.move_time.is_none(),
            restarts: true,
            ..Settings::new(limits)
        };
        let is_asked =
            |position: &Position| self.side.is_none_or(|side| side == position.to_move());

        let mut tried = Vec::new();

        for guess in &submission.guesses {
            let file = scratch.runnable(&guess.file).map_err(not_copied)?;
            let launch = guess.kind.launch(&file, &self.form).map_err(refusal)?;
            let launch = scratch.confine(launch, self.limits.megabytes());
            let candidate = Candidate::try_out(launch, &settings, self.board, is_asked)?;

            if candidate.has_passed_its_trials() {
                return Ok((guess, candidate));
            }
            tried.push((guess, candidate));
        }

        let best = tried.into_iter().rev().max_by_key(|(_, it)| it.moves());
        best.ok_or(PlayerError::NoMove)
    }
}

fn refusal(reason: impl ToString) -> PlayerError {
    PlayerError::Failed(reason.to_string().into())
}

fn not_copied(cause: std::io::Error) -> PlayerError {
    refusal(format!("it cannot be copied: {cause}"))
}
