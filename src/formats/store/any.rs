//! A model of either kind, for a file that may hold either.

use std::path::Path;

use super::{StoreError, frame, from_bytes, to_bytes};
use crate::game::Variant;
use crate::gomoku;
use crate::train::{Log, Model, Point};

/// A model for a board of any size.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyModel {
    /// For one board of up to 8×8.
    Small(Box<Model>),
    /// For five in a row.
    Large(Box<gomoku::Model>),
}

impl AnyModel {
    /// The model, if it is for a small board.
    pub fn small(&self) -> Option<&Model> {
        match self {
            Self::Small(model) => Some(model),
            Self::Large(_) => None,
        }
    }

    /// The game that it was trained on.
    pub fn variant(&self) -> Variant {
        match self {
            Self::Small(model) => model.board().into(),
            Self::Large(model) => model.board().into(),
        }
    }

    /// The games that it was trained on.
    pub fn games(&self) -> u64 {
        match self {
            Self::Small(model) => model.games(),
            Self::Large(model) => model.games(),
        }
    }

    /// The number of its weights or stored steps.
    pub fn parameters(&self) -> usize {
        match self {
            Self::Small(model) => model.parameters(),
            Self::Large(model) => model.net().parameters(),
        }
    }

    /// What was measured at the last review.
    pub fn latest_point(&self) -> Option<&Point> {
        match self {
            Self::Small(model) => model.latest_point(),
            Self::Large(model) => model.latest_point(),
        }
    }

    /// The record of its training.
    pub fn log(&self) -> Log {
        match self {
            Self::Small(model) => model.log(),
            Self::Large(model) => model.log(),
        }
    }

    /// A copy without what resuming needs.
    #[must_use]
    pub fn compact(&self) -> Self {
        match self {
            Self::Small(model) => model.compact().into(),
            Self::Large(model) => model.compact().into(),
        }
    }

    /// Whether training can go on from it.
    pub fn can_resume(&self) -> bool {
        match self {
            Self::Small(model) => model.can_resume(),
            Self::Large(model) => model.can_resume(),
        }
    }

    /// The model in the bytes of a file.
    ///
    /// # Errors
    /// If they are not a whole, unchanged model of a known format version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StoreError> {
        Ok(match from_bytes(bytes) {
            Err(StoreError::ForGomoku) => super::gomoku::from_bytes(bytes)?.into(),
            small => small?.into(),
        })
    }

    /// The bytes of its file.
    ///
    /// # Errors
    /// If they would be more than a model may take.
    pub fn to_bytes(&self) -> Result<Vec<u8>, StoreError> {
        match self {
            Self::Small(model) => to_bytes(model),
            Self::Large(model) => super::gomoku::to_bytes(model),
        }
    }
}

impl From<Model> for AnyModel {
    fn from(model: Model) -> Self {
        Self::Small(Box::new(model))
    }
}

impl From<gomoku::Model> for AnyModel {
    fn from(model: gomoku::Model) -> Self {
        Self::Large(Box::new(model))
    }
}

/// Opens a saved model of either kind.
///
/// # Errors
/// If the file cannot be read, or is not a whole, unchanged model of a known format version.
pub fn load_any(path: impl AsRef<Path>) -> Result<AnyModel, StoreError> {
    AnyModel::from_bytes(&frame::read(path.as_ref())?)
}
