//! Why a file could not be opened or saved.

use std::io;
use std::path::{Path, PathBuf};

/// The cause alone. The caller knows the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not start as a model does.
    #[error("it is not a dooz model")]
    Foreign,
    /// It has a format version that this release does not know.
    #[error("its format version is {0}, newer than this dooz reads; upgrade dooz")]
    Newer(u32),
    /// It is shorter than it says.
    #[error("it is truncated; copy it again, or train again")]
    Truncated,
    /// It is larger than the megabytes that a model may take.
    #[error("it is too large: a model may take {0} MB")]
    Oversized(usize),
    /// Its bytes have changed, or make no sense, in the way given.
    #[error("it is damaged ({0}); copy it again, or train again")]
    Damaged(String),
    /// Somebody else holds its [`Lock`](super::Lock).
    #[error("another run of dooz is saving to it; wait until that has ended, or use another file")]
    InUse,
    /// The path is a folder's.
    #[error("it names a folder; give a file's name")]
    Folder,
    /// The file may not be changed.
    #[error("it is read-only; choose another name")]
    ReadOnly,
    /// The file is not of the kind that would replace it.
    #[error("it holds something else; choose another name")]
    Occupied,
    /// The file's folder is missing.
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

/// Names the file in an error.
pub(super) fn at<T>(path: &Path, result: Result<T, impl Into<StoreError>>) -> Result<T, SaveError> {
    result.map_err(|reason| SaveError {
        path: path.to_owned(),
        reason: reason.into(),
    })
}
