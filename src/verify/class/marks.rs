//! One student's marks, and their row in the gradebook.

use std::cmp::Reverse;

use serde::Serialize;
use serde_json::{Value, json};

use crate::game::text::{counted, csv_field, harmless, shortened};
use crate::game::{Cell, Mark, Position};
use crate::limits::Undecided;
use crate::player::exec::Fault;
use crate::proof::Claim;
use crate::verify::grades::{Grades, MistakeKind};
use crate::verify::report::{Report, Requirement};

const MAX_CHATTER: usize = 60;

/// A bot plays one side if it misses no win there, but in this share of the other's positions.
const MANY_MISSED_WINS: f64 = 0.05;

/// The gradebook's columns are these fields of the JSON. A dot leads into an object.
const COLUMNS: &str = "bot,unbeatable,positions,optimal,sharp,failed,partial,losing_line,note,\
    student,as_x.unbeatable,as_x.positions,as_x.optimal,as_o.unbeatable,as_o.positions,as_o.optimal,\
    plays_only,form,board";

/// Why a bot has no marks.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Obstacle {
    /// It lies in what was handed in.
    #[error("{0}")]
    Work(String),
    /// The student is not to blame, as far as can be told.
    #[error("{0}")]
    Machine(String),
    #[error("the marking was interrupted")]
    Interrupted,
}

impl Obstacle {
    pub(super) fn machine(cause: impl ToString) -> Self {
        Self::Machine(cause.to_string())
    }

    pub(super) fn of(is_machines: bool, reason: String) -> Self {
        match is_machines {
            true => Self::Machine(reason),
            false => Self::Work(reason),
        }
    }
}

/// The marks for one side, or for all that was asked. What is not known is `None`.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Score {
    pub(crate) unbeatable: Option<bool>,
    pub(crate) positions: Option<u64>,
    pub(crate) optimal: Option<u64>,
    pub(crate) sharp: Option<u64>,
    /// The positions in which it gave no legal move.
    pub(crate) failed: Option<u64>,
}

impl Score {
    fn of(reports: &[Report]) -> Self {
        let sum = |count: fn(&Grades) -> u64| {
            let counts = reports.iter().flat_map(|it| &it.grades).map(count);
            counts.reduce(|a, b| a + b)
        };

        // On a board that X wins, O is only graded, and its proof was never begun.
        let is_claimed = |it: &&Report| it.proof != Err(Undecided::Stopped);
        let claimed = reports.iter().filter(is_claimed);
        let truths = claimed.map(|it| it.finding(Requirement::Unbeatable).truth());
        let both = |x, o| match (x, o) {
            (Some(false), _) | (_, Some(true)) => x,
            _ => o,
        };

        Self {
            unbeatable: truths.reduce(both).flatten(),
            positions: sum(|it| it.positions),
            optimal: sum(|it| it.optimal),
            sharp: sum(|it| it.sharp),
            failed: sum(|it| it.forfeited),
        }
    }
}

/// How a bot did. It serialises as its line of `dooz grade`.
#[derive(Default, Serialize)]
pub(crate) struct Marks {
    pub(crate) student: String,
    /// The file that counted, by its path in the class.
    pub(crate) bot: String,
    pub(crate) board: String,
    #[serde(flatten)]
    pub(crate) total: Score,
    pub(crate) as_x: Score,
    pub(crate) as_o: Score,
    pub(crate) plays_only: Option<Mark>,
    /// How a Python function was called.
    pub(crate) form: Option<String>,
    /// Whether some positions were never asked.
    pub(crate) partial: bool,
    pub(super) sample: bool,
    pub(super) losing_line: Option<Vec<Cell>>,
    /// What the teacher and the student should know besides, a sentence each.
    #[serde(rename = "note", serialize_with = "joined")]
    pub(crate) notes: Vec<String>,
    /// One for each side that it plays.
    #[serde(skip)]
    pub(crate) reports: Vec<Report>,
    /// For each kind of failure its count and the earliest, the commonest kind first.
    #[serde(skip)]
    pub(crate) failures: Vec<(u64, Fault)>,
    #[serde(skip)]
    pub(crate) obstacle: Option<Obstacle>,
}

impl Marks {
    pub(super) fn leave_blank(&mut self, obstacle: Obstacle) {
        self.add_note(format!("It has no marks, since {obstacle}."));
        if !matches!(obstacle, Obstacle::Work(_)) {
            self.add_note("That is no verdict on its play: it should be marked again.".into());
        }
        self.partial = true;
        self.obstacle = Some(obstacle);
    }

