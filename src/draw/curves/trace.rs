//! From the runs of a series to one line and the band around it.

use crate::formats::summary::Milestone;
use crate::train::log::{Log, Metric};
use crate::train::statistics::{Statistics, quantile};

/// A line is thinned to about this many points, which is more than a panel has pixels across.
const MAX_POINTS: usize = 1200;

/// Each point looks at every run. Past this many looks, a line gets fewer points, down to a least.
const MAX_LOOKS: usize = 12_000_000;
const MIN_POINTS: usize = 12;

/// From this many runs on, the band leaves out the tenth at each extreme.
pub(super) const MANY_RUNS: usize = 10;

/// Larger values are drawn as this one, so that no arithmetic on an axis overflows.
const MAX_VALUE: f64 = 1e15;

/// What a line and its band show of several seeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Band {
    /// The median, within all the seeds, or within the middle 80% of ten or more.
    #[default]
    Range,
    /// The mean, and one standard deviation to each side, as far as such values are possible.
    Deviation,
    /// The median alone.
    None,
}

/// A point of a line, and the band around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spread {
    pub(super) games: f64,
    pub(super) low: f64,
    pub(super) middle: f64,
    pub(super) high: f64,
}

/// How the runs stood after some number of games.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    games: f64,
    values: Statistics,
    range: (f64, f64),
}

impl Standing {
    pub(super) fn spread(&self, band: Band, metric: Metric) -> Spread {
        let Statistics { mean, median, .. } = self.values;
        let deviation = self.values.deviation.unwrap_or(0.0);
        let most = if metric.is_share() { 1.0 } else { MAX_VALUE };

        let (low, middle, high) = match band {
            Band::Range => (self.range.0, median, self.range.1),
            Band::Deviation => (mean - deviation, mean, mean + deviation),
            Band::None => (median, median, median),
        };

        Spread {
            games: self.games,
            low: low.max(0.0),
            middle,
            high: high.min(most),
        }
    }
}

/// A number of games, and the value that one run had then.
type Measurement = (f64, f64);

/// The course of `metric` over all the runs that measure it.
pub(super) fn trace(logs: &[Log], metric: Metric) -> Vec<Standing> {
    let mut all = Vec::new();
    let mut ends = vec![0];

    for log in logs {
        all.extend(log.points().iter().filter_map(|point| {
            Some((
                point.games() as f64,
                point.get(metric)?.clamp(0.0, MAX_VALUE),
            ))
        }));
        ends.push(all.len());
    }

    let runs = || ends.windows(2).map(|ends| &all[ends[0]..ends[1]]);
    let tail = if logs.len() >= MANY_RUNS { 0.1 } else { 0.0 };
    let most_points = (MAX_LOOKS / logs.len().max(1)).clamp(MIN_POINTS, MAX_POINTS);

    moments(all.clone(), most_points)
        .into_iter()
        .filter_map(|games| {
            let mut values: Vec<f64> = runs().filter_map(|run| value_at(run, games)).collect();

            Some(Standing {
                games,
                values: Statistics::of(&mut values)?,
                range: (
                    quantile(&mut values, tail),
                    quantile(&mut values, 1.0 - tail),
                ),
            })
        })
        .collect()
}

/// The share of the runs that have been unbeatable so far, as a staircase that ends at `last_game`.
/// It is empty if the logs cannot tell.
pub(super) fn staircase(logs: &[Log], last_game: u64) -> Vec<Spread> {
    let Some(arrivals) = Milestone::Unbeatable.arrivals(logs) else {
        return Vec::new();
    };

    let corner = |games, runs: usize| {
        let share = runs as f64 / logs.len() as f64;
        Spread {
            games,
            low: share,
            middle: share,
            high: share,
        }
    };
    let mut corners = vec![corner(0.0, 0)];
    let mut runs = 0;

    for step in arrivals.chunks(arrivals.len() / (MAX_POINTS / 2) + 1) {
        let games = step[step.len() - 1];

        corners.extend([corner(games, runs), corner(games, runs + step.len())]);
        runs += step.len();
    }

    corners.push(corner(last_game as f64, runs));
    corners
}

