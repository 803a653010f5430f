//! Saving and opening the models of small boards.

use std::path::Path;

use super::frame::{self, Body};
use super::version_1::{self, Stored};
use super::version_2_small::Extended;
use super::{StoreError, write_atomically};
use crate::train::Model;

/// The bytes of a model's file.
///
/// # Errors
/// If they would be more than a model may take.
pub fn to_bytes(model: &Model) -> Result<Vec<u8>, StoreError> {
    match version_1::recipe_text(model.recipe()) {
        Some(recipe) => frame::wrap(Body::Small, &Stored::new(model, recipe)),
        None => frame::wrap(Body::SmallExtended, &Extended::from(model)),
    }
}

/// The model in the bytes of a file.
///
/// # Errors
/// If they are not a whole, unchanged model for a small board.
pub fn from_bytes(bytes: &[u8]) -> Result<Model, StoreError> {
    let model = match frame::unwrap(bytes)? {
        (Body::Small, body) => frame::decode::<Stored>(body)?.into_model(),
        (Body::SmallExtended, body) => frame::decode::<Extended>(body)?.into_model(),
        (Body::Gomoku, _) => return Err(StoreError::ForGomoku),
    };
    model.map_err(StoreError::Damaged)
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
