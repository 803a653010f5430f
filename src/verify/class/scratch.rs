//! A throwaway copy of a submission's folder, and the limits on what runs in it.

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::submissions::{Submission, entries_of};
use crate::player::exec::Launch;

/// The most that is copied for one bot, and the largest file that it may write.
const MAX_MEGABYTES: u64 = 200;
const MAX_FILES: usize = 10_000;

/// Libraries such as numpy would take every core, and memory for each.
const THREAD_COUNTS: [&str; 3] = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"];

/// It is removed when dropped.
pub(super) struct Scratch {
    folder: TempDir,
    source: PathBuf,
}

impl Scratch {
    /// Copies the smallest files first, as far as there is room. A bot with no folder of its own
    /// gets the files beside it.
    pub(super) fn new(submission: &Submission) -> io::Result<Self> {
        let has_folder = submission.path.is_dir();
        let class = submission.path.parent().unwrap_or(Path::new("."));

        let scratch = Self {
            folder: tempfile::Builder::new().prefix("dooz-").tempdir()?,
            source: if has_folder { &submission.path } else { class }.to_owned(),
        };

        let mut files = files_in(&scratch.source, has_folder)?;
        files.sort_by_key(|&(_, bytes)| bytes);
        let mut total = 0;

        for (file, bytes) in files {
            total += bytes;
            if total <= MAX_MEGABYTES << 20 {
                let _ = scratch.copy(&file);
            }
        }
        Ok(scratch)
    }

    /// The copy of a file that is to be run. It is made afresh, with the permission that archives lose.
    pub(super) fn runnable(&self, file: &Path) -> io::Result<PathBuf> {
        if file.metadata()?.len() > MAX_MEGABYTES << 20 {
            return Err(io::Error::other(format!(
                "it takes over {MAX_MEGABYTES} MB"
            )));
        }

        let copy = self.copy(file)?;
        #[cfg(unix)]
        fs::set_permissions(&copy, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        Ok(copy)
    }

    fn copy(&self, file: &Path) -> io::Result<PathBuf> {
        let inner = file.strip_prefix(&self.source).map_err(io::Error::other)?;
        let copy = self.folder.path().join(inner);

        fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
        let _ = fs::remove_file(&copy);
        fs::copy(file, &copy).map(|_| copy)
    }

    /// The same launch, within the limits. Those on memory and files need Unix.
    pub(super) fn confine(&self, mut launch: Launch, megabytes: usize) -> Launch {
        launch.variables.push(("TMPDIR", self.folder.path().into()));
        launch
            .variables
            .extend(THREAD_COUNTS.map(|name| (name, "1".into())));

        if cfg!(unix) {
            // The one counts kilobytes, and the other blocks of 512 bytes.
            let (data, file) = (megabytes.saturating_mul(1024), MAX_MEGABYTES * 2048);
            let script = format!(
                "{{ ulimit -d {data}; ulimit -f {file}; ulimit -c 0; }} 2>/dev/null; exec \"$@\""
            );

            launch
                .words
                .splice(..0, ["/bin/sh", "-c", &script, "sh"].map(Into::into));
        }
        launch
    }
}

/// Plain files with their sizes. A link to a folder is not followed, since it may lead anywhere.
fn files_in(folder: &Path, goes_deeper: bool) -> io::Result<Vec<(PathBuf, u64)>> {
    let mut entries = VecDeque::from(entries_of(folder)?);
    let mut files = Vec::new();

    while let Some(entry) = entries.pop_front().filter(|_| files.len() < MAX_FILES) {
        match entry.metadata() {
            Ok(facts) if facts.is_file() => files.push((entry, facts.len())),
            Ok(facts) if facts.is_dir() && goes_deeper && !entry.is_symlink() => {
                entries.extend(entries_of(&entry).unwrap_or_default());
            }
            _ => {}
        }
    }
    Ok(files)
}
