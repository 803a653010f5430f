//! From the runs in a log file to one line for each metric, and the band around it.

use std::str::FromStr;

use rustc_hash::FxHashSet;

use crate::draw::drawing::printable;
use crate::draw::render::DrawError;
use crate::formats::summary::Milestone;
use crate::game::Variant;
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
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Band {
    /// The median, within all the seeds, or within the middle 80% of ten or more.
    #[default]
    Range,
    /// The mean, and one standard deviation to each side, as far as such values are possible.
    Deviation,
    /// The median alone.
    None,
}

impl FromStr for Band {
    type Err = DrawError;

    fn from_str(name: &str) -> Result<Self, DrawError> {
        match name {
            "range" => Ok(Self::Range),
            "sd" => Ok(Self::Deviation),
            "none" => Ok(Self::None),
            _ => Err(DrawError::Data("a band is range, sd or none".into())),
        }
    }
}

/// How the runs stood after some number of games.
pub(super) struct Sample {
    pub(super) games: f64,
    /// Whether every run that was still going was measured just then. Only there may a marker stand.
    pub(super) is_measured: bool,
    /// For each [`Band`]: its low edge, the line, and its high edge.
    pub(super) bands: [[f64; 3]; 3],
}

/// A number of games, and the value that one run had then.
type Measurement = (f64, f64);

/// The runs that one line stands for, such as the seeds of one recipe. It keeps only its lines,
/// so it is small however long the logs are.
pub struct Series {
    pub(super) label: String,
    pub(super) runs: usize,
    pub(super) boards: FxHashSet<Variant>,
    /// The games of the longest run.
    pub(super) games: u64,
    /// The games by which twenty of the points, or else half of them, had been measured.
    pub(super) early_games: u64,
    pub(super) unbeatable: Vec<Sample>,
    /// For each metric. It is empty if no run measures that.
    pub(super) lines: Vec<Vec<Sample>>,
}

impl Series {
    /// `label` is its name in the legend.
    pub fn new(label: impl AsRef<str>, mut logs: Vec<Log>) -> Self {
        logs.retain(|log| !log.points.is_empty());

        let most_games_at = |place: fn(usize) -> usize| {
            let games = |log: &Log| log.points[place(log.points.len())].games;
            logs.iter().map(games).max().unwrap_or(0)
        };
        let games = most_games_at(|points| points - 1);

        Self {
            label: printable(label.as_ref()),
            runs: logs.len(),
            boards: logs.iter().map(|log| log.board).collect(),
            games,
            early_games: most_games_at(|points| (points / 2).min(20)),
            unbeatable: staircase(&logs, games),
            lines: Metric::ALL.iter().map(|&it| line(&logs, it)).collect(),
        }
    }
}

fn line(logs: &[Log], metric: Metric) -> Vec<Sample> {
    let measurements = |log: &Log| -> Vec<Measurement> {
        let points = log.points.iter();
        let points = points.filter_map(|it| Some((it.games as f64, it.get(metric)?)));
        points.map(|(x, y)| (x, y.clamp(0.0, MAX_VALUE))).collect()
    };
    let runs: Vec<_> = logs.iter().map(measurements).collect();

    let tail = if runs.len() >= MANY_RUNS { 0.1 } else { 0.0 };
    let most = if metric.is_share() { 1.0 } else { MAX_VALUE };
    let most_points = (MAX_LOOKS / runs.len().max(1)).clamp(MIN_POINTS, MAX_POINTS);

    let sample = |games| {
        let (mut values, measured): (Vec<f64>, Vec<bool>) =
            runs.iter().filter_map(|run| value_at(run, games)).unzip();

        let all = Statistics::of(&mut values)?;
        let [low, high] = [tail, 1.0 - tail].map(|share| quantile(&mut values, share));
        let deviation = all.deviation.unwrap_or(0.0);
        let about_mean = [-deviation, 0.0, deviation].map(|it| (all.mean + it).clamp(0.0, most));

        Some(Sample {
            games,
            is_measured: !measured.contains(&false),
            bands: [[low, all.median, high], about_mean, [all.median; 3]],
        })
    };
    let moments = moments(runs.concat(), most_points);
    moments.into_iter().filter_map(sample).collect()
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

        let ends = [all.first(), all.last()];
        kept = extremes.chain(ends).flatten().map(games_of).collect();
        kept.sort_by(f64::total_cmp);
        kept.dedup();
    }
    kept
}

