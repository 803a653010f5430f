//! `dooz train`: learn, then save the model, its log and its curve.

mod args;
mod report;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::files::OutputFile;
use super::output::{self, note, shown};
use super::{Exit, interrupt};
use crate::draw::Format;
use crate::draw::curves::{self, Options, Series};
use crate::formats::store::{self, Run, RunFiles, StoreError, Training};
use crate::train::{Log, Model, TrainError, Trainer};
pub(super) use args::Args;

const BAR_STEPS: u64 = 1000;

type Curve = (OutputFile, Format);

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let layers = args.layers()?;
    let default = match &args.out {
        Some(path) if args.resume => path.clone(),
        _ => (args.recipe(&layers, None)).map(|it| store::default_path(it.board, it.learner))?,
    };
    let cannot = if args.resume {
        format!("cannot resume {}", default.display())
    } else {
        "cannot train".into()
    };
    ensure!(
        !args.resume || default.exists(),
        "{cannot}: there is no such file; name the model with --out, or leave out --resume"
    );

    let (mut files, curve) = open(args, &default)?;
    let resumed = args.resume.then(|| files.resume()).transpose();
    let training = args.training(&layers, resumed.context(cannot.clone())?)?;

    let runs = match train(training, &mut files) {
        Err(error) if error.is::<TrainError>() => return Err(error.context(cannot)),
        runs => runs?,
    };

    files.logs.retain(|log| !log.points.is_empty());
    let curve = curve.filter(|_| !files.logs.is_empty());
    if let Some((file, format)) = &curve {
        let namesake = files.log.as_deref().unwrap_or(file.path());
        let label = namesake.file_stem().unwrap_or_default().to_string_lossy();
        let series = Series::new(label, files.logs.clone());
        file.write(&curves::draw(&[series], &Options::default(), *format)?)?;
    }

    let curve = curve.as_ref().map(|(file, _)| file.path());
    if json {
        report::json(&runs, &files, curve)?;
    } else {
        report::text(&runs, &files, curve)?;
    }
    Ok(report::conclude(&runs, &files.model))
}

fn open(args: &Args, default: &Path) -> Result<(RunFiles, Option<Curve>)> {
    let model = args.out.clone().unwrap_or(default.to_owned());

    // Nothing belongs beside a device such as /dev/null.
    let is_device = store::is_device(&model);
    let beside = |extension| if is_device { default } else { &model }.with_extension(extension);
    let log = args.log.clone().unwrap_or_else(|| beside("csv"));
    let plot = (!args.no_plot).then(|| args.plot.clone().unwrap_or_else(|| beside("png")));
    check_distinct([&model, &log].into_iter().chain(&plot).chain(&args.recipe))?;

    // A model that is to be resumed gets the clearer message of the attempt to open it.
    OutputFile::check(&model, args.force || args.resume, store::is_model_file)?;
    OutputFile::check(&log, args.force, Log::is_own_file)?;
    let curve = plot.map(|path| OutputFile::check_picture(&path, args.force));
    let curve = curve.transpose()?;

    // From here on there are locks to remove.
    interrupt::catch();

    match RunFiles::open(&model, Some(&log)) {
        // Runs that throw their models away may go side by side.
        Err(error)
            if is_device && args.log.is_none() && matches!(error.reason, StoreError::InUse) =>
        {
            let log = shown(&log);
            note!("Another run is saving to {log}, so this one saves no log.");

            let curve = curve.filter(|_| args.plot.is_some());
            Ok((RunFiles::open(&model, None)?, curve))
        }
        files => Ok((files?, curve)),
    }
}

fn check_distinct<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let mut seen = Vec::new();

    for path in paths.filter(|path| !store::is_device(path)) {
        let full = store::real_path(path);
        ensure!(
            !seen.contains(&full),
            "{} is wanted for two files; give --out, --log and --plot names of their own",
            path.display()
        );
        seen.push(full);
    }
    Ok(())
}

/// Shows progress, and says at once where replaced files are, since the run may yet be killed.
fn train(training: Training, files: &mut RunFiles) -> Result<Vec<Run>> {
    let bar = output::progress_bar(Some(BAR_STEPS));
    bar.set_message("preparing the teacher");

    let mut show = |trainer: &Trainer| {
        if !bar.is_hidden() {
            bar.set_position((trainer.share_done() * BAR_STEPS as f64) as u64);
            bar.set_message(report::progress(trainer.model()));
        }
    };
    training.run_saving(&mut show, &mut |model: &Model, logs| {
        let is_told = files.earlier.is_some();
        let saved = files.save(model, logs);

        for (noun, path) in ["model", "log"].iter().zip(files.earlier.iter().flatten()) {
            if let Some(path) = path.as_ref().filter(|_| !is_told) {
                bar.suspend(|| note!("The earlier {noun} is kept as {}", shown(path)));
            }
        }
        Ok(saved?)
    })
}
