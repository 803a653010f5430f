//! Saving and opening the models of small boards.

use std::path::Path;

use super::version_1::Stored;
use super::{StoreError, frame, write_atomically};
use crate::train::Model;

/// The bytes of a model's file.
///
/// # Errors
/// If they would be more than a model may take.
pub fn to_bytes(model: &Model) -> Result<Vec<u8>, StoreError> {
    frame::wrap(frame::SMALL, &Stored::from(model))
}

/// The model in the bytes of a file.
///
/// # Errors
/// If they are not a whole, unchanged model for a small board.
pub fn from_bytes(bytes: &[u8]) -> Result<Model, StoreError> {
    let stored: Stored = frame::unwrap(frame::SMALL, bytes)?;
    stored.into_model().map_err(StoreError::Damaged)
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
/// If the file cannot be read, or is not a whole, unchanged model for a small board.
pub fn load(path: impl AsRef<Path>) -> Result<Model, StoreError> {
    from_bytes(&frame::read(path.as_ref())?)
}
