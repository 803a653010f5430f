//! The files of models for five in a row, and the model that is built in.
//!
//! ```
//! use dooz::formats::store;
//!
//! let model = store::gomoku::built_in();
//! let bytes = store::gomoku::to_bytes(&model)?;
//!
//! assert_eq!(store::gomoku::from_bytes(&bytes)?, model);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::path::Path;

use super::StoreError;
use super::frame::{self, Body};
use super::version_2::Stored;
use crate::gomoku::Model;

/// The name by which commands know the built-in model.
pub const BUILT_IN_NAME: &str = "15x15-k5";

const BUILT_IN: &[u8] = include_bytes!("../../../models/15x15-k5.dooz");

/// The bytes of a model's file.
///
/// # Errors
/// If they would be more than a model may take.
pub fn to_bytes(model: &Model) -> Result<Vec<u8>, StoreError> {
    frame::wrap(Body::Gomoku, &Stored::from(model))
}

/// The model in the bytes of a file.
///
/// # Errors
/// If they are not a whole, unchanged model for five in a row.
pub fn from_bytes(bytes: &[u8]) -> Result<Model, StoreError> {
    let (Body::Gomoku, body) = frame::unwrap(bytes)? else {
        return Err(StoreError::ForSmallBoard);
    };

    let stored: Stored = frame::decode(body)?;
    stored.into_model().map_err(StoreError::Damaged)
}

/// Opens a saved model.
///
/// # Errors
/// If the file cannot be read, or is not a whole, unchanged model for five in a row.
pub fn load(path: impl AsRef<Path>) -> Result<Model, StoreError> {
    from_bytes(&frame::read(path.as_ref())?)
}

/// The built-in model. It plays on every board, under both rules.
pub fn built_in() -> Model {
    from_bytes(BUILT_IN).expect("the built-in model is valid")
}
