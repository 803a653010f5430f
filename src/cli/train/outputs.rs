//! The three files that a run leaves.

use std::path::{Path, PathBuf};

use crate::draw::Format;
use crate::draw::curves::{self, Series};
use crate::formats::store::{self, AnyModel, RunFiles, StoreError};
use crate::train::Log;
use anyhow::{Result, ensure};

use super::Args;
use super::run::Run;
use crate::cli::files::OutputFile;
use crate::cli::interrupt;
use crate::cli::output::{note, shown};

pub(super) struct Outputs {
    pub(super) files: RunFiles,
    plot: Option<(OutputFile, Format)>,
    is_compact: bool,
}

impl Outputs {
    /// Checks the paths, and keeps other runs off them.
    pub(super) fn open(args: &Args, default: &Path) -> Result<Self> {
        let model = args.out.clone().unwrap_or(default.to_owned());

        // Nothing belongs beside a device such as /dev/null.
        let is_device = model.exists() && !model.is_file();
        let beside = |extension| if is_device { default } else { &model }.with_extension(extension);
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
        OutputFile::check(&model, args.force || args.resume, store::is_model_file)?;
        OutputFile::check(&log, args.force, Log::is_own_file)?;
        let mut plot = plot
            .map(|path| OutputFile::check_picture(&path, args.force))
            .transpose()?;

        // From here on there are locks to remove.
        interrupt::catch();

        let files = match RunFiles::open(&model, Some(&log)) {
            // Runs that throw their models away may go side by side.
            Err(error)
                if is_device && args.log.is_none() && matches!(error.reason, StoreError::InUse) =>
            {
                note!(
                    "Another run is saving to {}, so this one saves no log.",
                    shown(&log)
                );
                plot.take_if(|_| args.plot.is_none());
                RunFiles::open(&model, None)?
            }
            files => files?,
        };
        Ok(Self {
            files,
            plot,
            is_compact: args.compact,
        })
    }

    pub(super) fn plot_path(&self) -> Option<&Path> {
        self.plot.as_ref().map(|(file, _)| file.path())
    }

    pub(super) fn save_all(&mut self, kept: &Run, runs: &[Run]) -> Result<()> {
        let logs: Vec<Log> = runs.iter().map(|run| run.model.log()).collect();

        // A run that was cut short keeps what it needs to go on.
        if self.is_compact && kept.ending.is_ok() && kept.unplayed_goal().is_none() {
            self.save(&kept.model.compact(), &logs)?;
        } else {
            self.save(&kept.model, &logs)?;
        }

        let mut logs = self.files.whole_log(&logs);
        logs.retain(|log| !log.points().is_empty());

        if let Some((file, format)) = self.plot.as_ref().filter(|_| !logs.is_empty()) {
            let namesake = self.files.log_path().unwrap_or(file.path());
            let label = namesake.file_stem().unwrap_or_default().to_string_lossy();
            file.write(&curves::draw(&[Series::new(label, logs)], *format)?)?;
        }
        Ok(())
    }

    /// Says at once where the replaced files are, since the run may yet fail or be killed.
    pub(super) fn save(&mut self, model: &AnyModel, logs: &[Log]) -> Result<()> {
        let is_told = self.files.earlier().is_some();
        let saved = self.files.save(model, logs);

        if let Some(earlier) = self.files.earlier().filter(|_| !is_told) {
            for (noun, path) in [("model", &earlier.model), ("log", &earlier.log)] {
                if let Some(path) = path {
                    note!("The earlier {noun} is kept as {}", shown(path));
                }
            }
        }
        Ok(saved?)
    }
}

fn check_distinct<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let mut seen = Vec::new();

    for path in paths.filter(|path| path.is_file() || !path.exists()) {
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
