//! The record of a training run, and its CSV form.

use std::fmt::Write;

use serde::{Serialize, Serializer};

use crate::game::Variant;

/// A longer log is thinned to every second point.
const MAX_POINTS: usize = 1000;

const FIRST_COLUMNS: &str = "games,seed,board";

/// Declares each metric together with the heading of its column.
macro_rules! metrics {
    ($($(#[$doc:meta])* $name:ident = $column:literal,)*) => {
        /// Something that is measured during training. Shares and chances go from 0 to 1.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub enum Metric {
            $($(#[$doc])* #[serde(rename = $column)] $name,)*
        }

        impl Metric {
            /// Every metric, in the order of a log's columns.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The heading of its column in a log.
            pub fn column(self) -> &'static str {
                [$($column),*][self as usize]
            }
        }
    };
}

metrics! {
    /// The share of all positions in which every choice is optimal.
    Optimal = "optimal",
    /// The share of all positions in which every choice is sharp.
    Sharp = "sharp",
    /// The exact chance to beat random play, as X.
    RandomWinX = "random_win_x",
    /// The exact chance to lose to random play, as X.
    RandomLossX = "random_loss_x",
    /// The exact chance to beat random play, as O.
    RandomWinO = "random_win_o",
    /// The exact chance to lose to random play, as O.
    RandomLossO = "random_loss_o",
    /// The exact chance to lose to minimax, as X.
    MinimaxLossX = "minimax_loss_x",
    /// The exact chance to lose to minimax, as O.
    MinimaxLossO = "minimax_loss_o",
    /// The share of held-out positions in which every choice is sound, says an exact teacher.
    HeldOutSound = "held_out_sound",
    /// The share of held-out positions in which every choice is an exact teacher's favourite.
    HeldOutBest = "held_out_best",
    /// Like `HeldOutSound`, where the teacher's labels are estimates.
    EstimatedSound = "estimated_sound",
    /// Like `HeldOutBest`, where the teacher's labels are estimates.
    EstimatedBest = "estimated_best",
    /// The mean loss: over all positions where all are graded, else over the held-out ones.
    Loss = "loss",
    /// How many positions the prover looked at.
    Checked = "checked",
    /// In how many of those it found a move that breaks the claim.
    Counterexamples = "counterexamples",
    /// How many positions the teacher has labelled, or how many steps a path memory or a Q-table holds.
    Examples = "examples",
    /// In five in a row: the cross-entropy of the net's win chance and the teacher's.
    ValueLoss = "value_loss",
    /// The net's share of the points against the untrained engine, over sampled games.
    NetVsUntrained = "net_vs_untrained",
    /// The engine's share of the points against the untrained engine, over sampled games.
    EngineVsUntrained = "engine_vs_untrained",
    /// The engine's share of the points against its own early self, over sampled games.
    EngineVsEarly = "engine_vs_early",
    /// How many games stand behind each of those three shares.
    MatchGames = "match_games",
}

impl Metric {
    /// Whether it goes from 0 to 1, and is no loss or count.
    pub(crate) fn is_share(self) -> bool {
        let is_count = [Self::Checked, Self::Counterexamples, Self::Examples].contains(&self);
        !is_count && ![Self::MatchGames, Self::Loss, Self::ValueLoss].contains(&self)
    }

    pub(crate) fn measured_in<'a>(points: impl Iterator<Item = &'a Point> + Clone) -> Vec<Self> {
        let is_measured = |&metric: &Self| points.clone().any(|point| point.get(metric).is_some());
        Self::ALL.iter().copied().filter(is_measured).collect()
    }
}

/// What was measured after some number of games.
#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    /// The games played so far.
    pub games: u64,
    /// A bit for each metric that has a value. A log file may hold a million points.
    measured: u64,
    /// Those values, in the order of the metrics.
    values: Box<[f64]>,
}

impl Point {
    pub(crate) fn new(games: u64) -> Self {
        Self {
            games,
            measured: 0,
            values: Box::default(),
        }
    }

    /// A value that is not finite counts as not measured, so no picture ever meets one.
    pub(crate) fn set(&mut self, metric: Metric, value: f64) {
        let (bit, place) = self.bit_and_place(metric);
        let old = place..place + usize::from(self.measured & bit != 0);
        let new = value.is_finite().then_some(value);

        let mut values = std::mem::take(&mut self.values).into_vec();
        values.splice(old, new);
        self.values = values.into();
        self.measured = self.measured & !bit | new.map_or(0, |_| bit);
    }

    /// The metric's bit, and how many values come before its own.
    fn bit_and_place(&self, metric: Metric) -> (u64, usize) {
        let bit = 1 << metric as u32;
        (bit, (self.measured & (bit - 1)).count_ones() as usize)
    }

    /// Adds this point to the end of a log, in place of one for the same number of games.
    pub(crate) fn append_to(self, points: &mut Vec<Self>) {
        points.pop_if(|last| last.games == self.games);

        if points.len() >= MAX_POINTS {
            *points = points.iter().step_by(2).cloned().collect();
        }
        points.push(self);
    }

    /// The value of `metric`, if this run measures it. It is always finite.
    pub fn get(&self, metric: Metric) -> Option<f64> {
        let (bit, place) = self.bit_and_place(metric);
        (self.measured & bit != 0).then(|| self.values[place])
    }
}

/// An object with a field for each metric that was measured.
impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let field = |&metric: &Metric| Some((metric, self.get(metric)?));
        serializer.collect_map(Metric::ALL.iter().filter_map(field))
    }
}

/// The points of one run.
#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    /// The game that the run learned.
    pub board: Variant,
    /// The run's seed.
    pub seed: u64,
    /// The earliest first.
    pub points: Vec<Point>,
}

impl Log {
    /// One CSV file for several runs: `games,seed,board`, then the metrics that any of them holds.
    pub fn to_csv(logs: &[Self]) -> String {
        let metrics = Metric::measured_in(logs.iter().flat_map(|log| &log.points));

        let mut csv = String::from(FIRST_COLUMNS);
        for metric in &metrics {
            csv += ",";
            csv += metric.column();
        }

        for log in logs {
            for point in &log.points {
                let _ = write!(csv, "\n{},{},{}", point.games, log.seed, log.board);

                for &metric in &metrics {
                    let rounded = |value: f64| ((value * 1e6).round() / 1e6 + 0.0).to_string();
                    csv += ",";
                    csv += &point.get(metric).map(rounded).unwrap_or_default();
                }
            }
        }
        csv + "\n"
    }

    pub(crate) fn is_own_file(start: &[u8]) -> bool {
        start.starts_with(FIRST_COLUMNS.as_bytes())
    }
}
