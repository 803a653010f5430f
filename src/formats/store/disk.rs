//! The file system's share of safe saving: whole writes, one name for a file, locks, and errors.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::limits::locked;

/// More links in a row than this go round in a circle.
const MAX_LINKS: usize = 40;

/// A name of this length leaves room for an ending, within the 255 bytes that systems allow.
const MAX_NAME_BYTES: usize = 225;

static HELD: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The cause alone. The caller knows the file's name.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum StoreError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a dooz model")]
    Foreign,
    #[error("its format version is {0}, newer than this dooz reads; upgrade dooz")]
    Newer(u32),
    #[error("it is truncated; copy it again, or train again")]
    Truncated,
    #[error("it is too large: a model may take {0} MB")]
    Oversized(usize),
    #[error("it is damaged ({0}); copy it again, or train again")]
    Damaged(String),
    #[error("another run of dooz is saving to it; wait until that has ended, or use another file")]
    InUse,
    #[error("it names a folder; give a file's name")]
    Folder,
    #[error("it is read-only; choose another name")]
    ReadOnly,
    #[error("it holds something else; choose another name")]
    Occupied,
    #[error("the folder {} does not exist; create it first", .0.display())]
    NoFolder(PathBuf),
}

/// A file that could not be saved.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}", path.display())]
pub struct SaveError {
    /// The file, or the folder for its earlier contents.
    pub path: PathBuf,
    /// Why not.
    #[source]
    pub reason: StoreError,
}

pub(super) fn at<T>(path: &Path, result: Result<T, impl Into<StoreError>>) -> Result<T, SaveError> {
    result.map_err(|reason| SaveError {
        path: path.to_owned(),
        reason: reason.into(),
    })
}

/// Writes `bytes` beside `path`, then renames them into place, so that a crash leaves no mixture.
///
/// A missing folder is made, a symbolic link is followed, and a replaced file keeps its permissions.
pub(super) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a device or a pipe would replace it with a plain file.
    if is_device(path) {
        return fs::write(path, bytes);
    }

    fs::create_dir_all(folder_of(path))?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(".dooz-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));

    let target = real_path(path);
    let mut file = builder.tempfile_in(folder_of(&target))?;

    if let Ok(metadata) = fs::metadata(&target) {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(&target)?;
    Ok(())
}

/// The one spelling of the file that a write to `path` reaches, even if it does not exist yet.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let mut path = path.to_owned();

    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else {
            break;
        };
        path = folder_of(&path).join(next);
    }

    match (fs::canonicalize(folder_of(&path)), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => std::path::absolute(&path).unwrap_or(path),
    }
}

/// Whether something is there that is no plain file, such as `/dev/null` or a pipe.
pub(crate) fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// A file's name, to go into the name of another. The end of a very long one becomes a checksum.
pub(super) fn shortened(name: &OsStr) -> String {
    let name = name.to_string_lossy();

    match name.split_at(name.floor_char_boundary(MAX_NAME_BYTES)) {
        (whole, "") => whole.to_owned(),
        (start, rest) => format!("{start}{:08x}", crc32fast::hash(rest.as_bytes())),
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// The right to save to a path again and again, until it is dropped. Reading needs none.
///
/// Each save puts a new file in the old one's place, so the lock is on a hidden file beside it.
/// The system frees a lock when its process ends, so one that a kill leaves behind blocks nobody.
#[derive(Debug)]
#[must_use = "the path is free again as soon as this is dropped"]
pub struct Lock(Option<(PathBuf, File)>);

impl Lock {
    /// Locks `path`, however it is spelled and whether or not it exists yet. A device such as
    /// `/dev/null` is for everyone.
    pub fn take(path: impl AsRef<Path>) -> Result<Self, StoreError> {
        if is_device(path.as_ref()) {
            return Ok(Self(None));
        }

        let path = real_path(path.as_ref());
        let name = shortened(path.file_name().unwrap_or_default());
        let hidden = path.with_file_name(format!(".{name}.lock"));

        loop {
            let mut held = locked(&HELD);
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
    pub(crate) fn release_all() {
        for hidden in locked(&HELD).drain(..) {
            let _ = fs::remove_file(hidden);
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let Some((own, _)) = &self.0 else { return };

        for hidden in locked(&HELD).extract_if(.., |hidden| hidden == own) {
            let _ = fs::remove_file(hidden);
        }
    }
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
