//! What a picture needs of one log file.

use rustc_hash::FxHashSet;

use super::trace::{Band, Spread, Standing, staircase, trace};
use crate::draw::font::printable;
use crate::game::Variant;
use crate::train::log::{Log, Metric};

/// The runs that one line stands for.
#[derive(Clone, Debug)]
pub struct Series {
    pub(super) label: String,
    pub(super) runs: usize,
    pub(super) boards: FxHashSet<Variant>,
    /// The games of the longest run.
    pub(super) games: u64,
    /// The games by which twenty of the points, or else half of them, had been measured.
    pub(super) early_games: u64,
    pub(super) unbeatable: Vec<Spread>,
    courses: Vec<Vec<Standing>>,
}

impl Series {
    /// A series with this name in the legend. It keeps only its lines, so it is small however
    /// long the logs are.
    ///
    /// Several logs, such as the seeds of one recipe, are drawn as a line and a [`Band`]. A run that
    /// ended before the others keeps its last values.
    pub fn new(label: impl AsRef<str>, mut logs: Vec<Log>) -> Self {
        logs.retain(|log| !log.points().is_empty());

        let most_games_at = |place: fn(usize) -> usize| {
            let games = |log: &Log| log.points()[place(log.points().len())].games();
            logs.iter().map(games).max().unwrap_or(0)
        };
        let games = most_games_at(|points| points - 1);

        Self {
            label: printable(label.as_ref()),
            runs: logs.len(),
            boards: logs.iter().map(Log::variant).collect(),
            games,
            early_games: most_games_at(|points| (points / 2).min(20)),
            unbeatable: staircase(&logs, games),
            courses: Metric::ALL
                .iter()
                .map(|&metric| trace(&logs, metric))
                .collect(),
        }
    }

    /// It is empty if no run measures `metric`.
    pub(super) fn course(&self, metric: Metric, band: Band) -> Vec<Spread> {
        let standings = self.courses[metric as usize].iter();
        standings.map(|at| at.spread(band, metric)).collect()
    }

    pub(super) fn measures(&self, metric: Metric) -> bool {
        !self.courses[metric as usize].is_empty()
    }
}
