//! The steps of a check: the proof, the grades, asking again, and the odds.
//!
//! Each writes into the report at once, so that a later failure takes nothing away.

use std::time::{Duration, Instant};

use super::answers::{Answers, Known};
use super::grades::{BATCH, Grades, MistakeKind, grade, limit_of};
use super::odds::weigh;
use super::report::{Blunder, Finding, Report, Requirement, finding_of};
use crate::game::{Mark, Position, State};
use crate::limits::{Limits, Stop, Undecided};
use crate::player::{Agent, Coverage, Minimax, Player, PlayerError, Random};
use crate::proof::{self, CutShort, LostCause};

/// Up to this many cells, grading every position is quick.
pub(super) const MAX_GRADED_CELLS: usize = 12;

/// How many more times a player that varies is asked about the positions of its own games.
const SAMPLING_ROUNDS: usize = 6;

/// Many bots draw lots only in the opening, where two answers agree by luck too often. So positions
/// with at most `marks` marks are asked about `times` more: `(marks, times)`.
const OPENING_REPEATS: [(usize, usize); 2] = [(1, 28), (3, 2)];

/// A slow bot is slowest in the opening, so those further questions end after this long.
const TIME_FOR_OPENINGS: Duration = Duration::from_secs(3);

/// The most time for each step that comes after the last question, such as finding the blunder.
const TIME_TO_CONCLUDE: Duration = Duration::from_secs(3);

/// What a player is checked for.
///
/// On a board of up to 12 cells, a check also grades every position and gives the odds. On a larger
/// one it grades only if more than "unbeatable" is asked, and only until that is refuted. A player
/// that cannot list its choices is asked about each position at least twice.
#[derive(Clone, Debug)]
pub struct Check {
    /// Where the games start. If that is not the empty board, "unbeatable" means that the player
    /// gets what the position is worth, and nothing is graded.
    pub start: Position,
    /// What is to be proved.
    pub requirement: Requirement,
    /// The one side whose moves are asked for.
    pub side: Option<Mark>,
    /// These are for the whole check. What they cut short is reported as undecided.
    pub limits: Limits,
}

/// What a check is doing now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl Check {
    /// A check that a player is unbeatable on both sides.
    pub fn new(start: Position) -> Self {
        Self {
            start,
            requirement: Requirement::Unbeatable,
            side: None,
            limits: Limits::default(),
        }
    }

    /// Checks that an agent that is to move gets what `state` is worth, if it can be asked so.
    pub fn onwards(agent: &dyn Agent, state: &State, limits: Limits) -> Option<Report> {
        let check = Self {
            side: Some(state.to_move()),
            limits,
            ..Self::new(state.small()?)
        };
        Some(check.run(agent.as_player()?, |_| {}))
    }

    /// Checks `player`. If it fails, the report says so, and keeps what was known by then.
    pub fn run(&self, player: &dyn Player, mut on_progress: impl FnMut(Progress)) -> Report {
        let mut checker = Checker {
            check: self,
            started: Instant::now(),
            on_progress: &mut on_progress,
            report: Report::blank(self.start.board().into(), self.side),
        };
        let ending = match player.nature().coverage {
            Coverage::Listed => checker.check_listed(player),
            _ => checker.check_observed(player),
        };

        let mut report = checker.report;
        report.failure = ending.err();
        report.blunder = Blunder::find(&report, self.start, self.limits_to_conclude());
        report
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

struct Checker<'a> {
    check: &'a Check,
    started: Instant,
    on_progress: &'a mut dyn FnMut(Progress),
    report: Report,
}

