//! What the seeds of one recipe came to: a row of a report's table.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::game::text::csv_field;
use crate::train::log::{Log, Metric, Point};
use crate::train::statistics::Statistics;

/// A goal that a log's figures can show to be reached.
///
/// A log does not say which goal its recipe had, and learners are best compared on the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Milestone {
    /// It never loses; or, on a board that the first player wins, it always wins as X.
    Unbeatable,
    /// Every choice is sharp.
    Sharp,
}

impl Milestone {
    pub(crate) const ALL: [Self; 2] = [Self::Unbeatable, Self::Sharp];

    pub(crate) fn name(self) -> &'static str {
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

    fn reach(self, logs: &[Log]) -> Option<Reach> {
        let last = |log: &Log| log.points.iter().rev().find_map(|it| self.holds_at(it));
        let mut arrivals = self.arrivals(logs)?;

        Some(Reach {
            reached: arrivals.len(),
            at_end: logs.iter().filter(|log| last(log) == Some(true)).count(),
            games: Statistics::of(&mut arrivals),
        })
    }

    /// The games after which each run first showed it, the fewest first. Nothing, if none can tell.
    pub(crate) fn arrivals(self, logs: &[Log]) -> Option<Vec<f64>> {
        let mut points = logs.iter().flat_map(|log| &log.points);
        points.find_map(|point| self.holds_at(point))?;

        let holds = |point: &&Point| self.holds_at(point) == Some(true);
        let mut games: Vec<f64> = (logs.iter())
            .filter_map(|log| log.points.iter().find(holds))
            .map(|point| point.games as f64)
            .collect();

        games.sort_by(f64::total_cmp);
        Some(games)
    }
}

/// The results of some runs, with their spread.
#[derive(Serialize)]
pub(crate) struct Summary {
    pub(crate) log: String,
    /// Such as `3x3 k3`. If the runs differ, it names all their games.
    pub(crate) board: String,
    pub(crate) seeds: usize,
    /// The games that each run played in all.
    pub(crate) games: Option<Statistics>,
    /// A goal has nothing if the logs do not measure enough to tell.
    pub(crate) goals: BTreeMap<Milestone, Option<Reach>>,
    /// Each run's last value of each metric.
    #[serde(rename = "final")]
    pub(crate) finals: BTreeMap<Metric, Statistics>,
}

/// How the seeds fared with a goal.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Reach {
    pub(crate) reached: usize,
    /// How many still had it at the last review that can tell. A learner can lose it again.
    pub(crate) at_end: usize,
    /// The games until a review first showed it, over only the seeds that reached it.
    pub(crate) games: Option<Statistics>,
}

impl Summary {
    pub(crate) fn new(name: &str, logs: &[Log]) -> Self {
        let last = |read: &dyn Fn(&Point) -> Option<f64>| {
            let mut values: Vec<f64> = (logs.iter())
                .filter_map(|log| log.points.iter().rev().find_map(read))
                .collect();
            Statistics::of(&mut values)
        };
        let boards: BTreeSet<_> = logs.iter().map(|log| log.board.to_string()).collect();

        Self {
            log: name.into(),
            board: Vec::from_iter(boards).join(", "),
            seeds: logs.len(),
            games: last(&|point| Some(point.games as f64)),
            goals: Milestone::ALL.map(|goal| (goal, goal.reach(logs))).into(),
            finals: (Metric::ALL.iter())
                .filter_map(|&metric| Some((metric, last(&|point| point.get(metric))?)))
                .collect(),
        }
    }

    /// A CSV file with a row for each summary. An empty field was not measured.
    pub(crate) fn to_csv(summaries: &[Self]) -> String {
        let rows: Vec<Vec<_>> = summaries.iter().map(Self::fields).collect();
        let is_filled =
            |&column: &usize| column == 0 || rows.iter().any(|row| !row[column].1.is_empty());
        let width = rows.first().map_or(0, Vec::len);
        let columns: Vec<usize> = (0..width).filter(is_filled).collect();

        let line = |fields: Vec<&str>| fields.join(",") + "\n";
        let header = line(columns.iter().map(|&it| &*rows[0][it].0).collect());
        let lines = (rows.iter()).map(|row| line(columns.iter().map(|&it| &*row[it].1).collect()));
        header + &lines.collect::<String>()
    }

    /// Whether a file that starts with these bytes comes from [`to_csv`](Self::to_csv).
    pub(crate) fn is_own_file(start: &[u8]) -> bool {
        start.starts_with(b"log,seeds,games_mean")
    }

    fn fields(&self) -> Vec<(String, String)> {
        let mut fields = vec![
            ("log".into(), csv_field(&self.log)),
            ("seeds".into(), self.seeds.to_string()),
        ];
        fields.extend(fields_of("games", self.games));

        for (goal, reach) in &self.goals {
            let (name, games) = (goal.name(), reach.and_then(|it| it.games));

            fields.push(field(name, "seeds", reach.map(|it| it.reached as f64)));
            fields.push(field(name, "at_end", reach.map(|it| it.at_end as f64)));
            fields.extend(fields_of(&format!("games_to_{name}"), games));
        }
        for metric in Metric::ALL {
            fields.extend(fields_of(metric.column(), self.finals.get(metric).copied()));
        }

        fields.push(("board".into(), csv_field(&self.board)));
        fields
    }
}

fn fields_of(name: &str, figure: Option<Statistics>) -> [(String, String); 5] {
    [
        field(name, "mean", figure.map(|it| it.mean)),
        field(name, "sd", figure.and_then(|it| it.deviation)),
        field(name, "median", figure.map(|it| it.median)),
        field(name, "min", figure.map(|it| it.lowest)),
        field(name, "max", figure.map(|it| it.highest)),
    ]
}

fn field(name: &str, ending: &str, value: Option<f64>) -> (String, String) {
    let rounded = value.map(|value| ((value * 1e6).round() / 1e6).to_string());
    (format!("{name}_{ending}"), rounded.unwrap_or_default())
}
