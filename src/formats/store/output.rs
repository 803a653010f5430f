//! The one rule for every file that dooz writes: what was there is kept.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::atomic::{folder_of, is_device, real_path, write_atomically};
use super::{StoreError, earlier};

/// Where models are saved unless the user says otherwise. It is made when it is first needed.
pub const DEFAULT_FOLDER: &str = "dooz-out";

/// How much of a file is read to see whether dooz wrote it.
const START_BYTES: u64 = 1024;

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

/// A file to write, whole or row by row.
///
/// Nothing is touched before the first write, which copies what it replaces into the folder
/// `dooz-earlier` beside it. A device or a pipe is simply written to.
///
/// ```
/// use dooz::formats::store::Output;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("marks.csv");
/// std::fs::write(&path, "last term\n")?;
///
/// let mut output = Output::new(&path);
/// output.append(b"ada,100\n")?;
/// output.append(b"bob,90\n")?;
///
/// assert_eq!(std::fs::read(&path)?, b"ada,100\nbob,90\n");
/// assert_eq!(std::fs::read(output.earlier().unwrap())?, b"last term\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    /// Where the path led at the start. After a write, `/dev/stdout` may lead to a file that is gone.
    target: PathBuf,
    /// Whether the file holds nothing but what was written here.
    is_own: bool,
    /// The open file, once rows are being added.
    rows: Option<File>,
    earlier: Option<PathBuf>,
}

impl Output {
    /// An output that replaces whatever is at `path`, and makes its folder if need be.
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            target: if path.is_symlink() && !is_device(path) {
                real_path(path)
            } else {
                path.to_owned()
            },
            is_own: false,
            rows: None,
            earlier: None,
        }
    }

    /// Checks, before the work starts, that `path` can be written.
    ///
    /// # Errors
    /// If it cannot. Without `force`, also if `is_ours` does not know the file's first bytes.
    pub fn check(path: &Path, force: bool, is_ours: fn(&[u8]) -> bool) -> Result<Self, SaveError> {
        let output = Self::new(path);
        at(path, output.check_path(force, is_ours))?;

        let folder = earlier::folder_for(&output.target);
        if path.is_file() && folder.exists() {
            at(&folder, tempfile::tempfile_in(&folder))?;
        }
        Ok(output)
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the file is kept that a write has replaced.
    pub fn earlier(&self) -> Option<&Path> {
        self.earlier.as_deref()
    }

    /// Writes the whole file. A crash leaves the old contents or the new, never a mixture.
    ///
    /// # Errors
    /// If the file cannot be written, or its earlier contents cannot be kept.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), SaveError> {
        if !self.is_own && self.would_lose(bytes) {
            let ending = self.target.extension().unwrap_or_default();
            let kept = earlier::keep(&[(&self.target, ending)]);
            self.earlier = at(&earlier::folder_for(&self.target), kept)?.pop();
        }

        let made = fs::create_dir_all(folder_of(&self.path));
        let written = made.and_then(|()| write_atomically(&self.target, bytes));
        at(&self.path, written)?;

        self.is_own = true;
        self.rows = None;
        Ok(())
    }

    /// Adds rows to those written so far. They reach the file at once, so a kill loses none.
    ///
    /// # Errors
    /// As for [`write`](Self::write). The file then ends with the rows before these.
    pub fn append(&mut self, rows: &[u8]) -> Result<(), SaveError> {
        if !self.is_own && !is_device(&self.target) {
            return self.write(rows);
        }

        let file = match &mut self.rows {
            Some(file) => file,
            unopened => {
                let opened = File::options().append(true).open(&self.target);
                unopened.insert(at(&self.path, opened)?)
            }
        };
        let length = at(&self.path, file.metadata())?.len();

        let written = file.write_all(rows);
        if written.is_err() {
            // A device has no length to go back to.
            let _ = file.set_len(length);
        }
        at(&self.path, written)
    }

    /// Nothing is lost if the new contents begin with the old.
    fn would_lose(&self, bytes: &[u8]) -> bool {
        let old = fs::metadata(&self.target).ok().filter(|it| it.is_file());

        old.is_some_and(|old| match bytes.get(..old.len() as usize) {
            Some(start) => !earlier::holds(&self.target, start),
            None => true,
        })
    }

    fn check_path(&self, force: bool, is_ours: fn(&[u8]) -> bool) -> Result<(), StoreError> {
        let path = &self.path;
        let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
        if path.is_dir() || path.file_name().is_none() || ends_in_separator {
            return Err(StoreError::Folder);
        }

        match fs::metadata(path) {
            Ok(found) if !found.is_file() => return Ok(()),
            Ok(found) if found.permissions().readonly() => return Err(StoreError::ReadOnly),
            Ok(_) => {
                let start = start_of(path)?;
                if !(force || start.is_empty() || is_ours(&start)) {
                    return Err(StoreError::Occupied);
                }
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error.into()),
        }

        let folder = match folder_of(&self.target) {
            folder if folder.is_dir() => folder,
            folder if folder == Path::new(DEFAULT_FOLDER) => Path::new("."),
            folder => return Err(StoreError::NoFolder(folder.to_owned())),
        };
        tempfile::tempfile_in(folder)?;
        Ok(())
    }
}

fn start_of(file: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(file)?
        .take(START_BYTES)
        .read_to_end(&mut start)?;
    Ok(start)
}

/// Names the file in an error.
pub(super) fn at<T>(path: &Path, result: Result<T, impl Into<StoreError>>) -> Result<T, SaveError> {
    result.map_err(|reason| SaveError {
        path: path.to_owned(),
        reason: reason.into(),
    })
}
