//! Tries a student's files, and marks the one that plays best, on each side.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::marks::{Marks, Obstacle};
use super::scratch::{Kind, Scratch};
use super::submissions::{Candidate, Class, Submission};
use crate::game::{self, Board, Cells, Distinct, Mark, Position};
use crate::limits::{Limits, locked};
use crate::player::exec::python::Form;
use crate::player::exec::{Fault, FaultKind, Program, Protocol, Settings};
use crate::player::{Agent, Coverage, Nature, Player, PlayerError};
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
        on_marks: impl FnMut(usize, Marks) + Send,
    ) -> Result<(), ExamError> {
        let trials = self.trials()?;
        let waiting = Mutex::new(class.submissions.iter().enumerate());
        let (next, on_marks) = (|| locked(&waiting).next(), Mutex::new(on_marks));

        std::thread::scope(|scope| {
            for _ in 0..rayon::current_num_threads() {
                scope.spawn(|| {
                    while let Some((place, work)) = next() {
                        let marks = self.mark(class, work, &trials);
                        locked(&on_marks)(place, marks);
                    }
                });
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

    fn mark(&self, class: &Class, work: &Submission, trials: &Trials) -> Marks {
        let first = work.candidates.first().map(|it| &it.file.name);
        let blank = || Marks {
            student: work.student.clone(),
            bot: first.unwrap_or(&work.student).clone(),
            board: self.board.to_string(),
            ..Marks::default()
        };

        let mut marks = blank();
        let try_out = |candidate, kind| self.try_out(class, work, candidate, kind, trials);
        let ending =
            choose(work, &try_out, &mut marks).and_then(|bot| self.examine(bot, &mut marks));

        // A program that was ended by an interruption is not to blame.
        if let Err(obstacle) = self.go_on().and(ending) {
            marks = blank();
            marks.leave_blank(obstacle);
        }
        marks
    }

    fn go_on(&self) -> Result<(), Obstacle> {
        self.limits.stop().check().or(Err(Obstacle::Interrupted))
    }

    /// The bot, if most of its answers on one side are legal.
    fn try_out<'a>(
        &self,
        class: &Class,
        work: &Submission,
        candidate: &'a Candidate,
        kind: Kind,
        trials: &Trials,
    ) -> Result<Bot<'a>, Obstacle> {
        self.go_on()?;
        let (file, megabytes) = (&candidate.file, self.limits.megabytes());
        let fresh_copy = || Scratch::new((file, kind), &work.files, &class.helpers, megabytes);
        let (mut scratch, mut form) = (fresh_copy()?, None);

        let refusal = |scratch: &Scratch, lacks_package, reason| {
            let own = Obstacle::of(lacks_package, format!("{} {reason}", file.name));
            Err(scratch.check_the_machine().err().unwrap_or(own))
        };

        if kind == Kind::Function {
            match Form::find(&scratch.launch(&self.form)?, self.board, &self.limits) {
                Ok(found) => (scratch, form) = (fresh_copy()?, Some(found)),
                Err(unfit) => return refusal(&scratch, unfit.lacks_package, unfit.reason),
            }
        }

        let move_time = self.move_time.unwrap_or(MOVE_TIME);
        let settings = Settings {
            protocol: Protocol::Lenient,
            limits: self.limits.clone().with_time(move_time),
            is_patient: self.move_time.is_none(),
            restarts: true,
            ..Settings::default()
        };
        let launch = scratch.launch(form.as_ref().unwrap_or(&self.form))?;

        let mut program = Program::start(launch, settings).map_err(Obstacle::machine)?;
        let (tallies, faults) = run_trials(&mut program, trials).map_err(Obstacle::machine)?;

        if let Some(fault) = faults.first()
            && tallies.iter().all(|it| it.legal * 2 <= it.asked)
        {
            let lacks_package = NO_PACKAGE.iter().any(|it| fault.to_string().contains(it));
            let reason = match lacks_package {
                true => format!("needs a package that is not installed: {}", fault.summary()),
                false => format!("gives too few legal moves: {}", fault.summary()),
            };
            return refusal(&scratch, lacks_package, reason);
        }

        Ok(Bot {
            running: Mutex::new((program, FxHashMap::default())),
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
        let mut sides = self.side.map_or(vec![Mark::O, Mark::X], |side| vec![side]);
        let never_moves = |it: Tally| it.legal == 0 && it.asked > 0;
        let unplayed = sides
            .extract_if(.., |side| never_moves(bot.tallies[*side as usize]))
            .next();

        for (done, &side) in sides.iter().enumerate() {
            // The memory limit is for the bot, and not for the answers that are kept here.
            let time_left = self.limits.time().saturating_sub(started.elapsed());
            let limits = Limits::default().with_stop(self.limits.stop().clone());

            let check = Check {
                side: Some(side),
                limits: limits.with_time(time_left / (sides.len() - done) as u32),
                ..Check::new(Position::start(self.board))
            };
            reports.insert(0, check.run(&bot, |_| {}));

            if let Some(failure) = &reports[0].failure {
                return Err(Obstacle::machine(failure));
            }
        }

        let (program, faults) = &mut *locked(&bot.running);
        if !faults.is_empty() {
            bot.scratch.check_the_machine()?;
        }

        marks.bot = bot.candidate.file.name.clone();
        marks.form = bot.form.as_ref().map(Form::to_string);
        marks.add_reports(reports, unplayed);
        marks.add_output(faults.drain().collect(), program.chatter());
        Ok(())
    }
}

/// The file whose moves are worth most in the trials. What was handed out is a last resort.
fn choose<'a>(
    work: &'a Submission,
    try_out: &dyn Fn(&'a Candidate, Kind) -> Result<Bot<'a>, Obstacle>,
    marks: &mut Marks,
) -> Result<Bot<'a>, Obstacle> {
    let mut bots: Vec<Bot> = Vec::new();
    let mut failures: Vec<(&Candidate, Obstacle)> = Vec::new();

    for candidate in &work.candidates {
        if candidate.is_handed_out && bots.iter().any(|it| !it.candidate.is_handed_out) {
            break;
        }

        let earlier = failures.len();
        for &kind in &candidate.kinds {
            match try_out(candidate, kind) {
                Ok(bot) => {
                    failures.truncate(earlier);
                    bots.push(bot);
                    break;
                }
                Err(obstacle) => failures.push((candidate, obstacle)),
            }
        }
    }

    // A file that failed may be the real solution, and the one that plays only a starter.
    let is_machines = |it: &Obstacle| matches!(it, Obstacle::Machine(_));
    failures.sort_by_key(|(file, it)| (!is_machines(it), !file.defines_the_function));
    bots.sort_by_key(|it| Reverse(it.tallies[0].optimal + it.tallies[1].optimal));

    let Some(bot) = (!bots.is_empty()).then(|| bots.remove(0)) else {
        let unbuilt = "nothing in it can be run as it is: it must be unpacked or compiled";
        let known = failures.first().map(|it| &it.1).or(work.obstacle.as_ref());
        return Err(known.cloned().unwrap_or(Obstacle::Work(unbuilt.into())));
    };

    if let Some((file, obstacle)) = failures.first()
        && !(bot.tallies.iter()).any(|it| it.asked > 0 && it.optimal == it.asked)
    {
        if is_machines(obstacle) || file.defines_the_function && bot.candidate.is_handed_out {
            return Err(obstacle.clone());
        } else if file.defines_the_function {
            marks.add_note(format!("Another file may have been meant, but {obstacle}."));
        }
    }
    if !bots.is_empty() {
        let names = Vec::from_iter(bots.iter().map(|it| &*it.candidate.file.name)).join(", ");
        let note = format!("These files play too, and were not marked: {names}.");
        marks.add_note(note);
    }
    Ok(bot)
}

#[derive(Clone, Copy, Default)]
struct Tally {
    asked: usize,
    legal: usize,
    optimal: usize,
}

/// How it does as X and as O, and where it fails.
fn run_trials(
    program: &mut Program,
    trials: &Trials,
) -> Result<([Tally; 2], Vec<Fault>), PlayerError> {
    let (mut tallies, mut faults) = ([Tally::default(); 2], Vec::<Fault>::new());

    for (asked, &(position, optimal)) in trials.iter().enumerate() {
        let timeouts = faults.iter().filter(|it| it.kind == FaultKind::TimedOut);
        if faults.len() == asked && (asked >= MAX_FAILURES || timeouts.count() >= MAX_TIMEOUTS) {
            break;
        }

        let tally = &mut tallies[position.to_move() as usize];
        tally.asked += 1;
        match program.pick(&position.into(), 0) {
            Ok(cell) => {
                tally.legal += 1;
                tally.optimal += usize::from(optimal.contains(cell));
            }
            Err(error) => faults.push(Fault::of(&error).cloned().ok_or(error)?),
        }
    }
    Ok((tallies, faults))
}

/// A file that has passed its trials. It forfeits only the positions in which it fails.
struct Bot<'a> {
    /// It comes first, so that the program has ended when its folder is removed.
    running: Mutex<(Program, FxHashMap<Position, Fault>)>,
    candidate: &'a Candidate,
    form: Option<Form>,
    tallies: [Tally; 2],
    scratch: Scratch,
}

impl Player for Bot<'_> {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let (program, faults) = &mut *locked(&self.running);
        let answer = program.pick(&(*position).into(), 0);

        answer.map(Cells::from).or_else(|error| {
            faults.insert(*position, Fault::of(&error).cloned().ok_or(error)?);
            Ok(Cells::NONE)
        })
    }

    fn nature(&self) -> Nature {
        Nature::unproved(Coverage::Observed, true)
    }
}
