//! One writer at a time for a file that is saved again and again.
//!
//! Each save puts a new file in the old one's place, so the lock is on a hidden file beside it.
//! The system frees a lock when its process ends, so one that a kill leaves behind blocks nobody.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::StoreError;
use super::atomic::{is_device, real_path, shortened};

/// The hidden files that this process has locked.
static HELD: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The right to save to a path, until it is dropped. Reading needs none.
///
/// ```
/// use dooz::formats::store::{Lock, StoreError};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("net.dooz");
///
/// let first = Lock::take(&path)?;
/// assert!(matches!(Lock::take(&path), Err(StoreError::InUse)));
///
/// drop(first);
/// Lock::take(&path)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "the path is free again as soon as this is dropped"]
pub struct Lock(Option<(PathBuf, File)>);

impl Lock {
    /// Locks `path`, however it is spelled and whether or not it exists yet. A device such as
    /// `/dev/null` is for everyone.
    ///
    /// # Errors
    /// If it is locked already, or its folder cannot be written.
    pub fn take(path: impl AsRef<Path>) -> Result<Self, StoreError> {
        if is_device(path.as_ref()) {
            return Ok(Self(None));
        }

        let path = real_path(path.as_ref());
        let name = shortened(path.file_name().unwrap_or_default());
        let hidden = path.with_file_name(format!(".{name}.lock"));

        loop {
            let mut held = held();
            let file = open(&hidden)?;

            // A file system without locks is no reason to refuse the work.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(StoreError::InUse);
            }

            // Its last holder may have removed it between the opening and the locking.
            if is_at(&file, &hidden)? {
                held.push(hidden.clone());
                return Ok(Self(Some((hidden, file))));
            }
        }
    }

    /// Removes the hidden files of all locks, for a process that is about to exit without
    /// dropping them.
    pub fn release_all() {
        for hidden in held().drain(..) {
            let _ = fs::remove_file(hidden);
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let Some((own, _)) = &self.0 else { return };

        for hidden in held().extract_if(.., |hidden| hidden == own) {
            let _ = fs::remove_file(hidden);
        }
    }
}

fn held() -> MutexGuard<'static, Vec<PathBuf>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One that another user left behind can be locked without being written.
fn open(hidden: &Path) -> io::Result<File> {
    let mut options = File::options();
    let created = options
        .write(true)
        .create(true)
        .truncate(false)
        .open(hidden);

    created.or_else(|error| File::open(hidden).map_err(|_| error))
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;

    let own = file.metadata()?.ino();
    Ok(fs::metadata(path).is_ok_and(|found| found.ino() == own))
}

#[cfg(not(unix))]
fn is_at(_: &File, path: &Path) -> io::Result<bool> {
    path.try_exists()
}