/// A run goes straight from one point to the next, and keeps its last value once it has ended.
/// This gives its value, and whether that is a measured one.
fn value_at(run: &[Measurement], games: f64) -> Option<(f64, bool)> {
    let next = run.partition_point(|&(measured, _)| measured <= games);
    let (from, value) = run[next.checked_sub(1)?];

    Some(run.get(next).map_or((value, true), |&(to, next_value)| {
        let share = (games - from) / (to - from);
        (value + (next_value - value) * share, games == from)
    }))
}

/// The share of the runs that have been unbeatable so far, up to `last_game`.
/// It is empty if the logs cannot tell.
fn staircase(logs: &[Log], last_game: u64) -> Vec<Sample> {
    let Some(arrivals) = Milestone::Unbeatable.arrivals(logs) else {
        return Vec::new();
    };

    let corner = |games, runs: usize, is_measured| Sample {
        games,
        is_measured,
        bands: [[runs as f64 / logs.len() as f64; 3]; 3],
    };
    let (mut corners, mut runs) = (vec![corner(0.0, 0, false)], 0);

    for step in arrivals.chunks(arrivals.len() / (MAX_POINTS / 2) + 1) {
        let games = step[step.len() - 1];

        corners.push(corner(games, runs, false));
        runs += step.len();
        corners.push(corner(games, runs, arrivals.get(runs) != Some(&games)));
    }

    corners.push(corner(last_game as f64, runs, true));
    corners
}

#[cfg(test)]
mod tests {
    use super::*;

    fn logs(csv: &str) -> Vec<Log> {
        crate::formats::logs(csv.as_bytes()).unwrap().0
    }

    /// The games, the low edge, the line and the high edge at each point.
    fn course(csv: &str, metric: Metric, band: Band) -> Vec<Vec<f64>> {
        let row = |at: &Sample| [&[at.games], &at.bands[band as usize][..]].concat();
        line(&logs(csv), metric).iter().map(row).collect()
    }

    #[test]
    fn a_run_that_ended_keeps_its_last_value() {
        let csv = "games,seed,loss\n0,1,8\n10,1,2\n0,2,6\n20,2,4\n0,3,9\n20,3,1\n";
        let rows = [[0., 6., 8., 9.], [10., 2., 5., 5.], [20., 1., 2., 4.]];
        assert_eq!(course(csv, Metric::Loss, Band::Range), rows);

        let samples = line(&logs(csv), Metric::Loss);
        let measured = samples.iter().map(|at| at.is_measured);
        assert!(measured.eq([true, false, true]));
    }

    #[test]
    fn thinning_keeps_the_ends_and_every_spike() {
        let mut losses = [2; 5000];
        (losses[1237], losses[4001]) = (9, 0);

        let rows = (0..5000).map(|games| format!("{games},{}\n", losses[games]));
        let csv = format!("games,loss\n{}", rows.collect::<String>());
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
        let course = |metric| course(csv, metric, Band::Deviation);

        assert_eq!(course(Metric::Loss), [[0., 3., 5., 7.]]);
        assert_eq!(course(Metric::Sharp), [[0., 0.25, 0.75, 1.]]);
    }

    #[test]
    fn the_staircase_counts_the_runs_that_never_arrive() {
        let csv = "games,seed,counterexamples\n30,1,0\n10,2,0\n20,2,5\n90,3,1\n90,4,1\n";
        let corners = staircase(&logs(csv), 90);
        let (games, shares): (Vec<f64>, Vec<f64>) =
            corners.iter().map(|at| (at.games, at.bands[0][1])).unzip();

        assert_eq!(games, [0., 10., 10., 30., 30., 90.]);
        assert_eq!(shares, [0., 0., 0.25, 0.25, 0.5, 0.5]);
    }
}
