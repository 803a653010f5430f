//! The frame around a model's bytes: magic number, version, length and checksum.
//!
//! bincode alone would accept most flipped bits and any trailing bytes, and a damaged length
//! would make it allocate without bound.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bincode::config::Config;

use super::version_1::Stored;
use super::write_atomically;
use crate::train::Model;

/// The high first byte and the line ending show when a transfer has treated the file as text.
const MAGIC: &[u8; 8] = b"\x89DOOZ\r\n\x1a";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 20;
const CHECKSUM_BYTES: usize = 4;
const MAX_MEGABYTES: usize = 128;
const MAX_BYTES: usize = MAX_MEGABYTES << 20;

/// Why a model could not be saved or opened. The caller knows the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not start as a model does.
    #[error("it is not a dooz model; `dooz train` makes one")]
    Foreign,
    /// It has a format version that this release does not know.
    #[error("its format version is {0}, newer than the {VERSION} of this dooz; upgrade dooz")]
    Newer(u32),
    /// It is shorter than it says.
    #[error("it is truncated; copy it again, or train again")]
    Truncated,
    /// It is larger than any model may be.
    #[error("it is too large: a model may take {MAX_MEGABYTES} MB")]
    Oversized,
    /// Its bytes have changed, or make no sense, in the way given.
    #[error("it is damaged ({0}); copy it again, or train again")]
    Damaged(String),
}

fn encoding() -> impl Config {
    bincode::config::standard()
        .with_fixed_int_encoding()
        .with_limit::<MAX_BYTES>()
}

/// The bytes of a model's file.
///
/// # Errors
/// If they would be more than a model may take.
pub fn to_bytes(model: &Model) -> Result<Vec<u8>, StoreError> {
    let body = bincode::serde::encode_to_vec(Stored::from(model), encoding())
        .map_err(|error| StoreError::Damaged(error.to_string()))?;

    // bincode applies its limit only when it decodes.
    if HEADER_BYTES + body.len() + CHECKSUM_BYTES > MAX_BYTES {
        return Err(StoreError::Oversized);
    }

    let length = body.len() as u64;
    let mut bytes = [
        &MAGIC[..],
        &VERSION.to_le_bytes(),
        &length.to_le_bytes(),
        &body,
    ]
    .concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(bytes)
}

/// The model in the bytes of a file.
///
/// # Errors
/// If they are not a whole, unchanged model of a known format version.
pub fn from_bytes(bytes: &[u8]) -> Result<Model, StoreError> {
    let body = checked_body(bytes)?;
    let damaged = |cause: String| StoreError::Damaged(cause);

    let (stored, used): (Stored, usize) = bincode::serde::decode_from_slice(body, encoding())
        .map_err(|_| damaged("its contents cannot be decoded".into()))?;

    if used != body.len() {
        return Err(damaged("its contents end early".into()));
    }
    stored.into_model().map_err(damaged)
}

fn checked_body(bytes: &[u8]) -> Result<&[u8], StoreError> {
    let damaged = |cause: &str| Err(StoreError::Damaged(cause.into()));

    if !is_model_file(bytes) {
        let is_cut = MAGIC.starts_with(bytes);
        return Err(if is_cut {
            StoreError::Truncated
        } else {
            StoreError::Foreign
        });
    }

    let rest = &bytes[MAGIC.len()..];
    let (version, rest) = rest.split_first_chunk().ok_or(StoreError::Truncated)?;
    match u32::from_le_bytes(*version) {
        0 => return damaged("its format version is 0"),
        VERSION => {}
        newer => return Err(StoreError::Newer(newer)),
    }

    let (length, rest) = rest.split_first_chunk().ok_or(StoreError::Truncated)?;
    let length = u64::from_le_bytes(*length);
    if bytes.len() > MAX_BYTES || length > MAX_BYTES as u64 {
        return Err(StoreError::Oversized);
    }

    let (body, rest) = rest
        .split_at_checked(length as usize)
        .ok_or(StoreError::Truncated)?;
    let (checksum, rest) = rest.split_first_chunk().ok_or(StoreError::Truncated)?;

    if !rest.is_empty() {
        damaged("there are extra bytes after its end")
    } else if u32::from_le_bytes(*checksum) != crc32fast::hash(&bytes[..HEADER_BYTES + body.len()])
    {
        damaged("its checksum does not match")
    } else {
        Ok(body)
    }
}

/// Whether a file that starts with these bytes is a dooz model, of whatever version.
pub fn is_model_file(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// Saves a model. A crash leaves the old file or the new one, never a mixture.
///
/// # Errors
/// If the file cannot be written, or the model is too large.
pub fn save(model: &Model, path: impl AsRef<Path>) -> Result<(), StoreError> {
    Ok(write_atomically(path.as_ref(), &to_bytes(model)?)?)
}

/// Opens a saved model.
///
/// # Errors
/// If the file cannot be read, or is not a whole, unchanged model of a known format version.
pub fn load(path: impl AsRef<Path>) -> Result<Model, StoreError> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();

    // Of anything else, however large, only the first bytes are read.
    file.by_ref()
        .take(MAGIC.len() as u64)
        .read_to_end(&mut bytes)?;
    if is_model_file(&bytes) {
        if file.metadata()?.len() > MAX_BYTES as u64 {
            return Err(StoreError::Oversized);
        }
        file.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
    }
    from_bytes(&bytes)
}
