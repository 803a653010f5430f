//! What the seeds of one recipe came to: a row of a report's table.
//!
//! ```
//! use dooz::formats::summary::{Milestone, Summary};
//!
//! let csv = "games,seed,sharp\n100,1,1\n300,2,1\n900,3,0.7\n";
//! let summary = Summary::new("my runs", &dooz::formats::logs(csv.as_bytes())?.into_logs());
//!
//! assert_eq!((summary.seeds(), summary.reached(Milestone::Sharp)), (3, Some(2)));
//! assert_eq!(summary.games_to(Milestone::Sharp).unwrap().mean, 200.0);
//! # Ok::<(), dooz::formats::LogError>(())
//! ```

use std::collections::BTreeMap;

use crate::game::text::csv_field;
use crate::train::log::{Log, Metric, Point};
pub use crate::train::statistics::Statistics;

const FIRST_COLUMNS: &str = "log,seeds";

/// The endings of a figure's columns in the CSV file.
const ENDINGS: [&str; 5] = ["mean", "sd", "median", "min", "max"];

/// A goal that a log's figures can show to be reached.
///
/// A log does not say which goal its recipe had, and learners are best compared on the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Milestone {
    /// It never loses; or, on a board that the first player wins, it always wins as X.
    Unbeatable,
    /// Every choice is sharp.
    Sharp,
}

impl Milestone {
    /// All of them, the easiest first.
    pub const ALL: &[Self] = &[Self::Unbeatable, Self::Sharp];

    /// Its name in a table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unbeatable => "unbeatable",
            Self::Sharp => "sharp",
        }
    }

    /// Whether it holds at `point`, if that measures enough to tell.
    fn holds_at(self, point: &Point) -> Option<bool> {
        let is = |metric, wanted| point.get(metric).map(|value| value == wanted);

        match self {
            Self::Sharp => is(Metric::Sharp, 1.0),
            Self::Unbeatable => is(Metric::Counterexamples, 0.0).or_else(|| {
                // Random play tries every line, and minimax does not. Only on a board that the
                // first player wins can X always beat it, and there O must sometimes lose to it.
                let always_wins = is(Metric::RandomWinX, 1.0);
                let never_loses = (is(Metric::RandomLossX, 0.0).zip(is(Metric::RandomLossO, 0.0)))
                    .map(|(as_x, as_o)| as_x && as_o);

                match (always_wins, never_loses) {
                    (Some(true), _) | (_, Some(true)) => Some(true),
                    (Some(false), Some(false)) => Some(false),
                    _ => None,
                }
            }),
        }
    }

    /// In how many runs it held at the last review that can tell.
    fn keepers(self, logs: &[Log]) -> usize {
        let last = |log: &Log| {
            log.points()
                .iter()
                .rev()
                .find_map(|point| self.holds_at(point))
        };
        logs.iter().filter(|log| last(log) == Some(true)).count()
    }

    /// The games after which each run first showed it, the fewest first. Nothing, if none can tell.
    pub(crate) fn arrivals(self, logs: &[Log]) -> Option<Vec<f64>> {
        let mut points = logs.iter().flat_map(Log::points);
        points.find_map(|point| self.holds_at(point))?;

        let holds = |point: &&Point| self.holds_at(point) == Some(true);
        let mut games: Vec<f64> = (logs.iter())
            .filter_map(|log| log.points().iter().find(holds))
            .map(|point| point.games() as f64)
            .collect();

        games.sort_by(f64::total_cmp);
        Some(games)
    }
}

/// The results of some runs, with their spread.
#[derive(Clone, Debug)]
pub struct Summary {
    label: String,
    games: Option<Statistics>,
    /// For each milestone that the logs can show: the games to it, if any run reached it.
    milestones: BTreeMap<Milestone, Option<Statistics>>,
    kept: BTreeMap<Milestone, usize>,
    finals: BTreeMap<Metric, Statistics>,
}

