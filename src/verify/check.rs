//! The full check of a player: the proof, the grades, asking again, and the odds.

use std::time::{Duration, Instant};

use super::exact::{Lottery, weigh};
use super::grades::grade;
use super::record::Record;
use super::{Blunder, Finding, Grades, Report, Requirement};
use crate::game::{Board, Position};
use crate::limits::{Limits, Undecided};
use crate::player::{Coverage, Minimax, Player, PlayerError, Random};
use crate::proof::{self, Proof};
use crate::variant::Variant;

/// Up to this many cells, grading every position is quick.
const MAX_GRADED_CELLS: usize = 12;

/// How many more times a player that varies is asked about the positions of its own games.
const SAMPLING_ROUNDS: usize = 6;

/// The most time spent on finding the blunder in a refuting game.
const TIME_FOR_THE_BLUNDER: Duration = Duration::from_secs(3);

/// The time that a check deserves: long where a proof can be within reach, else enough to look
/// for a refutation. A player that must be asked one move at a time gets less far.
pub fn usual_time(board: Variant, coverage: Coverage) -> Duration {
    let (rows, columns) = board.size();
    let most_provable_cells = if coverage == Coverage::Listed { 36 } else { 20 };

    if board.small().is_some() && rows * columns <= most_provable_cells {
        Duration::from_secs(20 * 60)
    } else {
        Duration::from_secs(15)
    }
}

/// What a check is doing now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Following the player's games.
    Proving(proof::Progress),
    /// Grading, with this many positions done.
    Grading(u64),
    /// Asking about positions again, with this many done.
    AskingAgain(u64),
    /// Working out the odds.
    Weighing,
}

/// Proves or refutes that `player` is unbeatable on `board`.
///
/// On a board of up to 12 cells it also grades every position and gives the odds. On a larger one
/// it grades only if `requirement` asks for more than unbeatable, and only until that is refuted.
/// A player that cannot list its choices is asked about each position at least twice.
///
/// The time of `limits` is for the whole check. What it cuts short is reported as undecided.
///
/// # Errors
/// If the player fails, or a stop is requested.
pub fn check(
    player: &dyn Player,
    board: Board,
    requirement: Requirement,
    limits: &Limits,
    mut on_progress: impl FnMut(Progress),
) -> Result<Report, PlayerError> {
    let mut checker = Checker {
        board,
        requirement,
        limits,
        started: Instant::now(),
        on_progress: &mut on_progress,
    };

    let mut report;
    if player.nature().coverage() == Coverage::Listed {
        report = checker.start_report(player)?;
        checker.add_grades(&mut report, player)?;
        checker.add_odds(&mut report, &player)?;
    } else {
        let record = Record::new(player, limits.bytes() / 2);

        // The proof is confirmed first, so that a slow player's grades cannot use up its time.
        report = checker.start_report(&record)?;
        report.unconfirmed_proof = within_limits(checker.confirm_proof(&report, &record))?.err();

        checker.add_grades(&mut report, &record)?;
        let confirmed = within_limits(checker.confirm_grades(&mut report, &record))?;
        report.unconfirmed_grades = report.unconfirmed_proof.or(confirmed.err());

        take_stock(&mut report, &record);
        checker.add_odds(&mut report, &record)?;
    }

    if let Ok(proof) = &report.proof {
        let limits = limits
            .clone()
            .with_time(TIME_FOR_THE_BLUNDER.min(limits.time()));
        let blunder = Blunder::find(proof, board, &limits).map_err(PlayerError::from);
        report.blunder = within_limits(blunder)?.unwrap_or(None);
    }
    Ok(report)
}

struct Checker<'a> {
    board: Board,
    requirement: Requirement,
    limits: &'a Limits,
    started: Instant,
    on_progress: &'a mut dyn FnMut(Progress),
}

