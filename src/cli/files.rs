//! Output files: checked before the work starts, and written whole or not at all.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::arena::loader::DEFAULT_FOLDER;
use crate::draw::Format;
use anyhow::{Context, Result, bail, ensure};

/// How much of a file is read to see whether dooz wrote it.
const START_BYTES: u64 = 1024;

/// A path that is safe to write.
pub(crate) struct OutputFile {
    path: PathBuf,
}

impl OutputFile {
    /// Checks that `path` can be written, without touching what is there.
    ///
    /// A file with contents is replaced only if `is_ours` knows its first bytes, or with `force`.
    pub(crate) fn check(path: &Path, force: bool, is_ours: fn(&[u8]) -> bool) -> Result<Self> {
        check_path(path, force, is_ours)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self {
            path: path.to_owned(),
        })
    }

    /// Checks the path of a picture, and gives the format that its name asks for.
    pub(crate) fn check_picture(path: &Path, force: bool) -> Result<(Self, Format)> {
        let format =
            Format::of_path(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok((Self::check(path, force, Format::is_own_picture)?, format))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        fs::create_dir_all(folder_of(&self.path))
            .and_then(|()| crate::formats::store::write_atomically(&self.path, bytes))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn check_path(path: &Path, force: bool, is_ours: fn(&[u8]) -> bool) -> Result<()> {
    let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
    if path.is_dir() || path.file_name().is_none() || ends_in_separator {
        bail!("it names a folder; give a file's name");
    }

    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Ok(()),
        Ok(metadata) => {
            ensure!(
                !metadata.permissions().readonly(),
                "it is read-only; choose another name"
            );

            let mut start = Vec::new();
            File::open(path)?
                .take(START_BYTES)
                .read_to_end(&mut start)?;
            ensure!(
                force || start.is_empty() || is_ours(&start),
                "it holds something else; choose another name, or replace it with --force"
            );
        }
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
        Err(error) => return Err(error.into()),
    }

    let folder = folder_of(path);
    let is_default = folder == Path::new(DEFAULT_FOLDER);
    ensure!(
        folder.is_dir() || is_default,
        "the folder {} does not exist; create it first",
        folder.display()
    );

    tempfile::tempfile_in(if folder.is_dir() {
        folder
    } else {
        Path::new(".")
    })?;

    if path.is_symlink() {
        tempfile::tempfile_in(folder_of(&crate::formats::store::real_path(path)))?;
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
