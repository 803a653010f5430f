//! Copies of the model and the log that a run is about to replace.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::atomic::shortened;
use super::{Lock, StoreError};

/// In a folder of their own, the copies match no pattern such as `*.csv` that is meant for results.
const FOLDER: &str = "dooz-earlier";

/// Where the files that a run replaced are kept, such as `dooz-earlier/net-1.dooz`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Earlier {
    /// The model, if there was one.
    pub model: Option<PathBuf>,
    /// The log, if there was one. It lies beside the model, where resuming looks for it.
    pub log: Option<PathBuf>,
}

/// The folder for copies of `file`.
pub(super) fn folder_for(file: &Path) -> PathBuf {
    file.with_file_name(FOLDER)
}

/// Copies the files under the next number for the name of `namesake`, unless the same are kept already.
pub(super) fn keep(namesake: &Path, files: [Option<&Path>; 2]) -> Result<Earlier, StoreError> {
    let folder = folder_for(namesake);
    fs::create_dir_all(&folder)?;

    let prefix = shortened(namesake.file_stem().unwrap_or_default()) + "-";
    let places =
        |number: u64| ["dooz", "csv"].map(|end| folder.join(format!("{prefix}{number}.{end}")));
    let kept_at = |[model, log]: [PathBuf; 2]| Earlier {
        model: files[0].and(Some(model)),
        log: files[1].and(Some(log)),
    };

    let taken = numbers_in(&folder, &prefix)?;
    for places in taken.iter().rev().map(|&number| places(number.into())) {
        let mut pairs = files.iter().zip(&places);
        if pairs.all(|(file, place)| file.is_none_or(|file| is_same(file, place))) {
            return Ok(kept_at(places));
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
        if !places.iter().any(|place| place.exists()) {
            copy_all(files, &places).inspect_err(|_| remove_all(&places))?;
            return Ok(kept_at(places));
        }
    }
}

fn numbers_in(folder: &Path, prefix: &str) -> io::Result<BTreeSet<u32>> {
    let number = |path: PathBuf| {
        path.file_stem()?
            .to_str()?
            .strip_prefix(prefix)?
            .parse()
            .ok()
    };

    Ok((fs::read_dir(folder)?.flatten())
        .filter_map(|entry| number(entry.path()))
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

fn copy_all(files: [Option<&Path>; 2], places: &[PathBuf; 2]) -> io::Result<()> {
    for (file, place) in files.into_iter().zip(places) {
        let Some(file) = file else { continue };
        let (mut original, mut copy) = (File::open(file)?, File::create_new(place)?);

        // Not every file system has permissions.
        let _ = copy.set_permissions(original.metadata()?.permissions());
        io::copy(&mut original, &mut copy)?;
        copy.sync_data()?;
    }
    Ok(())
}

fn remove_all(places: &[PathBuf]) {
    for place in places {
        let _ = fs::remove_file(place);
    }
}