impl Checker<'_> {
    /// A report with only the proof, which takes the player's choices at their word.
    fn start_report(&mut self, player: &dyn Player) -> Result<Report, PlayerError> {
        // Where the grades decide, a long proof must leave them time.
        let mut limits = self.what_is_left();
        if !self.is_small() && self.requirement != Requirement::Unbeatable {
            limits = limits.clone().with_time(limits.time() / 2);
        }

        Ok(Report {
            proof: within_limits(self.prove(player, &limits))?,
            blunder: None,
            grades: None,
            against_random: None,
            against_perfect: None,
            repeats: None,
            is_sample: false,
            unconfirmed_proof: None,
            unconfirmed_grades: None,
        })
    }

    fn add_grades(&mut self, report: &mut Report, player: &dyn Player) -> Result<(), PlayerError> {
        let is_refuted = report.finding(Requirement::Unbeatable) == Finding::Refuted;

        if self.is_small() || self.requirement != Requirement::Unbeatable && !is_refuted {
            report.grades = Some(self.grade(player)?);
        }
        Ok(())
    }

    /// Asks again about the positions of a proof. A refuting game needs none: it was really played.
    fn confirm_proof(&mut self, report: &Report, record: &Record) -> Result<(), PlayerError> {
        if report.finding(Requirement::Unbeatable) != Finding::Proved {
            return Ok(());
        }
        self.question(record)
    }

    /// Asks again about all other positions. If the player varies, the report is redone with all
    /// its answers.
    fn confirm_grades(&mut self, report: &mut Report, record: &Record) -> Result<(), PlayerError> {
        // On a large board a refuting game is all that is reported.
        if report.grades.is_none() && report.finding(self.requirement) == Finding::Refuted {
            return Ok(());
        }

        self.question(record)?;
        if !varies(record) {
            return Ok(());
        }

        // Each new answer opens new games, and those are the ones worth asking about.
        for rounds_left in (0..=SAMPLING_ROUNDS).rev() {
            report.proof = Ok(self.prove(record, &self.what_is_left())?);

            if rounds_left == 0 || report.finding(Requirement::Unbeatable) == Finding::Refuted {
                break;
            }
            self.ask_again(record, &record.take_consulted())?;
        }

        if report.grades.is_some() {
            report.grades = Some(self.grade(record)?);
        }
        Ok(())
    }

    /// Asks once more about the positions that were looked up, and then presses on the openings.
    fn question(&mut self, record: &Record) -> Result<(), PlayerError> {
        let asked = record.take_consulted();
        self.ask_again(record, &asked)?;

        if !varies(record) {
            record.press_on_openings(&asked, &self.what_is_left().start())?;
        }
        Ok(())
    }

    fn add_odds(&mut self, report: &mut Report, player: &dyn Lottery) -> Result<(), PlayerError> {
        if !report.grades.as_ref().is_some_and(Grades::is_complete) {
            return Ok(());
        }
        (self.on_progress)(Progress::Weighing);

        let against = |opponent: &dyn Player| {
            let odds = weigh(player, &opponent, self.board, &self.what_is_left());
            within_limits(odds).map(Result::ok)
        };
        report.against_random = against(&Random::new())?;
        report.against_perfect = against(&Minimax::new(self.what_is_left()))?;
        Ok(())
    }

    fn prove(&mut self, player: &dyn Player, limits: &Limits) -> Result<Proof, PlayerError> {
        proof::prove(player, self.board, limits, |progress| {
            (self.on_progress)(Progress::Proving(progress));
        })
    }

    fn grade(&mut self, player: &dyn Player) -> Result<Grades, PlayerError> {
        let until_refuted = (!self.is_small()).then_some(self.requirement);
        let limits = self.what_is_left();

        grade(player, self.board, until_refuted, &limits, &mut |done| {
            (self.on_progress)(Progress::Grading(done));
        })
    }

    fn ask_again(&mut self, record: &Record, positions: &[Position]) -> Result<(), PlayerError> {
        record.ask_again(positions, &self.what_is_left().start(), &mut |done| {
            (self.on_progress)(Progress::AskingAgain(done));
        })
    }

    fn is_small(&self) -> bool {
        self.board.cells().len() <= MAX_GRADED_CELLS
    }

    fn what_is_left(&self) -> Limits {
        let time = self.limits.time().saturating_sub(self.started.elapsed());
        self.limits.clone().with_time(time)
    }
}

fn take_stock(report: &mut Report, record: &Record) {
    report.repeats = Some(record.repeats());
    report.is_sample = varies(record);

    if report.is_sample
        && let Some(grades) = &mut report.grades
    {
        grades.forget_mirrors();
    }
}

fn varies(record: &Record) -> bool {
    record.nature().coverage() == Coverage::Sampled || record.repeats().varied() > 0
}

/// Sets a limit that was reached, which is a result, apart from a failure or an interruption.
fn within_limits<T>(result: Result<T, PlayerError>) -> Result<Result<T, Undecided>, PlayerError> {
    match result {
        Err(PlayerError::Undecided(limit)) if limit != Undecided::Stopped => Ok(Err(limit)),
        other => other.map(Ok),
    }
}
