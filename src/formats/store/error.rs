//! Why a file could not be opened or saved.

use std::io;
use std::path::{Path, PathBuf};

/// The cause alone. The caller knows the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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

/// Names the file in an error.
pub(super) fn at<T>(path: &Path, result: Result<T, impl Into<StoreError>>) -> Result<T, SaveError> {
    result.map_err(|reason| SaveError {
        path: path.to_owned(),
        reason: reason.into(),
    })
}
