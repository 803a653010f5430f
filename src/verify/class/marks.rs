//! One student's marks, and their row in the gradebook.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use crate::game::text::{counted, csv_field, harmless, shortened};
use crate::game::{Board, Cell, Mark, Position, Variant};
use crate::limits::Undecided;
use crate::player::PlayerError;
use crate::player::exec::{Fault, StartError};
use crate::verify::grades::{Grades, MistakeKind};
use crate::verify::report::{Finding, Report, Requirement};

const MAX_CHATTER: usize = 60;

/// A bot is taken to play one side if it misses no win there, and on the other side misses one in
/// every so many positions.
const POSITIONS_PER_MISSED_WIN: u64 = 20;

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
    pub(super) fn of(is_machines: bool, reason: String) -> Self {
        match is_machines {
            true => Self::Machine(reason),
            false => Self::Work(reason),
        }
    }
}

impl From<StartError> for Obstacle {
    fn from(error: StartError) -> Self {
        Self::Machine(error.to_string())
    }
}

/// What is no [`Fault`] is not the bot's doing.
impl From<PlayerError> for Obstacle {
    fn from(error: PlayerError) -> Self {
        Self::Machine(error.to_string())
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

        // On a board that X wins, nothing is asked of O but its grades.
        let is_claimed =
            |it: &&Report| it.proof != Err(Undecided::Stopped) || it.side != Some(Mark::O);
        let truths = reports
            .iter()
            .filter(is_claimed)
            .map(|it| it.finding(Requirement::Unbeatable).truth());

        Self {
            unbeatable: truths
                .min_by_key(|it| it.map_or(1, |it| 2 * u8::from(it)))
                .flatten(),
            positions: sum(|it| it.positions),
            optimal: sum(|it| it.optimal),
            sharp: sum(|it| it.sharp),
            failed: sum(|it| it.forfeited),
        }
    }
}

/// How a bot did. It serialises as its line of `dooz grade`.
#[derive(Serialize)]
pub(crate) struct Marks {
    pub(crate) student: String,
    /// The file that counted, by its path in the class.
    pub(crate) bot: String,
    pub(crate) board: Variant,
    #[serde(flatten)]
    pub(crate) total: Score,
    pub(crate) as_x: Score,
    pub(crate) as_o: Score,
    pub(crate) plays_only: Option<Mark>,
    /// How a Python function was called.
    pub(crate) form: Option<String>,
    /// Whether some positions were never asked.
    pub(crate) partial: bool,
    sample: bool,
    losing_line: Option<Vec<Cell>>,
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
    pub(super) fn blank(student: &str, bot: &str, board: Board) -> Self {
        Self {
            student: student.into(),
            bot: bot.into(),
            board: board.into(),
            total: Score::default(),
            as_x: Score::default(),
            as_o: Score::default(),
            plays_only: None,
            form: None,
            partial: true,
            sample: false,
            losing_line: None,
            notes: Vec::new(),
            reports: Vec::new(),
            failures: Vec::new(),
            obstacle: None,
        }
    }

    pub(super) fn without_marks(mut self, obstacle: Obstacle) -> Self {
        self.add_note(format!("It has no marks, since {obstacle}."));
        if !matches!(obstacle, Obstacle::Work(_)) {
            self.add_note(
                "That says nothing about its play, and it should be marked again.".into(),
            );
        }
        self.obstacle = Some(obstacle);
        self
    }

    pub(super) fn add_note(&mut self, note: String) {
        self.notes.push(harmless(&note).replace('\n', " "));
    }

    /// There is a report for each side that was asked, but for an `unplayed` one.
    pub(super) fn add_reports(
        &mut self,
        mut reports: Vec<Report>,
        unplayed: Option<Mark>,
        time: Duration,
    ) {
        reports.sort_by_key(|it| it.side == Some(Mark::O));
        let (x, o) = reports.split_at(reports.partition_point(|it| it.side == Some(Mark::X)));
        [self.total, self.as_x, self.as_o] = [&reports, x, o].map(Score::of);

        let games = reports.iter().filter_map(Report::refutation);
        self.losing_line = games.map(|it| it.moves.clone()).min_by_key(Vec::len);
        self.sample = reports.iter().any(|it| it.is_sample);
        self.partial =
            !(reports.iter()).all(|it| it.grades.as_ref().is_some_and(|it| it.is_complete));

        if let Some(other) = unplayed {
            self.total.unbeatable = Some(false);
            self.plays_only = Some(other.other());
            self.add_note(format!(
                "It plays only {}: as {other} it gives no move.",
                other.other()
            ));
        } else if let Some(side) = one_side_of(&reports) {
            self.plays_only = Some(side);
            self.add_note(format!(
                "It plays only {side}: as {} it passes over wins that it always takes as {side}.",
                side.other()
            ));
        }

        reports.retain(|it| self.plays_only.is_none() || it.side == self.plays_only);
        let has = |finding| {
            reports
                .iter()
                .any(|it| it.finding(Requirement::Unbeatable) == finding)
        };

        if self.partial {
            let seconds = time.as_secs_f64();
            self.add_note(format!(
                "Partial marks: its {seconds} s ran out before it was asked everything."
            ));
        }
        if has(Finding::Sampled) && !has(Finding::Refuted) {
            self.add_note("No loss was seen, but its moves vary, so that is no proof.".into());
        }
        self.reports = reports;
    }

    pub(super) fn add_output(&mut self, mut faults: Vec<(Position, Fault)>, chatter: Option<&str>) {
        faults.sort_by_key(|(position, _)| position.fewest_marks_first());

        for (_, fault) in faults {
            match self
                .failures
                .iter_mut()
                .find(|(_, it)| it.kind == fault.kind)
            {
                Some((count, _)) => *count += 1,
                None => self.failures.push((1, fault)),
            }
        }
        self.failures
            .sort_by_key(|&(count, _)| std::cmp::Reverse(count));

        if let Some((count, fault)) = self.failures.first() {
            self.add_note(format!(
                "In {} {}.",
                counted(*count, "position"),
                fault.summary()
            ));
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
            Value::Array(cells) => cells
                .iter()
                .map(Value::to_string)
                .collect::<Vec<_>>()
                .join(" "),
            other => other.to_string(),
        };

        COLUMNS.split(',').map(field).collect::<Vec<_>>().join(",") + "\n"
    }
}

/// A bot that is written for one side takes that side's wins, whoever is to move.
fn one_side_of(reports: &[Report]) -> Option<Mark> {
    let missed_wins = |report: &Report| {
        let grades = report.grades.as_ref().filter(|it| it.is_complete)?;
        let missed = grades
            .mistakes
            .iter()
            .find(|it| it.kind == MistakeKind::MissedWin);
        Some((
            missed.map_or(0, |it| it.count),
            grades.positions / POSITIONS_PER_MISSED_WIN,
        ))
    };

    match reports
        .iter()
        .map(missed_wins)
        .collect::<Option<Vec<_>>>()?[..]
    {
        [(0, _), (missed, many)] if missed > many => Some(Mark::X),
        [(missed, many), (0, _)] if missed > many => Some(Mark::O),
        _ => None,
    }
}

fn joined<S: serde::Serializer>(notes: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&notes.join(" "))
}
