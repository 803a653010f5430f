//! Tries a student's files, and marks the one that plays best, on each side.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::marks::{Marks, Obstacle};
use super::scratch::{Kind, Scratch};
use super::submissions::{Candidate, Class, Submission};
use crate::game::{self, Board, Cells, Distinct, Mark, Position};
use crate::limits::Limits;
use crate::player::exec::python::Form;
use crate::player::exec::{Fault, FaultKind, Program, Protocol, Settings};
use crate::player::{Coverage, Nature, Player, PlayerError};
use crate::solve::{Oracle, Value};
use crate::verify::check::{Check, MAX_GRADED_CELLS};

const MOVE_TIME: Duration = Duration::from_secs(2);

/// The trials are drawn from about so many positions past the opening.
const TRIALS: usize = 96;

/// A bot that has never given a move is given up after so many failures, or so many timeouts.
const MAX_FAILURES: usize = 24;
const MAX_TIMEOUTS: usize = 3;

/// What Python, Node and Ruby say when a program needs a package that is not there.
const NO_PACKAGE: [&str; 3] = ["ModuleNotFoundError", "MODULE_NOT_FOUND", "(LoadError)"];

/// What the bots are asked.
pub(crate) struct Exam {
    pub(crate) board: Board,
    /// The one side that the bots play.
    pub(crate) side: Option<Mark>,
    pub(crate) form: Form,
    /// The time and the memory for each bot.
    pub(crate) limits: Limits,
    /// Without it a move gets 2 s, but 10 s after one mark and 60 s before any.
    pub(crate) move_time: Option<Duration>,
}

/// Why no bot can be marked.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ExamError {
    #[error(
        "{0} has too many positions to ask them all: take a board of up to {MAX_GRADED_CELLS} cells"
    )]
    TooLarge(Board),
    #[error("X can force a win on {0}, so no bot is unbeatable as O")]
    LostCause(Board),
}

/// Positions in which a move can be wrong, each with its optimal moves.
type Trials = [(Position, Cells)];

impl Exam {
    pub(crate) const USUAL_TIME: Duration = Duration::from_secs(300);

