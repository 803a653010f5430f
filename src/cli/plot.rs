//! `dooz plot`: learning curves from training logs, and a table that sums them up.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::files::OutputFile;
use super::output::{self, BAD, STRONG, count, counted, harmless, note, percent, say, shown};
use super::{Exit, input};
use crate::draw::curves::{self, Band, MAX_SERIES, Options, Series};
use crate::formats::store::real_path;
use crate::formats::summary::{Milestone, Summary};
use crate::formats::{self};
use crate::train::Metric;
use crate::train::statistics::Statistics;

/// Past this many bad rows in a log, the rest are only counted.
const MAX_REPORTED_ROWS: usize = 20;

/// Columns that would pass this width go into another block of rows.
const WIDTH: usize = 100;
const GAP: usize = 3;

const EXAMPLES: &str = "\
Examples:
  dooz plot run.csv --out curve.png                 one run; several seeds give a median and a band
  dooz plot small.csv large.csv --out both.svg      logs overlay, each named in the legend
  dooz plot a.csv b.csv --label '2 units' --label '16 units' --out units.png
  dooz plot a.csv b.csv --panel unbeatable,optimal --band sd --title 'Two learners' \\
      --out figure.png --summary table.csv          a figure and a table for a report";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Up to eight logs that `dooz train` wrote; - is standard input
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,

    /// The picture to write: a .png or an .svg
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// A name for the legend; give one for each log [default: the files' names]
    #[arg(long = "label", value_name = "TEXT")]
    labels: Vec<String>,

    /// Draw only these panels, in this order: unbeatable, or a log's column such as optimal, loss
    /// or random_win_o; random_win is both sides [default: all that the logs measure]
    #[arg(long = "panel", value_name = "NAME[,NAME...]", value_delimiter = ',')]
    panels: Vec<String>,

    /// The picture's title [default: it names the board]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// How the seeds in a log are shown. range: the median, within all the seeds, or the middle
    /// 80% of ten or more. sd: the mean, ± one standard deviation. none: the median alone
    #[arg(long, default_value = "range")]
    #[arg(value_parser = PossibleValuesParser::new(["range", "sd", "none"]).try_map(|it| it.parse::<Band>()))]
    band: Band,

    /// Save the summary as a table, with a row for each log
    #[arg(long, value_name = "CSV")]
    summary: Option<PathBuf>,

    /// Replace those files even if dooz did not write them
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let labels = labels(args)?;
    let (file, format) = OutputFile::check_picture(&args.out, args.force)?;
    let summary_file = summary_file(args)?;

    let (mut series, mut summaries) = (Vec::new(), Vec::new());
    let (mut boards, mut bad_rows) = (BTreeSet::new(), 0);

    for (path, label) in args.logs.iter().zip(labels) {
        let name = input::name(path);
        let read = input::open(path).and_then(|file| Ok(formats::logs(file)?));
        let (logs, left_out) = read.with_context(|| format!("cannot read {name}"))?;

        for row in left_out.iter().take(MAX_REPORTED_ROWS) {
            note!("{BAD}error:{BAD:#} {name}, {row}");
        }
        bad_rows += left_out.len();

        boards.extend(logs.iter().map(|log| log.board.to_string()));
        summaries.push(Summary::new(&label, &logs));
        series.push(Series::new(label, logs));
    }

    let options = Options {
        title: args.title.clone(),
        panels: args.panels.clone(),
        band: args.band,
    };
    file.write(&curves::draw(&series, &options, format)?)?;

    if let Some(file) = &summary_file {
        file.write(Summary::to_csv(&summaries).as_bytes())?;
    }

    let runs: usize = summaries.iter().map(|it| it.seeds).sum();
    if json {
        output::json(&json!({
            "out": file.path().to_string_lossy(),
            "board": Vec::from_iter(boards).join(", "),
            "runs": runs,
            "bad_rows": bad_rows,
            "summary": summaries,
        }))?;
    } else {
        print_table(&summaries)?;

        let runs = counted(runs as u64, "run");
        say!("Drew {runs} in {}", shown(file.path()))?;

        if let Some(file) = &summary_file {
            say!("Saved the summary in {}", shown(file.path()))?;
        }
    }

    if bad_rows > 0 {
        let rows = counted(bad_rows as u64, "bad row");
        note!("The picture and the summary leave out {rows}.");
        return Ok(Exit::BadInput);
    }
    Ok(Exit::Done)
}

fn summary_file(args: &Args) -> Result<Option<OutputFile>> {
    let Some(path) = &args.summary else {
        return Ok(None);
    };

    let mut others = args.logs.iter().chain([&args.out]);
    ensure!(
        others.all(|other| real_path(other) != real_path(path)),
        "{} is one of the logs or the picture: give --summary a name of its own",
        path.display()
    );
    OutputFile::check(path, args.force, Summary::is_own_file).map(Some)
}

