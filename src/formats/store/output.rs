//! The one rule for every file that dooz writes: what was there is kept.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::disk::{at, folder_of, is_device, real_path, shortened, write_atomically};
use super::{Lock, SaveError, StoreError};

/// In a folder of their own, the copies match no pattern such as `*.csv` that is meant for results.
const EARLIER_FOLDER: &str = "dooz-earlier";

/// Where models are saved unless the user says otherwise. It is made when it is first needed.
pub(super) const DEFAULT_FOLDER: &str = "dooz-out";

/// How much of a file is read to see whether dooz wrote it.
const START_BYTES: u64 = 1024;

/// A file to write, whole or row by row.
///
/// Nothing is touched before the first write, which copies what it replaces into the folder
/// `dooz-earlier` beside it. A device or a pipe is simply written to.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    /// Where the path led at the start. After a write, `/dev/stdout` may lead to a file that is gone.
    target: PathBuf,
    /// Whether the file holds nothing but what was written here.
    is_own: bool,
    /// The open file, once rows are being added.
    rows: Option<File>,
    pub(crate) earlier: Option<PathBuf>,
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
    /// Without `force`, it refuses a file whose first bytes `is_ours` does not know.
    pub fn check(path: &Path, force: bool, is_ours: fn(&[u8]) -> bool) -> Result<Self, SaveError> {
        let output = Self::new(path);
        at(path, output.check_path(force, is_ours))?;

        let folder = output.target.with_file_name(EARLIER_FOLDER);
        if path.is_file() && folder.exists() {
            at(&folder, tempfile::tempfile_in(&folder))?;
        }
        Ok(output)
    }

    /// Writes the whole file. A crash leaves the old contents or the new, never a mixture.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), SaveError> {
        if !self.is_own && self.would_lose(bytes) {
            let ending = self.target.extension().unwrap_or_default();
            self.earlier = keep(&[(&self.target, ending)])?.pop();
        }
        at(&self.path, write_atomically(&self.target, bytes))?;

        self.is_own = true;
        self.rows = None;
        Ok(())
    }

    /// Adds rows to those written so far. They reach the file at once, so a kill loses none.
    /// If it fails, the file ends with the rows before these.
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
        let length = length_of(&self.target) as usize;
        length > 0 && !(bytes.get(..length)).is_some_and(|start| holds(&self.target, start))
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
                let mut start = Vec::new();
                (File::open(path)?.take(START_BYTES)).read_to_end(&mut start)?;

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

/// Copies files that belong together, each with the ending given, and says where they are.
///
/// They take the first one's name and its next number, as in `dooz-earlier/net-1.dooz`, unless
/// the same are kept already.
pub(super) fn keep(files: &[(&Path, &OsStr)]) -> Result<Vec<PathBuf>, SaveError> {
    let folder = files[0].0.with_file_name(EARLIER_FOLDER);
    at(&folder, keep_in(&folder, files))
}

fn keep_in(folder: &Path, files: &[(&Path, &OsStr)]) -> Result<Vec<PathBuf>, StoreError> {
    fs::create_dir_all(folder)?;

    let prefix = shortened(files[0].0.file_stem().unwrap_or_default()) + "-";
    let places = |number: u64| -> Vec<PathBuf> {
        let stem = folder.join(format!("{prefix}{number}"));
        let place = |(_, ending): &(_, _)| stem.with_added_extension(ending);
        files.iter().map(place).collect()
    };

    let taken = numbers_in(folder, &prefix, files[0].1)?;
    for places in taken.iter().rev().map(|&number| places(number.into())) {
        if (files.iter().zip(&places)).all(|((file, _), place)| is_same(file, place)) {
            return Ok(places);
        }
    }

    let mut number = taken.last().map_or(0, |&last| u64::from(last));
    loop {
        number += 1;
        let places = places(number);

        // A run on `net.bin` may be after the same number as one on `net.dooz`.
        let _lock = match Lock::take(&places[0]) {
            Err(StoreError::InUse) => continue,
            lock => lock?,
        };
        if places.iter().any(|place| place.exists()) {
            continue;
        }

        let mut pairs = files.iter().zip(&places);
        if let Err(error) = pairs.try_for_each(|((file, _), place)| copy(file, place)) {
            for place in &places {
                let _ = fs::remove_file(place);
            }
            return Err(error.into());
        }
        return Ok(places);
    }
}

fn numbers_in(folder: &Path, prefix: &str, ending: &OsStr) -> io::Result<BTreeSet<u32>> {
    let number = |path: PathBuf| {
        let digits = path.file_stem()?.to_str()?.strip_prefix(prefix)?;
        digits.parse().ok()
    };

    Ok((fs::read_dir(folder)?.flatten())
        .map(|entry| entry.path())
        .filter(|path| path.extension().unwrap_or_default() == ending)
        .filter_map(number)
        .collect())
}

pub(super) fn length_of(path: &Path) -> u64 {
    let found = fs::metadata(path).ok().filter(|it| it.is_file());
    found.map_or(0, |it| it.len())
}

fn is_same(file: &Path, other: &Path) -> bool {
    length_of(file) == length_of(other) && fs::read(file).is_ok_and(|bytes| holds(other, &bytes))
}

pub(super) fn holds(file: &Path, bytes: &[u8]) -> bool {
    length_of(file) == bytes.len() as u64 && fs::read(file).is_ok_and(|found| found == bytes)
}

fn copy(file: &Path, place: &Path) -> io::Result<()> {
    let (mut original, mut copy) = (File::open(file)?, File::create_new(place)?);

    // Not every file system has permissions.
    let _ = copy.set_permissions(original.metadata()?.permissions());
    io::copy(&mut original, &mut copy)?;
    copy.sync_data()
}
