//! The three files that a run leaves.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use dooz::draw::Format;
use dooz::draw::curves::{self, Series};
use dooz::store::{self, AnyModel};
use dooz::train::Log;

use super::Args;
use super::runs::Run;
use crate::cli::files::OutputFile;

pub(super) struct Outputs {
    model: OutputFile,
    log: OutputFile,
    plot: Option<(OutputFile, Format)>,
    is_compact: bool,
}

impl Outputs {
    pub(super) fn check(args: &Args, default: &Path) -> Result<Self> {
        let model = args.out.clone().unwrap_or(default.to_owned());

        // Nothing belongs beside a device such as /dev/null.
        let neighbour = if model.exists() && !model.is_file() {
            default
        } else {
            &model
        };
        let beside = |extension| neighbour.with_extension(extension);
        let log = args.log.clone().unwrap_or_else(|| beside("csv"));
        let plot = (!args.no_plot).then(|| args.plot.clone().unwrap_or_else(|| beside("png")));

        let paths = [
            Some(&model),
            Some(&log),
            plot.as_ref(),
            args.recipe.as_ref(),
        ];
        check_distinct(paths.into_iter().flatten())?;

        // A model that is to be resumed gets the clearer message of the attempt to open it.
        Ok(Self {
            model: OutputFile::check(&model, args.force || args.resume, store::is_model_file)?,
            log: OutputFile::check(&log, args.force, Log::is_own_file)?,
            plot: plot
                .map(|path| OutputFile::check_picture(&path, args.force))
                .transpose()?,
            is_compact: args.compact,
        })
    }

    pub(super) fn model_path(&self) -> &Path {
        self.model.path()
    }

    pub(super) fn log_path(&self) -> &Path {
        self.log.path()
    }

    pub(super) fn plot_path(&self) -> Option<&Path> {
        self.plot.as_ref().map(|(file, _)| file.path())
    }

    /// Saves a run that is still going, so that it survives a kill.
    pub(super) fn checkpoint(&self, model: &AnyModel) -> Result<()> {
        self.save(model, &[model.log()])
    }

    pub(super) fn save_all(&self, kept: &Run, runs: &[Run]) -> Result<()> {
        let logs: Vec<Log> = runs.iter().map(|run| run.model.log()).collect();

        // A run that was cut short keeps what it needs to go on.
        if self.is_compact && kept.ending.is_ok() && kept.unplayed_goal().is_none() {
            self.save(&kept.model.compact(), &logs)?;
        } else {
            self.save(&kept.model, &logs)?;
        }

        let logs: Vec<Log> = logs
            .into_iter()
            .filter(|log| !log.points().is_empty())
            .collect();
        if let Some((file, format)) = self.plot.as_ref().filter(|_| !logs.is_empty()) {
            let label = self
                .log_path()
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            file.write(&curves::draw(&[Series::new(label, logs)], *format)?)?;
        }
        Ok(())
    }

    fn save(&self, model: &AnyModel, logs: &[Log]) -> Result<()> {
        let bytes = (model.to_bytes())
            .with_context(|| format!("cannot write {}", self.model_path().display()))?;

        self.model.write(&bytes)?;
        self.log.write(Log::to_csv(logs).as_bytes())
    }
}

fn check_distinct<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let mut seen = Vec::new();

    for path in paths.filter(|path| path.is_file() || !path.exists()) {
        let full = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        ensure!(
            !seen.contains(&full),
            "{} is wanted for two files; give --out, --log and --plot names of their own",
            path.display()
        );
        seen.push(full);
    }
    Ok(())
}
