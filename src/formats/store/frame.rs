//! The frame around a model's bytes: magic number, version, length and checksum.
//!
//! bincode alone would accept most flipped bits and any trailing bytes, and a damaged length
//! would make it allocate without bound.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bincode::config::Config;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What a file holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Body {
    /// Version 1: a model for a board up to 8×8.
    Small,
    /// Version 2: such a model that version 1 cannot express.
    SmallExtended,
    /// Version 2: a model for five in a row.
    Gomoku,
}

const NEWEST: u32 = 2;

/// An extended small body starts with the string "small", where one for five in a row has its recipe.
const SMALL_TAG: &[u8] = b"\x05\0\0\0\0\0\0\0small";

/// The high first byte and the line ending show when a transfer has treated the file as text.
const MAGIC: &[u8; 8] = b"\x89DOOZ\r\n\x1a";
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
    #[error("its format version is {0}, newer than the {NEWEST} of this dooz; upgrade dooz")]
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
    /// A small board's model was wanted, and it is one for five in a row.
    #[error(
        "its format version is 2, newer than 1, and \
         it is a model for five in a row on a larger board"
    )]
    ForGomoku,
    /// A model for five in a row was wanted, and it is one for a small board.
    #[error(
        "it is a model for a board up to 8x8; `dooz train --size 15x15` makes one for five in a row"
    )]
    ForSmallBoard,
    /// Somebody else holds its [`Lock`](super::Lock).
    #[error(
        "another `dooz train` or `dooz play --learn` is saving to it; \
         wait until that has ended, or use another file"
    )]
    InUse,
    /// The path is a folder's.
    #[error("it names a folder; give a file's name")]
    Folder,
    /// The file may not be changed.
    #[error("it is read-only; choose another name")]
    ReadOnly,
    /// The file is not of the kind that would replace it.
    #[error("it holds something else; choose another name")]
    Occupied,
    /// The file's folder is missing.
    #[error("the folder {} does not exist; create it first", .0.display())]
    NoFolder(PathBuf),
}

fn encoding() -> impl Config {
    bincode::config::standard()
        .with_fixed_int_encoding()
        .with_limit::<MAX_BYTES>()
}

/// The bytes of a file with a body of this kind.
pub(super) fn wrap(kind: Body, stored: &impl Serialize) -> Result<Vec<u8>, StoreError> {
    let (version, mut body) = match kind {
        Body::Small => (1, Vec::new()),
        Body::SmallExtended => (NEWEST, SMALL_TAG.to_vec()),
        Body::Gomoku => (NEWEST, Vec::new()),
    };
    bincode::serde::encode_into_std_write(stored, &mut body, encoding())
        .map_err(|error| StoreError::Damaged(error.to_string()))?;

    // bincode applies its limit only when it decodes.
    if HEADER_BYTES + body.len() + CHECKSUM_BYTES > MAX_BYTES {
        return Err(StoreError::Oversized);
    }

    let length = body.len() as u64;
    let mut bytes = [
        &MAGIC[..],
        &version.to_le_bytes(),
        &length.to_le_bytes(),
        &body,
    ]
    .concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(bytes)
}

/// All that a body holds.
pub(super) fn decode<S: DeserializeOwned>(body: &[u8]) -> Result<S, StoreError> {
    let (stored, used) = bincode::serde::decode_from_slice(body, encoding())
        .map_err(|_| StoreError::Damaged("its contents cannot be decoded".into()))?;

    if used != body.len() {
        return Err(StoreError::Damaged("its contents end early".into()));
    }
    Ok(stored)
}

/// The body of a whole, unchanged file, and its kind.
pub(super) fn unwrap(bytes: &[u8]) -> Result<(Body, &[u8]), StoreError> {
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
    let version = u32::from_le_bytes(*version);
    match version {
        0 => return damaged("its format version is 0"),
        1..=NEWEST => {}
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
        Ok(match (version, body.strip_prefix(SMALL_TAG)) {
            (1, _) => (Body::Small, body),
            (_, Some(rest)) => (Body::SmallExtended, rest),
            (_, None) => (Body::Gomoku, body),
        })
    }
}

/// Whether a file that starts with these bytes is a dooz model, of whatever version.
pub fn is_model_file(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// The bytes of a model's file. Of anything else, however large, only the first bytes are read.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, StoreError> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();

    file.by_ref()
        .take(MAGIC.len() as u64)
        .read_to_end(&mut bytes)?;
    if is_model_file(&bytes) {
        if file.metadata()?.len() > MAX_BYTES as u64 {
            return Err(StoreError::Oversized);
        }
        file.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
