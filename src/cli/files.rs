//! Output files, which say where the files that they replace are kept.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow};

use super::output::{note, shown};
use crate::draw::Format;
use crate::formats::store::{Output, SaveError, StoreError};
use crate::limits::locked;

/// [`Output::check`], with the flag that overrides it.
pub(crate) fn checked(path: &Path, force: bool, is_ours: fn(&[u8]) -> bool) -> Result<Output> {
    Output::check(path, force, is_ours).map_err(|error| match error.reason {
        StoreError::Occupied => anyhow!("{error}: {}, or replace it with --force", error.reason),
        _ => error.into(),
    })
}

/// An [`Output`] that threads may share.
pub(crate) struct OutputFile {
    path: PathBuf,
    output: Mutex<Output>,
}

impl OutputFile {
    /// Checks that `path` can be written, without touching what is there.
    ///
    /// A file with contents is replaced only if `is_ours` knows its first bytes, or with `force`.
    pub(crate) fn check(path: &Path, force: bool, is_ours: fn(&[u8]) -> bool) -> Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            output: Mutex::new(checked(path, force, is_ours)?),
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
        self.change(|output| output.write(bytes))
    }

    pub(crate) fn append(&self, rows: &[u8]) -> Result<()> {
        self.change(|output| output.append(rows))
    }

    /// Says at once where the replaced file is, since the command may yet fail or be killed.
    fn change(&self, change: impl FnOnce(&mut Output) -> Result<(), SaveError>) -> Result<()> {
        let mut output = locked(&self.output);
        let is_told = output.earlier.is_some();
        let changed = change(&mut output);

        if let Some(kept) = output.earlier.as_deref().filter(|_| !is_told) {
            let (name, kept) = (shown(&self.path), shown(kept));
            note!("The earlier {name} is kept as {kept}");
        }
        Ok(changed?)
    }
}
