//! The files that commands read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::cli::output;

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }

    ensure!(!path.is_dir(), "it is a folder; name a file in it");
    Ok(Box::new(File::open(path)?))
}

/// Whether the input is sure to end, as a pipe or a terminal is not.
pub(super) fn is_finite(path: &Path) -> bool {
    match path.to_str() {
        Some("-") => Path::new("/dev/stdin").is_file(),
        _ => path.is_file(),
    }
}

/// What a message calls the file. It is safe to print.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".into()
    } else {
        output::shown(path)
    }
}
