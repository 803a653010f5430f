//! The model and the log of a training run, saved so that nothing is lost.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::earlier;
use super::output::{SaveError, at};
use super::{AnyModel, Lock, StoreError, is_model_file, load_any, write_atomically};
use crate::formats;
use crate::train::{Log, Model};

/// How much of a file is read to see whether dooz wrote it.
const START_BYTES: u64 = 64;

/// Where the files that a run replaced are kept, such as `dooz-earlier/net-1.dooz`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Earlier {
    /// The model, if there was one.
    pub model: Option<PathBuf>,
    /// The log, if there was one. It lies beside the model, where resuming looks for it.
    pub log: Option<PathBuf>,
}

/// The files that a run saves to, which no other run may use until this is dropped.
///
/// A model or a log that a save would replace is copied to a folder beside it first.
///
/// ```
/// use dooz::formats::store::{self, AnyModel, RunFiles};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("net.dooz");
/// let [first, second] = ["3x3-k3", "4x4-k4"].map(|name| store::built_in_named(name).unwrap());
/// store::save(&first, &path)?;
///
/// let mut files = RunFiles::open(&path, None)?;
/// files.save(&AnyModel::from(second), &[])?;
///
/// let kept = files.earlier().and_then(|earlier| earlier.model.as_ref());
/// assert_eq!(store::load(kept.unwrap())?, first);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct RunFiles {
    model: PathBuf,
    log: Option<PathBuf>,
    _locks: Vec<Lock>,
    /// Whether the files hold nothing but an earlier stage of this run.
    is_own: bool,
    is_resumed: bool,
    /// The runs that share the log with a resumed one, itself among them.
    fellows: Vec<Log>,
    earlier: Option<Earlier>,
}

impl RunFiles {
    /// Locks the two paths, and makes their folders if need be. No file is changed yet.
    ///
    /// # Errors
    /// If another run has either, or saving is bound to fail.
    pub fn open(model: &Path, log: Option<&Path>) -> Result<Self, SaveError> {
        // Folders are made last, so that a refusal leaves none behind.
        let mut paths: Vec<&Path> = [model].into_iter().chain(log).collect();
        paths.sort_by_key(|path| !path.with_file_name(".").exists());

        let lock = |path| at(path, make_folder(path).and_then(|()| Lock::take(path)));
        let files = Self {
            model: model.to_owned(),
            log: log.map(Path::to_owned),
            _locks: paths.into_iter().map(lock).collect::<Result<_, _>>()?,
            is_own: false,
            is_resumed: false,
            fellows: Vec::new(),
            earlier: None,
        };

        let first = files.present().into_iter().flatten().next();
        if let Some(folder) = first.map(earlier::folder_for).filter(|it| it.exists()) {
            at(&folder, tempfile::tempfile_in(&folder))?;
        }
        Ok(files)
    }

    /// Opens the model to go on from it. The other seeds in its log will stay there.
    ///
    /// # Errors
    /// As for [`load_any`].
    pub fn resume(&mut self) -> Result<AnyModel, StoreError> {
        let model = load_any(&self.model)?;
        let own = model.log();
        let log = self.log.as_deref().filter(|log| log.is_file());

        let logged = log.and_then(|log| formats::logs(File::open(log).ok()?).ok());
        self.fellows = logged.map(formats::LogFile::into_logs).unwrap_or_default();
        if !self.fellows.iter().any(|fellow| is_same_run(fellow, &own)) {
            self.fellows.clear();
        }

        // More training can undo a goal, and a log may hold what its model cannot tell again.
        let csv = Log::to_csv(&self.whole_log(&[own]));
        self.is_own = !model.small().is_some_and(Model::is_goal_met)
            && log.is_none_or(|log| earlier::holds(log, csv.as_bytes()));
        self.is_resumed = true;
        Ok(model)
    }

    /// Saves the model, and the logs of all the run's seeds. It may be called again and again.
    ///
    /// # Errors
    /// If the model is too large, or a file cannot be written or kept.
    pub fn save(&mut self, model: &AnyModel, logs: &[Log]) -> Result<(), SaveError> {
        let bytes = at(&self.model, model.to_bytes())?;
        let csv = Log::to_csv(&self.whole_log(logs));
        let contents = [&bytes, csv.as_bytes()];

        let ends_resuming = self.is_resumed && !model.can_resume();
        if !self.is_own || (ends_resuming && self.earlier.is_none()) {
            self.keep_unless_same(contents)?;
        }

        for (path, bytes) in [Some(&self.model), self.log.as_ref()]
            .into_iter()
            .zip(contents)
        {
            if let Some(path) = path {
                at(path, make_folder(path))?;
                at(path, write_atomically(path, bytes))?;
            }
        }
        Ok(())
    }

    /// The runs that the log holds once `logs` are saved: those, and a resumed run's other seeds.
    pub fn whole_log(&self, logs: &[Log]) -> Vec<Log> {
        let mut whole = self.fellows.clone();

        for log in logs {
            match self.fellows.iter().position(|it| is_same_run(it, log)) {
                Some(place) => whole[place] = log.clone(),
                None => whole.push(log.clone()),
            }
        }
        whole
    }

    /// Where the files are that this run has replaced, if it has replaced any.
    pub fn earlier(&self) -> Option<&Earlier> {
        self.earlier.as_ref()
    }

    /// Where the model is saved.
    pub fn model_path(&self) -> &Path {
        &self.model
    }

    /// Where the log is saved.
    pub fn log_path(&self) -> Option<&Path> {
        self.log.as_deref()
    }

    fn keep_unless_same(&mut self, contents: [&[u8]; 2]) -> Result<(), SaveError> {
        let present = self.present();
        let is_changed = (present.iter().zip(contents))
            .any(|(path, bytes)| path.is_some_and(|path| !earlier::holds(path, bytes)));

        match present[0].or(present[1]) {
            Some(first) if is_changed => {
                let files: Vec<_> = (present.into_iter().zip(["dooz", "csv"]))
                    .filter_map(|(path, ending)| Some((path?, OsStr::new(ending))))
                    .collect();
                let mut kept = at(&earlier::folder_for(first), earlier::keep(&files))?.into_iter();

                self.earlier = Some(Earlier {
                    model: present[0].and_then(|_| kept.next()),
                    log: kept.next(),
                });
            }
            // A later save may still change them.
            Some(_) => return Ok(()),
            None => {}
        }
        self.is_own = true;
        Ok(())
    }

    /// The model and the log, where dooz has written one.
    fn present(&self) -> [Option<&Path>; 2] {
        [
            Some(self.model_path()).filter(|path| is_model_file(&start_of(path))),
            self.log_path()
                .filter(|path| Log::is_own_file(&start_of(path))),
        ]
    }
}

fn is_same_run(first: &Log, second: &Log) -> bool {
    (first.variant(), first.seed()) == (second.variant(), second.seed())
}

/// The first bytes of a plain file. A pipe would keep its reader waiting.
fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();

    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
    }
    start
}

fn make_folder(file: &Path) -> Result<(), StoreError> {
    Ok(file.parent().map_or(Ok(()), fs::create_dir_all)?)
}
