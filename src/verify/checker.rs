//! The steps of a check: the proof, the grades, asking again, and the odds.
//!
//! Each writes into the report at once, so that a later failure takes nothing away.

use std::time::{Duration, Instant};

use super::exact::{Lottery, weigh, weigh_side};
use super::grades::grade;
use super::record::{Known, Record};
use super::{Blunder, Finding, Grades, OddsBySide, Report, Requirement};
use crate::game::{Mark, Position};
use crate::limits::{Limits, Stop, Undecided};
use crate::player::{Coverage, Minimax, Player, PlayerError, Random};
use crate::proof::{self, CutShort};

/// Up to this many cells, grading every position is quick.
pub(crate) const MAX_GRADED_CELLS: usize = 12;

/// How many more times a player that varies is asked about the positions of its own games.
const SAMPLING_ROUNDS: usize = 6;

/// The most time for each step that comes after the last question, such as finding the blunder.
const TIME_TO_CONCLUDE: Duration = Duration::from_secs(3);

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

#[derive(Clone, Debug)]
pub(super) struct Terms {
    pub(super) start: Position,
    pub(super) requirement: Requirement,
    pub(super) side: Option<Mark>,
    pub(super) limits: Limits,
    pub(super) is_forgiving: bool,
}

impl Terms {
    fn asks_about(&self, position: &Position) -> bool {
        self.side.is_none_or(|side| side == position.to_move())
    }

    fn is_whole_game(&self) -> bool {
        self.start == Position::start(self.start.board())
    }

    fn grades_everything(&self) -> bool {
        self.is_whole_game() && self.start.board().cells().len() <= MAX_GRADED_CELLS
    }

    /// These hold even when the time is up, or a stop was requested.
    fn limits_to_conclude(&self) -> Limits {
        let limits = self.limits.clone().with_stop(Stop::default());
        limits.with_time(TIME_TO_CONCLUDE)
    }
}

pub(super) struct Checker<'a> {
    terms: &'a Terms,
    started: Instant,
    on_progress: &'a mut dyn FnMut(Progress),
    report: Report,
}

impl<'a> Checker<'a> {
    pub(super) fn new(terms: &'a Terms, on_progress: &'a mut dyn FnMut(Progress)) -> Self {
        Self {
            terms,
            started: Instant::now(),
            on_progress,
            report: Report::blank(terms.side),
        }
    }

    /// The report, and whether it was finished.
    pub(super) fn check(mut self, player: &dyn Player) -> (Report, Result<(), PlayerError>) {
        let ending = if player.nature().coverage() == Coverage::Listed {
            self.check_listed(player)
        } else {
            self.check_observed(player)
        };

        if let Ok(proof) = &self.report.proof {
            let blunder = Blunder::find(proof, &self.terms.start, &self.terms.limits_to_conclude());
            self.report.blunder = blunder.unwrap_or(None);
        }
        (self.report, ending)
    }

    fn check_listed(&mut self, player: &dyn Player) -> Result<(), PlayerError> {
        self.add_proof(player)?;
        self.add_grades(player)?;
        self.add_odds(&player)
    }

    fn check_observed(&mut self, player: &dyn Player) -> Result<(), PlayerError> {
        let bytes = self.terms.limits.bytes() / 2;
        let record = Record::new(player, bytes, self.terms.is_forgiving);

        let ending = self.ask_everything(&record);
        self.take_stock(&record);

        // A proof skips endgames that no move can lose, and the player may have failed in one.
        if matches!(ending, Err(PlayerError::Failed(_) | PlayerError::NoMove)) {
            self.report.unconfirmed_proof = Some(Undecided::Stopped);
        }

        ending.and_then(|()| self.add_odds(&record))
    }

    fn ask_everything(&mut self, record: &Record) -> Result<(), PlayerError> {
        self.report.unconfirmed_proof = Some(Undecided::Stopped);
        self.report.unconfirmed_grades = Some(Undecided::Stopped);

        // The proof is confirmed first, so that a slow player's grades cannot use up its time.
        let proved = self.add_proof(record);
        record.note_own_games();
        proved?;
        self.report.unconfirmed_proof = within_limits(self.confirm_proof(record))?.err();

        self.add_grades(record)?;
        let confirmed = within_limits(self.confirm_grades(record))?;
        self.report.unconfirmed_grades = self.report.unconfirmed_proof.or(confirmed.err());
        Ok(())
    }

    /// The proof takes the player's choices at their word.
    fn add_proof(&mut self, player: &dyn Player) -> Result<(), PlayerError> {
        let mut limits = self.what_is_left();

        // Where the grades decide, a long proof must leave them time.
        if !self.terms.grades_everything() && self.terms.requirement != Requirement::Unbeatable {
            limits = limits.clone().with_time(limits.time() / 2);
        }

        if let Err(limit) = within_limits(self.prove(player, &limits))? {
            self.report.proof = Err(limit);
        }
        Ok(())
    }

    fn add_grades(&mut self, player: &dyn Player) -> Result<(), PlayerError> {
        let needs_grades = self.terms.requirement != Requirement::Unbeatable
            && self.terms.is_whole_game()
            && self.unbeatable() != Finding::Refuted;

        if self.terms.grades_everything() || needs_grades {
            self.grade(player)?;
        }
        Ok(())
    }

    /// Asks again about the positions of a proof. A refuting game needs none: it was really played.
    fn confirm_proof(&mut self, record: &Record) -> Result<(), PlayerError> {
        match self.report.proof().map(proof::Proof::refutation) {
            Some(None) => self.question(record),
            _ => Ok(()),
        }
    }

