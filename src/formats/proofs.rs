//! A proof's file.

use std::fs::File;
use std::path::Path;

use super::error::{ReadError, malformed};
use crate::gomoku::Proof;

/// Reads the proof in a file, or for `-` from standard input. It does not check it.
pub fn proof(path: &Path) -> Result<Proof, ReadError> {
    let text = match path.to_str() {
        Some("-") => super::text(std::io::stdin(), Proof::MAX_BYTES)?,
        _ if path.metadata()?.len() > Proof::MAX_BYTES => {
            return malformed(format!(
                "it passes the limit of {} MB",
                Proof::MAX_BYTES >> 20
            ));
        }
        _ => super::text(File::open(path)?, Proof::MAX_BYTES)?,
    };
    text.parse::<Proof>()
        .or_else(|why| malformed(why.to_string()))
}