    /// Marks a bot on each core, and hands over each one's place in the class and its marks as they
    /// come. After a stop, the rest come at once, as interrupted.
    pub(crate) fn mark_all(
        &self,
        class: &Class,
        mut on_marks: impl FnMut(usize, Marks),
    ) -> Result<(), ExamError> {
        let trials = self.trials()?;
        let next = AtomicUsize::new(0);
        let (sender, finished) = mpsc::channel();

        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, rayon::current_num_threads()) {
                let (next, trials) = (&next, &trials);

                scope.spawn(move || {
                    let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    for place in places.take_while(|&place| place < class.submissions.len()) {
                        let marks = self.mark(class, &class.submissions[place], trials);
                        let _ = sender.send((place, marks));
                    }
                });
            }
            for (place, marks) in finished {
                on_marks(place, marks);
            }
        });
        Ok(())
    }

    /// The quickest come first.
    fn trials(&self) -> Result<Vec<(Position, Cells)>, ExamError> {
        let (start, mut oracle) = (Position::start(self.board), Oracle::default());

        if self.board.cells().len() > MAX_GRADED_CELLS {
            return Err(ExamError::TooLarge(self.board));
        }
        if self.side == Some(Mark::O) && oracle.value(&start) == Ok(Value::Win) {
            return Err(ExamError::LostCause(self.board));
        }

        let is_asked = |it: &Position| !it.is_over() && self.side != Some(it.to_move().other());
        let all: Vec<_> = game::all_positions(self.board, Distinct::Classes)
            .filter(is_asked)
            .collect();
        let is_tiny = all.len() <= TRIALS;

        let trials = (all.iter().rev().step_by(all.len().div_ceil(TRIALS).max(1)))
            .filter(|it| is_tiny || it.fewest_marks_first().0 >= 2)
            .filter_map(|it| Some((*it, oracle.optimal_moves(it).ok()?)))
            .filter(|(it, optimal)| is_tiny || *optimal != it.legal_moves());
        Ok(trials.collect())
    }

    fn mark(&self, class: &Class, submission: &Submission, trials: &Trials) -> Marks {
        let blank = || {
            let first = submission.candidates.first().map(|it| &it.file.name);
            let student = &submission.student;
            Marks::blank(student, first.unwrap_or(student), self.board)
        };

        let mut marks = blank();
        let ending = (self.choose(class, submission, trials, &mut marks))
            .and_then(|bot| self.examine(bot, &mut marks));

        // A program that was ended by an interruption is not to blame.
        match ending {
            _ if self.limits.stop().is_requested() => blank().without_marks(Obstacle::Interrupted),
            Err(obstacle) => blank().without_marks(obstacle),
            Ok(()) => marks,
        }
    }

    /// The file whose moves are worth most in the trials. What was handed out is a last resort.
    fn choose<'a>(
        &self,
        class: &Class,
        submission: &'a Submission,
        trials: &Trials,
        marks: &mut Marks,
    ) -> Result<Bot<'a>, Obstacle> {
        let mut best: Option<Bot> = None;
        let mut failures: Vec<(&Candidate, Obstacle)> = Vec::new();

        for candidate in &submission.candidates {
            let is_settled = |best: &Bot| {
                best.optimal() == trials.len()
                    || candidate.is_handed_out && !best.candidate.is_handed_out
            };
            if best.as_ref().is_some_and(is_settled) || self.limits.stop().is_requested() {
                break;
            }

            for &kind in &candidate.kinds {
                match self.try_out(class, submission, candidate, kind, trials) {
                    Ok(bot) => {
                        failures.retain(|(it, _)| it.file.path != candidate.file.path);
                        best = best
                            .filter(|it| it.optimal() >= bot.optimal())
                            .or(Some(bot));
                        break;
                    }
                    Err(obstacle) => failures.push((candidate, obstacle)),
                }
            }
        }

        // The file that failed may be the real solution, and the one that plays only a starter.
        let is_machines = |it: &Obstacle| matches!(it, Obstacle::Machine(_));
        let rival = failures.iter().find(|(_, it)| is_machines(it));
        let rival = rival.or(failures.iter().find(|(it, _)| it.defines_the_function));

        match (best, rival) {
            (Some(bot), Some((_, obstacle))) if !bot.has_a_perfect_side() => {
                if is_machines(obstacle) || bot.candidate.is_handed_out {
                    return Err(obstacle.clone());
                }
                marks.add_note(format!("Another file may have been meant, but {obstacle}."));
                Ok(bot)
            }
            (Some(bot), _) => Ok(bot),
            (None, rival) => {
                let failure = rival.or(failures.first()).map(|(_, it)| it);
                let unbuilt = "nothing in it can be run as it is: it must be unpacked or compiled";
                let known = failure.or(submission.obstacle.as_ref()).cloned();
                Err(known.unwrap_or(Obstacle::Work(unbuilt.into())))
            }
        }
    }

    /// The bot, if most of its answers on one side are legal.
    fn try_out<'a>(
        &self,
        class: &Class,
        submission: &Submission,
        candidate: &'a Candidate,
        kind: Kind,
        trials: &Trials,
    ) -> Result<Bot<'a>, Obstacle> {
        let (file, megabytes) = (&candidate.file, self.limits.megabytes());
        let fresh_copy =
            || Scratch::new((file, kind), &submission.files, &class.helpers, megabytes);
        let (mut scratch, mut form) = (fresh_copy()?, None);

        if kind == Kind::Function {
            match Form::find(&scratch.launch(&self.form)?, self.board, &self.limits) {
                Ok(found) => (scratch, form) = (fresh_copy()?, Some(found)),
                Err(unfit) => {
                    scratch.check_the_machine()?;
                    return Err(Obstacle::of(
                        unfit.lacks_package,
                        format!("{} {unfit}", file.name),
                    ));
                }
            }
        }

        let limits = self
            .limits
            .clone()
            .with_time(self.move_time.unwrap_or(MOVE_TIME));
        let settings = Settings {
            is_patient: self.move_time.is_none(),
            restarts: true,
            ..Settings::new(limits)
        };
        let launch = scratch.launch(form.as_ref().unwrap_or(&self.form))?;

        let mut program = Program::launch(launch, Protocol::Lenient(Default::default()), settings)?;
        let (mut tallies, mut faults) = ([Tally::default(); 2], Vec::<Fault>::new());

        for (asked, (position, optimal)) in trials.iter().enumerate() {
            let timeouts = faults.iter().filter(|it| it.kind == FaultKind::TimedOut);
            if faults.len() == asked && (asked >= MAX_FAILURES || timeouts.count() >= MAX_TIMEOUTS)
            {
                break;
            }

            let tally = &mut tallies[position.to_move() as usize];
            tally.asked += 1;
            match program.ask(&(*position).into()) {
                Ok(cell) => {
                    tally.legal += 1;
                    tally.optimal += usize::from(optimal.contains(cell));
                }
                Err(error) => faults.push(Fault::of(&error).cloned().ok_or(error)?),
            }
        }

        if let Some(fault) = faults.first()
            && tallies.iter().all(|it| it.legal * 2 <= it.asked)
        {
            scratch.check_the_machine()?;
            let lacks_package = NO_PACKAGE.iter().any(|it| fault.to_string().contains(it));
            let reason = format!(
                "{} gives too few legal moves: {}",
                file.name,
                fault.summary()
            );
            return Err(Obstacle::of(lacks_package, reason));
        }

        Ok(Bot {
            player: Forgiven(Mutex::new((program, FxHashMap::default()))),
            candidate,
            form,
            tallies,
            scratch,
        })
    }

    fn examine(&self, bot: Bot, marks: &mut Marks) -> Result<(), Obstacle> {
        let started = Instant::now();
        let mut reports = Vec::new();

        // O has the quicker moves, and what it leaves of its half of the time goes to X.
        let sides = [Mark::O, Mark::X]
            .into_iter()
            .filter(|&it| self.side != Some(it.other()));
        let (played, unplayed): (Vec<_>, Vec<_>) = sides.partition(|&side| {
            let tally = bot.tallies[side as usize];
            tally.legal > 0 || tally.asked == 0
        });

        for (&side, sides_left) in played.iter().zip((1..=played.len() as u32).rev()) {
            // The memory limit is for the bot, and not for the answers that are kept here.
            let time = self.limits.time().saturating_sub(started.elapsed()) / sides_left;
            let limits = Limits::default().with_stop(self.limits.stop().clone());

            let check = Check {
                side: Some(side),
                limits: limits.with_time(time),
                ..Check::new(Position::start(self.board))
            };
            let mut report = check.run(&bot.player, |_| {});

            if let Some(failure) = report.failure.take() {
                return Err(failure.into());
            }
            reports.push(report);
        }

        let state = bot.player.0.into_inner();
        let (program, faults) = state.unwrap_or_else(PoisonError::into_inner);
        if !faults.is_empty() {
            bot.scratch.check_the_machine()?;
        }

        marks.bot = bot.candidate.file.name.clone();
        marks.form = bot.form.map(|it| it.to_string());
        marks.add_reports(reports, unplayed.first().copied(), self.limits.time());
        marks.add_output(faults.into_iter().collect(), program.chatter());
        Ok(())
    }
}

/// A file that has passed its trials.
struct Bot<'a> {
    /// It comes first, so that the program has ended when its folder is removed.
    player: Forgiven,
    candidate: &'a Candidate,
    form: Option<Form>,
    /// As X, and as O.
    tallies: [Tally; 2],
    scratch: Scratch,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    asked: usize,
    legal: usize,
    optimal: usize,
}

impl Bot<'_> {
    fn optimal(&self) -> usize {
        self.tallies.iter().map(|it| it.optimal).sum()
    }

    fn has_a_perfect_side(&self) -> bool {
        (self.tallies.iter()).any(|it| it.asked > 0 && it.optimal == it.asked)
    }
}

/// A program that forfeits only the position in which it fails. It keeps those failures.
struct Forgiven(Mutex<(Program, FxHashMap<Position, Fault>)>);

impl Player for Forgiven {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let (program, faults) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);

        program
            .ask(&(*position).into())
            .map(Cells::from)
            .or_else(|error| {
                faults.insert(*position, Fault::of(&error).cloned().ok_or(error)?);
                Ok(Cells::NONE)
            })
    }

    fn nature(&self) -> Nature {
        let mut nature = Nature::new(Coverage::Observed);
        nature.may_forfeit = true;
        nature
    }
}