    /// Asks again about all other positions. If the player varies, the report is redone with all
    /// its answers.
    fn confirm_grades(&mut self, record: &Record) -> Result<(), PlayerError> {
        // On a large board a refuting game is all that is reported.
        if self.report.grades.is_none() && self.unbeatable() == Finding::Refuted {
            return Ok(());
        }

        self.question(record)?;
        if !varies(record) {
            return Ok(());
        }

        // Each new answer opens new games, and those are the ones worth asking about.
        for rounds_left in (0..=SAMPLING_ROUNDS).rev() {
            self.prove(record, &self.what_is_left())?;
            record.note_own_games();

            if rounds_left == 0 || self.unbeatable() == Finding::Refuted {
                break;
            }
            self.ask_again(record, &record.take_consulted())?;
        }

        if self.report.grades.is_some() {
            self.grade(record)?;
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

    /// Adds what can be told from the answers so far, with no further question.
    fn take_stock(&mut self, record: &Record) {
        let report = &mut self.report;
        report.forfeit = record.forfeit();
        report.repeats = Some(record.repeats());
        report.is_sample = varies(record);

        if varies(record) && self.unbeatable() != Finding::Refuted {
            self.refute_by_what_is_known(record);
        }
        if self.terms.grades_everything() {
            self.grade_what_is_known(record);
        }
        if let Some(grades) = self.report.grades.as_mut().filter(|_| varies(record)) {
            grades.forget_mirrors();
        }
    }

    /// The last answers may have come after the last proof.
    fn refute_by_what_is_known(&mut self, record: &Record) {
        let Terms { start, side, .. } = *self.terms;
        let limits = self.terms.limits_to_conclude();

        if let Ok(proof) = proof::prove_from(&Known(record), start, side, &limits, |_| {})
            && proof.refutation().is_some()
        {
            self.report.proof = Ok(proof);
        }
    }

    fn grade_what_is_known(&mut self, record: &Record) {
        let earlier = self.report.grades.as_ref();
        let was_complete = earlier.is_some_and(Grades::is_complete);

        // A position may have been forfeited only when it was asked again.
        if was_complete && !self.terms.is_forgiving {
            return;
        }

        let (board, limits) = (self.terms.start.board(), self.terms.limits_to_conclude());
        let is_known = |position: &Position| record.has(position);

        if let Ok(mut grades) = grade(record, board, &is_known, None, &limits, &mut |_| {}) {
            if !was_complete {
                grades.cut_short(
                    earlier
                        .and_then(Grades::limit)
                        .unwrap_or(Undecided::Stopped),
                );
            }
            if grades.is_complete() || !was_complete {
                self.report.grades = Some(grades);
            }
        }
    }

    fn add_odds(&mut self, player: &dyn Lottery) -> Result<(), PlayerError> {
        let is_known = |grades: &Grades| grades.is_complete() && grades.forfeited() == 0;
        if !self.report.grades().is_some_and(is_known) {
            return Ok(());
        }
        (self.on_progress)(Progress::Weighing);

        self.report.against_random = self.odds(player, &Random::new())?;
        self.report.against_perfect = self.odds(player, &Minimax::new(self.what_is_left()))?;
        Ok(())
    }

    fn odds(
        &self,
        player: &dyn Lottery,
        opponent: &dyn Player,
    ) -> Result<Option<OddsBySide>, PlayerError> {
        let (board, limits) = (self.terms.start.board(), self.what_is_left());

        let odds = match self.terms.side {
            None => weigh(player, &opponent, board, &limits),
            Some(side) => weigh_side(player, &opponent, side, board, &limits)
                .map(|odds| OddsBySide { x: odds, o: odds }),
        };
        within_limits(odds).map(Result::ok)
    }

    fn prove(&mut self, player: &dyn Player, limits: &Limits) -> Result<(), PlayerError> {
        let Terms { start, side, .. } = *self.terms;
        let on_progress = |progress| (self.on_progress)(Progress::Proving(progress));

        let (proof, ending) = match proof::prove_from(player, start, side, limits, on_progress) {
            Ok(proof) => (Some(proof), Ok(())),
            Err(CutShort { refuted, cause }) => (refuted, Err(cause)),
        };
        if let Some(proof) = proof {
            self.report.proof = Ok(proof);
        }
        ending
    }

    fn grade(&mut self, player: &dyn Player) -> Result<(), PlayerError> {
        let (terms, limits) = (self.terms, self.what_is_left());
        let until_refuted = (!terms.grades_everything()).then_some(terms.requirement);

        self.report.grades = Some(grade(
            player,
            terms.start.board(),
            &|position| terms.asks_about(position),
            until_refuted,
            &limits,
            &mut |done| (self.on_progress)(Progress::Grading(done)),
        )?);
        Ok(())
    }

    fn ask_again(&mut self, record: &Record, positions: &[Position]) -> Result<(), PlayerError> {
        record.ask_again(positions, &self.what_is_left().start(), &mut |done| {
            (self.on_progress)(Progress::AskingAgain(done));
        })
    }

    fn unbeatable(&self) -> Finding {
        self.report.finding(Requirement::Unbeatable)
    }

    fn what_is_left(&self) -> Limits {
        let limits = self.terms.limits.clone();
        let time = limits.time().saturating_sub(self.started.elapsed());
        limits.with_time(time)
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
