//! `dooz plot`: learning curves from training logs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use dooz::draw::curves::{self, MAX_SERIES, Series};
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
  dooz plot a.csv b.csv --label '2 units' --label '16 units' --out units.png";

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

    /// Replace the file even if dooz did not draw it
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let labels = labels(args)?;
    let (file, format) = OutputFile::check_picture(&args.out, args.force)?;

    let mut series = Vec::new();
    let (mut runs, mut bad_rows) = (0, 0);

    for (path, label) in args.logs.iter().zip(labels) {
        let name = input::name(path);
        let log_file = input::open(path)
            .and_then(|input| Ok(dooz::read::logs(input)?))
            .with_context(|| format!("cannot read {name}"))?;

        for row in log_file.bad_rows().iter().take(MAX_REPORTED_ROWS) {
            note!("{BAD}error:{BAD:#} {name}, {row}");
        }
        bad_rows += log_file.bad_rows().len();

        let logs = log_file.into_logs();
        runs += logs.len();
        series.push(Series::new(label, logs));
    }

    file.write(&curves::draw(&series, format)?)?;
    let out = file.path().to_string_lossy();

    if json {
        output::json(&json!({ "out": out, "runs": runs, "bad_rows": bad_rows }))?;
    } else {
        let runs = output::counted(runs as u64, "run");
        say!("Drew {runs} in {}", output::harmless(&out))?;
    }

    if bad_rows > 0 {
        note!(
            "The picture leaves out {}.",
            output::counted(bad_rows as u64, "bad row")
        );
        return Ok(Exit::BadInput);
    }
    Ok(Exit::Done)
}

/// What each log is called in the legend: its label, else as much of its path as tells it apart.
fn labels(args: &Args) -> Result<Vec<String>> {
    let count = args.logs.len();
    ensure!(
        count <= MAX_SERIES,
        "{count} logs are too many: a picture holds up to {MAX_SERIES}. For the seeds of one \
         recipe, join the logs into one file, or train with --seeds N"
    );

    if !args.labels.is_empty() {
        ensure!(
            args.labels.len() == count,
            "give one --label for each log, or none"
        );
        return Ok(args.labels.clone());
    }

    let label = |path: &Path| {
        let namesakes = args
            .logs
            .iter()
            .filter(|other| other.file_stem() == path.file_stem());

        match path.file_stem() {
            Some(stem) if namesakes.count() == 1 && stem != "-" => {
                stem.to_string_lossy().into_owned()
            }
            _ => input::name(path),
        }
    };
    Ok(args.logs.iter().map(|path| label(path)).collect())
}
