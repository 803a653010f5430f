//! A model's file: the body in a frame of magic number, version, length and checksum.
//!
//! bincode alone would accept most flipped bits and any trailing bytes, and a damaged length
//! would make it allocate without bound.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use bincode::config::Config;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::body::{Extended, Small};
use super::disk::{SaveError, StoreError, at, write_atomically};
use super::five::{Five, read_named, read_unnamed};
use super::output::Output;
use crate::train::Model;

/// The high first byte and the line ending show when a transfer has treated the file as text.
const MAGIC: &[u8; 8] = b"\x89DOOZ\r\n\x1a";
const HEADER_BYTES: usize = 20;
const CHECKSUM_BYTES: usize = 4;
const MAX_BYTES: usize = 128 << 20;
const OVERSIZED: StoreError = StoreError::Oversized(MAX_BYTES >> 20);

/// An [`Extended`] body starts with the string "small", where a [`Five`] has its recipe.
const SMALL_TAG: &[u8] = b"\x05\0\0\0\0\0\0\0small";

/// Saves a model as an [`Output`], and says where the file that it replaced is kept.
/// Only with `force` does it replace something other than a model.
pub fn save(model: &Model, path: &Path, force: bool) -> Result<Option<PathBuf>, SaveError> {
    let bytes = at(path, to_bytes(model))?;
    let mut output = Output::check(path, force, is_model_file)?;
    output.write(&bytes).map(|()| output.earlier)
}

/// Puts a model back into its own file. A crash leaves the old file or the new, never a mixture.
pub(crate) fn save_over(model: &Model, path: &Path) -> Result<(), StoreError> {
    Ok(write_atomically(path, &to_bytes(model)?)?)
}

/// Opens a saved model. Of any other file, however large, only the first bytes are read.
pub fn load(path: impl AsRef<Path>) -> Result<Model, StoreError> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    (&file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;

    if is_model_file(&bytes) {
        if file.metadata()?.len() > MAX_BYTES as u64 {
            return Err(OVERSIZED);
        }
        file.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
    }
    from_bytes(&bytes)
}

/// Whether a file that starts with these bytes is a dooz model, of whatever version.
pub(crate) fn is_model_file(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// The bytes of a model's file. A small board's is in the oldest version that can express it.
pub fn to_bytes(model: &Model) -> Result<Vec<u8>, StoreError> {
    let (version, body): (u32, _) = if let Some(net) = model.gomoku_net() {
        (3, encode(&Five::new(model, net))?)
    } else if let Some(recipe) = Small::recipe_of(model) {
        (1, encode(&Small::new(model, recipe))?)
    } else {
        (2, [SMALL_TAG, &encode(&Extended::new(model))?].concat())
    };

    // bincode applies its limit only when it decodes.
    if HEADER_BYTES + body.len() + CHECKSUM_BYTES > MAX_BYTES {
        return Err(OVERSIZED);
    }

    let length = (body.len() as u64).to_le_bytes();
    let mut bytes = [&MAGIC[..], &version.to_le_bytes(), &length, &body].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(bytes)
}

/// The model in the bytes of a file.
pub fn from_bytes(bytes: &[u8]) -> Result<Model, StoreError> {
    let (version, body) = unframe(bytes)?;

    let model = match (version, body.strip_prefix(SMALL_TAG)) {
        (1, _) => decode(body).and_then(Small::into_model),
        (2, Some(rest)) => decode(rest).and_then(Extended::into_model),
        (2, None) => decode(body).and_then(|it| Five::into_model(it, read_unnamed)),
        _ => decode(body).and_then(|it| Five::into_model(it, read_named)),
    };
    model.map_err(StoreError::Damaged)
}

/// The version and the body of a whole, unchanged file.
fn unframe(bytes: &[u8]) -> Result<(u32, &[u8]), StoreError> {
    use StoreError::{Damaged, Foreign, Newer, Truncated};

    let rest = match bytes.strip_prefix(MAGIC) {
        Some(rest) => rest,
        None if MAGIC.starts_with(bytes) => return Err(Truncated),
        None => return Err(Foreign),
    };

    let (version, rest) = rest.split_first_chunk().ok_or(Truncated)?;
    let version = match u32::from_le_bytes(*version) {
        0 => return Err(Damaged("its format version is 0".into())),
        known @ 1..=3 => known,
        newer => return Err(Newer(newer)),
    };

    let (length, rest) = rest.split_first_chunk().ok_or(Truncated)?;
    let length = u64::from_le_bytes(*length);
    if bytes.len() > MAX_BYTES || length > MAX_BYTES as u64 {
        return Err(OVERSIZED);
    }

    let (body, rest) = rest.split_at_checked(length as usize).ok_or(Truncated)?;
    let (checksum, rest) = rest.split_first_chunk().ok_or(Truncated)?;
    let framed = &bytes[..HEADER_BYTES + body.len()];

    if !rest.is_empty() {
        Err(Damaged("there are extra bytes after its end".into()))
    } else if u32::from_le_bytes(*checksum) != crc32fast::hash(framed) {
        Err(Damaged("its checksum does not match".into()))
    } else {
        Ok((version, body))
    }
}

fn encoding() -> impl Config {
    bincode::config::standard()
        .with_fixed_int_encoding()
        .with_limit::<MAX_BYTES>()
}

fn encode(fields: &impl Serialize) -> Result<Vec<u8>, StoreError> {
    let body = bincode::serde::encode_to_vec(fields, encoding());
    body.map_err(|error| StoreError::Damaged(error.to_string()))
}

fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    match bincode::serde::decode_from_slice(body, encoding()) {
        Ok((fields, used)) if used == body.len() => Ok(fields),
        Ok(_) => Err("its contents end early".into()),
        Err(_) => Err("its contents cannot be decoded".into()),
    }
}
