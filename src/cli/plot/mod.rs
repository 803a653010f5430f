//! `dooz plot`: learning curves from training logs, and a table that sums them up.

mod table;

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::draw::curves::{self, Band, MAX_SERIES, Options, Series};
use crate::formats::{self, store::real_path, summary::Summary};
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::Exit;
use super::files::OutputFile;
use super::input;
use super::output::{self, BAD, note, say};

/// Past this many bad rows in a log, the rest are only counted.
const MAX_REPORTED_ROWS: usize = 20;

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
    #[arg(value_parser = PossibleValuesParser::new(["range", "sd", "none"]).map(band_named))]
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
    file.write(&curves::draw_with(&series, &options, format)?)?;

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
        table::print(&summaries)?;

        let runs = output::counted(runs as u64, "run");
        say!("Drew {runs} in {}", output::shown(file.path()))?;

        if let Some(file) = &summary_file {
            say!("Saved the summary in {}", output::shown(file.path()))?;
        }
    }

    if bad_rows > 0 {
        let rows = output::counted(bad_rows as u64, "bad row");
        note!("The picture and the summary leave out {rows}.");
        return Ok(Exit::BadInput);
    }
    Ok(Exit::Done)
}

fn band_named(name: String) -> Band {
    match name.as_str() {
        "range" => Band::Range,
        "sd" => Band::Deviation,
        _ => Band::None,
    }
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