    pub(super) fn add_note(&mut self, note: String) {
        self.notes.push(harmless(&note).replace('\n', " "));
    }

    /// There is a report for each side that was asked, X's first, but for an `unplayed` one.
    pub(super) fn add_reports(&mut self, mut reports: Vec<Report>, unplayed: Option<Mark>) {
        let (x, o) = reports.split_at(reports.partition_point(|it| it.side == Some(Mark::X)));
        [self.total, self.as_x, self.as_o] = [&reports, x, o].map(Score::of);

        let games = reports.iter().filter_map(Report::refutation);
        self.losing_line = games.map(|it| it.moves.clone()).min_by_key(Vec::len);
        self.sample = reports.iter().any(|it| it.is_sample);
        self.partial = reports.iter().any(|it| it.complete_grades().is_none());
        self.plays_only = unplayed.map(Mark::other).or(one_side_of(&reports));

        if let Some(side) = self.plays_only {
            let sign = match unplayed {
                Some(_) => "gives no move".into(),
                None => format!("passes over wins that it always takes as {side}"),
            };
            let other = side.other();
            self.add_note(format!(
                "It plays only {side}, it seems: as {other} it {sign}."
            ));

            // On a board that X wins, nothing is claimed of O.
            let claim = reports[0].proof.as_ref().map(|it| it.claim);
            if unplayed.is_some_and(|side| side == Mark::X || claim != Ok(Claim::WinsAsX)) {
                self.total.unbeatable = Some(false);
            }

            // A weak bot may show that sign by a bug, and then its author needs both reports.
            if [self.as_x, self.as_o][side as usize].unbeatable != Some(false) {
                reports.retain(|it| it.side == Some(side));
            }
        }

        if self.partial {
            self.add_note("Partial marks: its time ran out before it was asked everything.".into());
        }
        if reports.iter().any(|it| it.is_sample) && Score::of(&reports).unbeatable.is_none() {
            self.add_note("No loss was seen, but its moves vary, so that is no proof.".into());
        }
        self.reports = reports;
    }

    pub(super) fn add_output(&mut self, mut faults: Vec<(Position, Fault)>, chatter: Option<&str>) {
        faults.sort_by_key(|(position, it)| (it.kind, position.fewest_marks_first()));
        let kinds = faults.chunk_by(|(_, one), (_, other)| one.kind == other.kind);

        self.failures = kinds.map(|it| (it.len() as u64, it[0].1.clone())).collect();
        self.failures.sort_by_key(|&(count, _)| Reverse(count));

        if let Some((count, fault)) = self.failures.first() {
            let positions = counted(*count, "position");
            self.add_note(format!("In {positions} {}.", fault.summary()));
        }

        // Java announces the options that it is given.
        if let Some(line) = chatter.filter(|it| !it.contains("JAVA_TOOL_OPTIONS")) {
            let line = shortened(line, MAX_CHATTER);
            self.add_note(format!("It prints debugging output, such as {line:?}."));
        }
    }

    pub(crate) fn csv_header() -> String {
        COLUMNS.replace('.', "_") + "\n"
    }

    /// Its row of the gradebook, in which no text can pass for a formula.
    pub(crate) fn to_csv(&self) -> String {
        let object = json!(self);
        let field = |column: &str| match column.split('.').fold(&object, |it, key| &it[key]) {
            Value::Null => String::new(),
            Value::String(text) => csv_field(text),
            Value::Array(cells) => Vec::from_iter(cells.iter().map(Value::to_string)).join(" "),
            other => other.to_string(),
        };

        Vec::from_iter(COLUMNS.split(',').map(field)).join(",") + "\n"
    }
}

/// A bot that is written for one side takes that side's wins, whoever is to move.
fn one_side_of(reports: &[Report]) -> Option<Mark> {
    let missed_wins = |side: usize| {
        let grades = reports.get(side)?.complete_grades()?;
        let gravest = grades.mistakes.first();
        let missed = gravest.filter(|it| it.kind == MistakeKind::MissedWin);
        Some(missed.map_or(0.0, |it| it.count as f64 / grades.positions as f64))
    };

    match (missed_wins(0)?, missed_wins(1)?) {
        (0.0, MANY_MISSED_WINS..) => Some(Mark::X),
        (MANY_MISSED_WINS.., 0.0) => Some(Mark::O),
        _ => None,
    }
}

fn joined<S: serde::Serializer>(notes: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&notes.join(" "))
}
