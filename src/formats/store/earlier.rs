//! Copies of the files that are about to be replaced.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::atomic::shortened;
use super::{Lock, StoreError};

/// In a folder of their own, the copies match no pattern such as `*.csv` that is meant for results.
const FOLDER: &str = "dooz-earlier";

/// The folder for copies of `file`.
pub(super) fn folder_for(file: &Path) -> PathBuf {
    file.with_file_name(FOLDER)
}

/// Copies files that belong together, each with the ending given, and says where they are.
///
/// They take the first one's name and its next number, as in `dooz-earlier/net-1.dooz`, unless
/// the same are kept already.
pub(super) fn keep(files: &[(&Path, &OsStr)]) -> Result<Vec<PathBuf>, StoreError> {
    let namesake = files[0].0;
    let folder = folder_for(namesake);
    fs::create_dir_all(&folder)?;

    let prefix = shortened(namesake.file_stem().unwrap_or_default()) + "-";
    let places = |number: u64| -> Vec<PathBuf> {
        let stem = folder.join(format!("{prefix}{number}"));
        let place = |(_, ending): &(_, _)| stem.with_added_extension(ending);
        files.iter().map(place).collect()
    };

    let taken = numbers_in(&folder, &prefix, files[0].1)?;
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

fn is_same(file: &Path, other: &Path) -> bool {
    let length = |path: &Path| fs::metadata(path).map(|it| it.len()).ok();
    length(file) == length(other) && fs::read(file).is_ok_and(|bytes| holds(other, &bytes))
}

pub(super) fn holds(file: &Path, bytes: &[u8]) -> bool {
    fs::metadata(file).is_ok_and(|it| it.len() == bytes.len() as u64)
        && fs::read(file).is_ok_and(|found| found == bytes)
}

fn copy(file: &Path, place: &Path) -> io::Result<()> {
    let (mut original, mut copy) = (File::open(file)?, File::create_new(place)?);

    // Not every file system has permissions.
    let _ = copy.set_permissions(original.metadata()?.permissions());
    io::copy(&mut original, &mut copy)?;
    copy.sync_data()
}