/// The numbers of games at which some run was measured. Thinning keeps the first and the last,
/// and the lowest and the highest value of each stretch, so that no spike goes missing.
fn moments(mut all: Vec<Measurement>, most_points: usize) -> Vec<f64> {
    all.sort_unstable_by(|first, second| first.0.total_cmp(&second.0));

    let games_of = |&(games, _): &Measurement| games;
    let mut kept: Vec<f64> = all.iter().map(games_of).collect();
    kept.dedup();

    if kept.len() > most_points {
        let by_value = |first: &&Measurement, second: &&Measurement| first.1.total_cmp(&second.1);
        let stretches = all.chunks(all.len().div_ceil(most_points / 2));
        let extremes =
            stretches.flat_map(|part| [part.iter().min_by(by_value), part.iter().max_by(by_value)]);

        kept = extremes
            .chain([all.first(), all.last()])
            .flatten()
            .map(games_of)
            .collect();
        kept.sort_by(f64::total_cmp);
        kept.dedup();
    }
    kept
}

/// A run goes straight from one point to the next, and keeps its last value once it has ended.
fn value_at(run: &[Measurement], games: f64) -> Option<f64> {
    let next = run.partition_point(|&(measured, _)| measured <= games);
    let (from, value) = run[next.checked_sub(1)?];

    Some(run.get(next).map_or(value, |&(to, next_value)| {
        value + (next_value - value) * (games - from) / (to - from)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The games, the low edge, the line and the high edge at each point.
    fn course(csv: &str, metric: Metric, band: Band) -> Vec<[f64; 4]> {
        let logs = crate::formats::logs(csv.as_bytes()).unwrap().into_logs();

        (trace(&logs, metric).iter())
            .map(|standing| standing.spread(band, metric))
            .map(|spread| [spread.games, spread.low, spread.middle, spread.high])
            .collect()
    }

    #[test]
    fn a_run_that_ended_keeps_its_last_value() {
        let csv = "games,seed,loss\n0,1,8\n10,1,2\n0,2,6\n20,2,4\n0,3,9\n20,3,1\n";

        assert_eq!(
            course(csv, Metric::Loss, Band::Range),
            [[0., 6., 8., 9.], [10., 2., 5., 5.], [20., 1., 2., 4.]]
        );
    }

    #[test]
    fn thinning_keeps_the_ends_and_every_spike() {
        let loss = |games| match games {
            1237 => 9,
            4001 => 0,
            _ => 2,
        };
        let rows: String = (0..5000)
            .map(|games| format!("{games},{}\n", loss(games)))
            .collect();
        let csv = format!("games,loss\n{rows}");
        let course = course(&csv, Metric::Loss, Band::Range);

        assert!(course.len() <= MAX_POINTS + 2);
        for point in [(0.0, 2.0), (1237.0, 9.0), (4001.0, 0.0), (4999.0, 2.0)] {
            assert!(course.iter().any(|at| (at[0], at[2]) == point));
        }
    }

    #[test]
    fn the_band_of_many_runs_leaves_out_the_extremes() {
        let rows: Vec<String> = (0..=10).map(|seed| format!("0,{seed},{seed}")).collect();
        let csv = format!("games,seed,loss\n{}", rows.join("\n"));

        assert_eq!(course(&csv, Metric::Loss, Band::Range), [[0., 1., 5., 9.]]);
        assert_eq!(course(&csv, Metric::Loss, Band::None), [[0., 5., 5., 5.]]);
    }

    #[test]
    fn a_deviation_surrounds_the_mean_and_stays_within_what_is_possible() {
        let csv = "games,seed,loss,sharp\n0,1,4,0\n0,2,4,1\n0,3,4,1\n0,4,8,1\n";

        assert_eq!(
            course(csv, Metric::Loss, Band::Deviation),
            [[0., 3., 5., 7.]]
        );
        assert_eq!(
            course(csv, Metric::Sharp, Band::Deviation),
            [[0., 0.25, 0.75, 1.]]
        );
    }

    #[test]
    fn the_staircase_counts_the_runs_that_never_arrive() {
        let csv = "games,seed,counterexamples\n30,1,0\n10,2,0\n20,2,5\n90,3,1\n90,4,1\n";
        let logs = crate::formats::logs(csv.as_bytes()).unwrap().into_logs();

        let corners: Vec<_> = (staircase(&logs, 90).iter())
            .map(|at| (at.games, at.middle))
            .collect();
        assert_eq!(
            corners,
            [
                (0., 0.),
                (10., 0.),
                (10., 0.25),
                (30., 0.25),
                (30., 0.5),
                (90., 0.5)
            ]
        );
    }
}
