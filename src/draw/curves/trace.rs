//! From the runs of a series to one line and the band around it.

use crate::log::{Log, Metric};

/// A line is thinned to about this many points, which is more than a panel has pixels across.
const MAX_POINTS: usize = 1200;

/// Each point looks at every run. Past this many looks, a line gets fewer points, down to a least.
const MAX_LOOKS: usize = 12_000_000;
const MIN_POINTS: usize = 12;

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

/// A number of games, and the value that one run had then.
type Measurement = (f64, f64);

/// The course of `metric` over all the runs that measure it.
pub(super) fn trace(logs: &[Log], metric: Metric) -> Vec<Spread> {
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
        .map(|games| {
            let mut values: Vec<f64> = runs().filter_map(|run| value_at(run, games)).collect();

            Spread {
                games,
                low: quantile(&mut values, tail),
                median: quantile(&mut values, 0.5),
                high: quantile(&mut values, 1.0 - tail),
            }
        })
        .collect()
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

fn quantile(values: &mut [f64], share: f64) -> f64 {
    let place = share * (values.len() - 1) as f64;
    let (_, &mut below, higher) = values.select_nth_unstable_by(place as usize, f64::total_cmp);
    let above = higher.iter().copied().reduce(f64::min).unwrap_or(below);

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
        let course = trace(
            &crate::read::logs(csv.as_bytes()).unwrap().into_logs(),
            Metric::Loss,
        );

        assert!(course.len() <= MAX_POINTS + 2);
        for point in [(0.0, 2.0), (1237.0, 9.0), (4001.0, 0.0), (4999.0, 2.0)] {
            assert!(course.iter().any(|at| (at.games, at.median) == point));
        }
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
