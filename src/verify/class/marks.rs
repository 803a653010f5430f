//! One bot's marks, and their row in the gradebook.

use serde_json::{Value, json};

use crate::game::text::{counted, csv_field, harmless, shortened};
use crate::player::exec::Fault;
use crate::proof::{Proof, Refutation};
use crate::verify::{Finding, Grades, Report, Requirement};

const MAX_CHATTER: usize = 60;

/// How a bot did.
#[derive(Clone, Debug)]
pub struct Marks {
    pub(super) bot: String,
    pub(super) report: Option<Report>,
    pub(super) failures: Vec<Failures>,
    pub(super) chatter: Option<String>,
    /// Why it was not asked everything.
    pub(super) obstacle: Option<String>,
}

/// The positions in which a bot failed in one way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failures {
    /// How many there are.
    pub count: u64,
    /// The one with the fewest marks.
    pub example: Fault,
}

impl Failures {
    /// The commonest kind first.
    pub(super) fn by_kind(mut faults: Vec<Fault>) -> Vec<Self> {
        faults.sort_by_key(|fault| fault.position.small().map(|it| it.fewest_marks_first()));
        let mut groups: Vec<Self> = Vec::new();

        for example in faults {
            match groups.iter_mut().find(|it| it.example.kind == example.kind) {
                Some(group) => group.count += 1,
                None => groups.push(Self { count: 1, example }),
            }
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.count));
        groups
    }
}

impl Marks {
    /// The line above the rows that [`to_csv`](Self::to_csv) writes.
    pub const CSV_HEADER: &str =
        "bot,unbeatable,positions,optimal,sharp,failed,partial,losing_line,note\n";

    pub(super) fn blank(bot: &str) -> Self {
        Self {
            bot: bot.to_owned(),
            report: None,
            failures: Vec::new(),
            chatter: None,
            obstacle: None,
        }
    }

    /// The path of its file, from the class's folder.
    pub fn bot(&self) -> &str {
        &self.bot
    }

    /// All that was found, if it could be run.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// Whether it is unbeatable. A failure in one of its own games loses that game.
    pub fn finding(&self) -> Finding {
        self.report()
            .map_or(Finding::Unknown, |it| it.finding(Requirement::Unbeatable))
    }

    /// In how many positions it was asked.
    pub fn positions(&self) -> u64 {
        self.grades().map_or(0, Grades::positions)
    }

    /// In how many of them its move keeps the value.
    pub fn optimal(&self) -> u64 {
        self.grades().map_or(0, Grades::optimal)
    }

    /// In how many its move is sharp.
    pub fn sharp(&self) -> u64 {
        self.grades().map_or(0, Grades::sharp)
    }

    /// In how many it gave no legal move.
    pub fn failed(&self) -> u64 {
        self.grades().map_or(0, Grades::forfeited)
    }

    /// Whether some positions were never asked.
    pub fn is_partial(&self) -> bool {
        !self.grades().is_some_and(Grades::is_complete)
    }

    /// Its failures by kind, the commonest first.
    pub fn failures(&self) -> &[Failures] {
        &self.failures
    }

    /// What a teacher should know besides the figures, a sentence each. They are safe to print.
    pub fn notes(&self) -> Vec<String> {
        let obstacle = self.obstacle.as_ref().map(|it| match self.report {
            Some(_) => format!("Partial: {it}."),
            None => format!("Not run: {it}."),
        });
        let failure = self.failures.first().map(|it| {
            format!(
                "In {} {}.",
                counted(it.count, "position"),
                it.example.summary()
            )
        });
        let sample = (self.finding() == Finding::Sampled)
            .then(|| "No loss was seen, but its moves vary, so that is no proof.".into());
        let chatter = self.chatter.as_ref().map(|line| {
            format!(
                "It prints debugging output, such as {:?}.",
                shortened(line, MAX_CHATTER)
            )
        });

        let notes = [obstacle, failure, sample, chatter].into_iter().flatten();
        notes.map(|note: String| harmless(&note)).collect()
    }

    /// The object that `dooz grade --json` prints for it.
    pub fn to_json(&self) -> Value {
        json!({
            "bot": self.bot,
            "unbeatable": self.finding().truth(),
            "positions": self.positions(),
            "optimal": self.optimal(),
            "sharp": self.sharp(),
            "failed": self.failed(),
            "partial": self.is_partial(),
            "sample": self.report().is_some_and(Report::is_sample),
            "losing_line": self.losing_line(),
            "note": self.notes().join(" "),
        })
    }

    /// Its row of the gradebook, in which no text can pass for a formula.
    pub fn to_csv(&self) -> String {
        let line: Vec<String> = self
            .losing_line()
            .iter()
            .flatten()
            .map(usize::to_string)
            .collect();

        let fields = [
            csv_field(&self.bot),
            self.finding()
                .truth()
                .map_or(String::new(), |it| it.to_string()),
            self.positions().to_string(),
            self.optimal().to_string(),
            self.sharp().to_string(),
            self.failed().to_string(),
            self.is_partial().to_string(),
            line.join(" "),
            csv_field(&self.notes().join(" ")),
        ];
        fields.join(",") + "\n"
    }

    fn grades(&self) -> Option<&Grades> {
        self.report()?.grades()
    }

    fn losing_line(&self) -> Option<Vec<usize>> {
        self.report()?
            .proof()
            .and_then(Proof::refutation)
            .map(Refutation::numbers)
    }
}
