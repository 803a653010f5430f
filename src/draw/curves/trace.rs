//! From the runs of a series to one line and the band around it.

use crate::train::{Log, Metric};

/// A line is thinned to about this many points, which is more than a panel has pixels across.
const MAX_POINTS: usize = 800;

/// From this many runs on, the band leaves out the tenth at each extreme.
pub(super) const MANY_RUNS: usize = 10;

/// Larger values are drawn as this one, so that no arithmetic on an axis overflows.
const MAX_VALUE: f64 = 1e15;

/// How the runs stood after some number of games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spread {
    pub(super) games: f64,
    pub(super) low: f64,
    pub(super) median: f64,
    pub(super) high: f64,
}

/// One run's games and values.
type Run = Vec<(f64, f64)>;

/// The course of `metric` over all the runs that measure it.
pub(super) fn trace(logs: &[Log], metric: Metric) -> Vec<Spread> {
    let run_of = |log: &Log| -> Run {
        let points = log.points().iter();
        points
            .filter_map(|point| {
                Some((
                    point.games() as f64,
                    point.get(metric)?.clamp(0.0, MAX_VALUE),
                ))
            })
            .collect()
    };
    let runs: Vec<Run> = logs.iter().map(run_of).collect();

    moments(&runs)
        .into_iter()
        .map(|games| {
            let mut values: Vec<f64> = runs.iter().filter_map(|run| value_at(run, games)).collect();
            values.sort_by(f64::total_cmp);

            let tail = if logs.len() >= MANY_RUNS { 0.1 } else { 0.0 };
            Spread {
                games,
                low: quantile(&values, tail),
                median: quantile(&values, 0.5),
                high: quantile(&values, 1.0 - tail),
            }
        })
        .collect()
}

/// The numbers of games at which some run was measured. Thinning keeps the first and the last.
fn moments(runs: &[Run]) -> Vec<f64> {
    let mut all: Vec<f64> = runs.iter().flatten().map(|&(games, _)| games).collect();
    all.sort_by(f64::total_cmp);
    all.dedup();

    let step = all.len().div_ceil(MAX_POINTS).max(1);
    let mut kept: Vec<f64> = all
        .iter()
        .step_by(step)
        .chain(all.last())
        .copied()
        .collect();
    kept.dedup();
    kept
}

/// A run goes straight from one point to the next, and keeps its last value once it has ended.
fn value_at(run: &Run, games: f64) -> Option<f64> {
    let next = run.partition_point(|&(measured, _)| measured <= games);
    let (from, value) = run[next.checked_sub(1)?];

    Some(run.get(next).map_or(value, |&(to, next_value)| {
        value + (next_value - value) * (games - from) / (to - from)
    }))
}

fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (
        sorted[place.floor() as usize],
        sorted[place.ceil() as usize],
    );

    below + (above - below) * place.fract()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_ended_keeps_its_last_value() {
        let csv = "games,seed,loss\n0,1,8\n10,1,2\n0,2,6\n20,2,4\n0,3,9\n20,3,1\n";
        let logs = crate::read::logs(csv.as_bytes()).unwrap().into_logs();

        let course: Vec<[f64; 4]> = trace(&logs, Metric::Loss)
            .iter()
            .map(|spread| [spread.games, spread.low, spread.median, spread.high])
            .collect();
        assert_eq!(
            course,
            [[0., 6., 8., 9.], [10., 2., 5., 5.], [20., 1., 2., 4.]]
        );
    }

    #[test]
    fn the_band_of_many_runs_leaves_out_the_extremes() {
        let rows: Vec<String> = (0..=10).map(|seed| format!("0,{seed},{seed}")).collect();
        let csv = format!("games,seed,loss\n{}", rows.join("\n"));
        let logs = crate::read::logs(csv.as_bytes()).unwrap().into_logs();

        let spread = trace(&logs, Metric::Loss)[0];
        assert_eq!([spread.low, spread.median, spread.high], [1.0, 5.0, 9.0]);
    }
}