impl Checker<'_> {
    fn check_listed(&mut self, player: &dyn Player) -> Result<(), PlayerError> {
        self.add_proof(player)?;
        self.add_grades(player)?;
        self.add_odds(player, None)
    }

    fn check_observed(&mut self, player: &dyn Player) -> Result<(), PlayerError> {
        let answers = Answers::new(player, self.check.limits.bytes() / 2);

        let ending = self.ask_everything(&answers);
        self.take_stock(&answers);

        // A proof skips endgames that no move can lose, and the player may have failed in one.
        if matches!(ending, Err(PlayerError::Failed(_) | PlayerError::NoMove)) {
            self.report.unconfirmed_proof = Some(Undecided::Stopped);
        }
        ending.and_then(|()| self.add_odds(&answers, Some(&answers)))
    }

    fn ask_everything(&mut self, answers: &Answers) -> Result<(), PlayerError> {
        self.report.unconfirmed_proof = Some(Undecided::Stopped);
        self.report.unconfirmed_grades = Some(Undecided::Stopped);

        let proved = self.add_proof(answers);
        answers.note_own_games();
        proved?;

        // The proof is confirmed first, so that a slow player's grades cannot use up its time.
        // A refuting game needs no confirmation: it was really played.
        self.report.unconfirmed_proof = match &self.report.proof {
            Ok(proof) if proof.refutation.is_none() => limit_of(self.question(answers))?,
            _ => None,
        };

        self.add_grades(answers)?;
        let limit = limit_of(self.confirm_grades(answers))?;
        self.report.unconfirmed_grades = self.report.unconfirmed_proof.or(limit);
        Ok(())
    }

    /// The proof takes the player's choices at their word.
    fn add_proof(&mut self, player: &dyn Player) -> Result<(), PlayerError> {
        let mut limits = self.what_is_left();

        // Where the grades decide, a long proof must leave them time.
        if !self.check.grades_everything() && self.check.requirement != Requirement::Unbeatable {
            limits = limits.clone().with_time(limits.time() / 2);
        }

        if let Some(limit) = limit_of(self.prove(player, &limits))? {
            self.report.proof = Err(limit);
        }
        Ok(())
    }

    fn add_grades(&mut self, player: &dyn Player) -> Result<(), PlayerError> {
        let needs_grades = self.check.requirement != Requirement::Unbeatable
            && self.check.is_whole_game()
            && !self.is_refuted();

        if self.check.grades_everything() || needs_grades {
            self.grade(player)?;
        }
        Ok(())
    }

    /// Asks again about the positions outside the proof. If the player varies, the report is redone
    /// with all its answers.
    fn confirm_grades(&mut self, answers: &Answers) -> Result<(), PlayerError> {
        // On a large board a refuting game is all that is reported.
        if self.report.grades.is_none() && self.is_refuted() {
            return Ok(());
        }

        self.question(answers)?;
        if !answers.vary() {
            return Ok(());
        }

        // Each new answer opens new games, and those are the ones worth asking about.
        for rounds_left in (0..=SAMPLING_ROUNDS).rev() {
            self.prove(answers, &self.what_is_left())?;
            answers.note_own_games();

            if rounds_left == 0 || self.is_refuted() {
                break;
            }
            self.ask_again(answers, &answers.take_consulted())?;
        }

        if self.report.grades.is_some() {
            self.grade(answers)?;
        }
        Ok(())
    }

    /// Asks once more about the positions that were looked up, and then presses on the openings.
    fn question(&mut self, answers: &Answers) -> Result<(), PlayerError> {
        let asked = answers.take_consulted();
        self.ask_again(answers, &asked)?;
        if answers.vary() {
            return Ok(());
        }
        let (started, deadline) = (Instant::now(), self.what_is_left().start());

        for (most_marks, times) in OPENING_REPEATS {
            let is_opening = |it: &&Position| it.fewest_marks_first().0 <= most_marks;
            let openings = std::iter::repeat_n(asked.iter().take_while(is_opening), times);
            let is_in_time = |_: &_| started.elapsed() <= TIME_FOR_OPENINGS;

            for position in openings.flatten().take_while(is_in_time) {
                deadline.check()?;
                answers.ask(position)?;
            }
        }
        Ok(())
    }

    /// Adds what can be told from the answers so far, with no further question.
    fn take_stock(&mut self, answers: &Answers) {
        let Check { start, side, .. } = *self.check;
        let limits = self.check.limits_to_conclude();

        self.report.forfeit = answers.forfeit();
        self.report.repeats = Some(answers.repeats());
        self.report.is_sample = answers.vary();

        // The last answers may have come after the last proof.
        if self.report.is_sample
            && !self.is_refuted()
            && let Ok(proof) = proof::prove_from(&Known(answers), start, side, &limits, &mut |_| {})
            && proof.refutation.is_some()
        {
            self.report.proof = Ok(proof);
        }

        if self.check.grades_everything() {
            self.grade_what_is_known(answers, &limits);
        }

        // A player that varies differs in mirrored positions by chance alone.
        if let (Some(grades), true) = (&mut self.report.grades, self.report.is_sample) {
            (grades.mistakes).retain(|it| it.kind != MistakeKind::Mirrored);
        }
    }

    fn grade_what_is_known(&mut self, answers: &Answers, limits: &Limits) {
        let earlier = self.report.grades.as_ref();
        let was_complete = earlier.is_some_and(|it| it.is_complete);

        // A position may have been forfeited only when it was asked again.
        if was_complete && !answers.nature().may_forfeit {
            return;
        }

        let is_known = |position: &Position| answers.has(position);
        let board = self.check.start.board();

        match grade(answers, board, &is_known, None, limits, &mut |_| {}) {
            Ok(mut grades) if !was_complete => {
                grades.is_complete = false;
                grades.limit = earlier.and_then(|it| it.limit).or(Some(Undecided::Stopped));
                self.report.grades = Some(grades);
            }
            Ok(grades) if grades.is_complete => self.report.grades = Some(grades),
            _ => {}
        }
    }

    fn add_odds(
        &mut self,
        player: &dyn Player,
        answers: Option<&Answers>,
    ) -> Result<(), PlayerError> {
        if (self.report.complete_grades()).is_none_or(|it| it.forfeited > 0) {
            return Ok(());
        }
        (self.on_progress)(Progress::Weighing);

        let (check, board) = (self.check, self.check.start.board());
        let against = |opponent: &dyn Player, limits: Limits| {
            let odds_as = |side: Mark| {
                if check.side == Some(side.other()) {
                    return Ok(None);
                }
                match weigh([player, opponent], answers, side, board, &limits) {
                    Ok(odds) => Ok(Some(odds)),
                    Err(error) => limit_of(Err(error)).map(|_| None),
                }
            };
            let (x, o) = rayon::join(|| odds_as(Mark::X), || odds_as(Mark::O));
            x.and_then(|x| Ok([x, o?]))
        };

        self.report.vs_random = against(&Random, self.what_is_left())?;
        self.report.vs_perfect = against(&Minimax::new(self.what_is_left()), self.what_is_left())?;
        Ok(())
    }

    fn prove(&mut self, player: &dyn Player, limits: &Limits) -> Result<(), PlayerError> {
        let Check { start, side, .. } = *self.check;
        let may_forfeit = player.nature().may_forfeit;
        let on_progress = &mut |progress| (self.on_progress)(Progress::Proving(progress));

        let (proof, ending) = match proof::prove_from(player, start, side, limits, on_progress) {
            Ok(proof) => (Some(proof), Ok(())),
            Err(CutShort { refuted, cause }) => (refuted, Err(cause)),
        };
        if let Some(proof) = proof {
            self.report.proof = Ok(proof);
        }

        match ending {
            // A bot that is being marked is still graded on the side that loses the board.
            Err(error) if may_forfeit && error.failure::<LostCause>().is_some() => Ok(()),
            ending => ending,
        }
    }

    fn grade(&mut self, player: &dyn Player) -> Result<(), PlayerError> {
        let (check, board, limits) = (self.check, self.check.start.board(), self.what_is_left());
        let is_asked = |it: &Position| check.side.is_none_or(|side| side == it.to_move());
        let is_refuted =
            |grades: &Grades| finding_of(grades, check.requirement) == Finding::Refuted;
        let until = (!check.grades_everything()).then_some(&is_refuted as _);

        let on_progress = &mut |done| (self.on_progress)(Progress::Grading(done));
        let grades = grade(player, board, &is_asked, until, &limits, on_progress)?;
        self.report.grades = Some(grades);
        Ok(())
    }

    /// Asks about each position once more. They come in reverse, which shows up a player whose
    /// answer depends on the question before.
    fn ask_again(&mut self, answers: &Answers, positions: &[Position]) -> Result<(), PlayerError> {
        let deadline = self.what_is_left().start();
        let reversed: Vec<Position> = positions.iter().rev().copied().collect();

        for (done, batch) in (0..).step_by(BATCH).zip(reversed.chunks(BATCH)) {
            (self.on_progress)(Progress::AskingAgain(done));

            answers.nature().for_each(batch, &|position| {
                deadline.check()?;
                answers.ask(position)
            })?;
        }
        Ok(())
    }

    fn is_refuted(&self) -> bool {
        self.report.finding(Requirement::Unbeatable) == Finding::Refuted
    }

    fn what_is_left(&self) -> Limits {
        let limits = self.check.limits.clone();
        let time = limits.time().saturating_sub(self.started.elapsed());
        limits.with_time(time)
    }
}