/// What each log is called in the legend: its label, else as much of its path as tells it apart.
fn labels(args: &Args) -> Result<Vec<String>> {
    let count = args.logs.len();
    ensure!(
        count <= MAX_SERIES,
        "{count} logs are too many: a picture holds up to {MAX_SERIES}. For the seeds of one \
         recipe, join the logs into one file, or train with --seeds N"
    );

    let is_labelled = args.labels.len() == count;
    ensure!(
        is_labelled || args.labels.is_empty(),
        "give one --label for each log, or none"
    );

    let stems = || args.logs.iter().map(|path| path.file_stem());
    let label = |(number, path): (usize, &PathBuf)| match path.file_stem() {
        _ if is_labelled => args.labels[number].clone(),
        Some(stem) if stem != "-" && stems().filter(|&it| it == Some(stem)).count() == 1 => {
            stem.to_string_lossy().into_owned()
        }
        _ => input::name(path),
    };
    Ok(args.logs.iter().enumerate().map(label).collect())
}

/// A heading, and then a cell for each log.
type Column = Vec<String>;

fn print_table(summaries: &[Summary]) -> io::Result<()> {
    let column = |heading: &str, cell: &dyn Fn(&Summary) -> Option<String>| {
        let is_filled = summaries.iter().any(|summary| cell(summary).is_some());
        let cells = summaries.iter().map(|it| cell(it).unwrap_or("-".into()));

        is_filled.then(|| std::iter::once(heading.into()).chain(cells).collect())
    };
    let names = column("log", &|it| Some(harmless(&it.log).replace('\n', " ")));
    let names: Column = names.unwrap_or_default();

    let mut games = vec![
        column("board", &|it| Some(it.board.clone())),
        column("seeds", &|it| Some(count(it.seeds as u64))),
        column("games played", &|it| it.games.map(counts)),
    ];
    for goal in Milestone::ALL {
        let median = |games: Statistics| count(games.median.round() as u64);

        games.extend([
            column(goal.name(), &|it| seeds_at(goal, it)),
            column(&format!("games to {}", goal.name()), &|it| {
                let games = it.goals[&goal]?.games?;
                Some(match games.seeds {
                    1 => counts(games),
                    _ => format!("{} ({})", counts(games), median(games)),
                })
            }),
        ]);
    }

    let finals = Metric::ALL.iter().filter_map(|&metric| {
        column(metric.column(), &|it| {
            Some(figure(metric, *it.finals.get(&metric)?))
        })
    });

    say!("{STRONG}Games{STRONG:#}\n")?;
    print_blocks(&names, games.into_iter().flatten())?;
    say!("{STRONG}Final figures{STRONG:#}\n")?;
    print_blocks(&names, finals)?;

    if summaries.iter().any(|summary| summary.seeds > 1) {
        say!("Each figure is the seeds' mean ± standard deviation, with a median in brackets.")?;
        say!(
            "The games to a goal are until it was first reached, over only the seeds that did.\n"
        )?;
    }
    Ok(())
}

fn print_blocks(names: &Column, columns: impl Iterator<Item = Column>) -> io::Result<()> {
    let width_of = |column: &Column| {
        let widths = column.iter().map(|cell| cell.chars().count());
        widths.max().unwrap_or(0)
    };
    let mut blocks: Vec<Column> = Vec::new();

    for column in columns {
        let width = GAP + width_of(&column);

        if (blocks.last()).is_none_or(|rows| width_of(rows) + width > WIDTH) {
            let padded = |name| format!("{name:0$}", width_of(names));
            blocks.push(names.iter().map(padded).collect());
        }
        for (row, cell) in blocks.last_mut().into_iter().flatten().zip(column) {
            *row += &format!("{cell:>width$}");
        }
    }
    (blocks.iter()).try_for_each(|rows| say!("{}\n", rows.join("\n")))
}

fn seeds_at(goal: Milestone, summary: &Summary) -> Option<String> {
    let reach = summary.goals[&goal]?;
    let mut text = format!("{} of {}", reach.reached, summary.seeds);

    if reach.at_end < reach.reached {
        text += &format!(", {} at the end", reach.at_end);
    }
    Some(text)
}

fn figure(metric: Metric, values: Statistics) -> String {
    match metric {
        Metric::Loss | Metric::ValueLoss => with_spread(values, |loss| format!("{loss:.4}")),
        _ if metric.is_share() => with_spread(values, percent),
        _ => counts(values),
    }
}

fn counts(values: Statistics) -> String {
    with_spread(values, |number| count(number.round() as u64))
}

fn with_spread(values: Statistics, show: fn(f64) -> String) -> String {
    match values.deviation {
        Some(deviation) => format!("{} ± {}", show(values.mean), show(deviation)),
        None => show(values.mean),
    }
}
