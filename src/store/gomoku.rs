//! The files of models for five in a row, and the models that are built in.
//!
//! ```
//! use dooz::gomoku::Rule;
//! use dooz::store;
//!
//! let model = store::gomoku::built_in(Rule::Freestyle);
//! let bytes = store::gomoku::to_bytes(&model)?;
//!
//! assert_eq!(store::gomoku::from_bytes(&bytes)?, model);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::path::Path;

use super::StoreError;
use super::frame::{self, Body};
use super::version_2::Stored;
use crate::gomoku::{Model, Rule};

const FREESTYLE: (&str, &[u8]) = ("15x15-k5", include_bytes!("../../models/15x15-k5.dooz"));
const STANDARD: (&str, &[u8]) = (
    "15x15-k5-standard",
    include_bytes!("../../models/15x15-k5-standard.dooz"),
);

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

/// The built-in model for a rule. It plays on every board.
pub fn built_in(rule: Rule) -> Model {
    let (_, bytes) = match rule {
        Rule::Freestyle => FREESTYLE,
        Rule::Standard => STANDARD,
    };
    from_bytes(bytes).expect("the built-in models are valid")
}

/// The built-in model with one of the [`built_in_names`].
pub fn built_in_named(name: &str) -> Option<Model> {
    let mut models = [FREESTYLE, STANDARD].into_iter();
    from_bytes(models.find(|(known, _)| *known == name)?.1).ok()
}

/// The names of the built-in models, such as `15x15-k5`.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    [FREESTYLE.0, STANDARD.0].into_iter()
}