impl Summary {
    /// Sums up `logs`, each of which is one seed's run, under this name.
    pub fn new(label: impl Into<String>, logs: &[Log]) -> Self {
        let last = |read: &dyn Fn(&Point) -> Option<f64>| {
            let mut values: Vec<f64> = (logs.iter())
                .filter_map(|log| log.points().iter().rev().find_map(read))
                .collect();
            Statistics::of(&mut values)
        };

        Self {
            label: label.into(),
            games: last(&|point| Some(point.games() as f64)),
            milestones: (Milestone::ALL.iter())
                .filter_map(|&goal| Some((goal, Statistics::of(&mut goal.arrivals(logs)?))))
                .collect(),
            kept: (Milestone::ALL.iter())
                .map(|&goal| (goal, goal.keepers(logs)))
                .collect(),
            finals: (Metric::ALL.iter())
                .filter_map(|&metric| Some((metric, last(&|point| point.get(metric))?)))
                .collect(),
        }
    }

    /// Its name.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// How many runs have a measurement.
    pub fn seeds(&self) -> usize {
        self.games.map_or(0, |games| games.seeds)
    }

    /// The games that each run played in all.
    pub fn games(&self) -> Option<Statistics> {
        self.games
    }

    /// How many seeds reached `milestone`. Nothing, if the logs do not measure enough to tell.
    pub fn reached(&self, milestone: Milestone) -> Option<usize> {
        let games = self.milestones.get(&milestone)?;
        Some(games.map_or(0, |games| games.seeds))
    }

    /// How many of those still had it when they ended. A learner that plays on can lose it again.
    pub fn kept(&self, milestone: Milestone) -> Option<usize> {
        self.reached(milestone).map(|_| self.kept[&milestone])
    }

    /// The games until a review first showed `milestone`, over only the seeds that reached it.
    pub fn games_to(&self, milestone: Milestone) -> Option<Statistics> {
        *self.milestones.get(&milestone)?
    }

    /// Each run's last value of `metric`.
    pub fn last(&self, metric: Metric) -> Option<Statistics> {
        self.finals.get(&metric).copied()
    }

    /// A CSV file with a row for each summary. An empty field was not measured.
    pub fn to_csv(summaries: &[Self]) -> String {
        let rows: Vec<Vec<_>> = summaries.iter().map(Self::fields).collect();
        let mut header = String::from(FIRST_COLUMNS);
        let mut lines: Vec<String> = (summaries.iter())
            .map(|summary| format!("{},{}", csv_field(&summary.label), summary.seeds()))
            .collect();

        for (column, (heading, _)) in rows.first().into_iter().flatten().enumerate() {
            if rows.iter().all(|row| row[column].1.is_none()) {
                continue;
            }
            header += &format!(",{heading}");

            for (line, row) in lines.iter_mut().zip(&rows) {
                let rounded = row[column].1.map(|value| (value * 1e6).round() / 1e6);
                *line += &rounded.map_or(",".into(), |value| format!(",{value}"));
            }
        }
        format!("{header}\n{}\n", lines.join("\n"))
    }

    /// Whether a file that starts with these bytes comes from [`to_csv`](Self::to_csv).
    pub fn is_own_file(start: &[u8]) -> bool {
        start.starts_with(format!("{FIRST_COLUMNS},games_mean").as_bytes())
    }

    /// Every number that a row can have, under its heading.
    fn fields(&self) -> Vec<(String, Option<f64>)> {
        let mut fields = fields_of("games", self.games);

        for &milestone in Milestone::ALL {
            let name = milestone.name();
            let (reached, kept) = (self.reached(milestone), self.kept(milestone));

            fields.push((format!("{name}_seeds"), reached.map(|seeds| seeds as f64)));
            fields.push((format!("{name}_at_end"), kept.map(|seeds| seeds as f64)));
            fields.extend(fields_of(
                &format!("games_to_{name}"),
                self.games_to(milestone),
            ));
        }

        for &metric in Metric::ALL {
            fields.extend(fields_of(metric.column(), self.last(metric)));
        }
        fields
    }
}

fn fields_of(name: &str, figure: Option<Statistics>) -> Vec<(String, Option<f64>)> {
    let values = figure.map_or([None; 5], |it| {
        [
            Some(it.mean),
            it.deviation,
            Some(it.median),
            Some(it.lowest),
            Some(it.highest),
        ]
    });
    let headings = ENDINGS.iter().map(|ending| format!("{name}_{ending}"));

    headings.zip(values).collect()
}
