//! The models in `models/`, built into the library.

use std::sync::LazyLock;

use crate::game::Board;
use crate::train::Model;

macro_rules! models {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../../../models/", $name, ".dooz")))),*]
    };
}

const MODELS: &[(&str, &[u8])] = models![
    "3x3-k3",
    "3x3-k3-small",
    "4x4-k3",
    "4x4-k4",
    "4x5-k4",
    "5x5-k4",
    "6x6-k4",
    "8x8-k5"
];

/// The built-in model for a board, if there is one.
pub fn built_in(board: Board) -> Option<Model> {
    built_in_named(&format!(
        "{}x{}-k{}",
        board.rows(),
        board.columns(),
        board.k()
    ))
}

/// The built-in model with one of the [`built_in_names`].
pub fn built_in_named(name: &str) -> Option<Model> {
    let (_, bytes) = MODELS.iter().find(|(known, _)| *known == name)?;
    Some(super::from_bytes(bytes).expect("the built-in models are valid"))
}

/// The names of the built-in models, such as `3x3-k3`.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    MODELS.iter().map(|(name, _)| *name)
}

/// The built-in net for five in a row. It plays on every board, under both rules.
pub fn gomoku_net() -> crate::gomoku::Net {
    static NET: LazyLock<crate::gomoku::Net> =
        LazyLock::new(|| super::gomoku::built_in().net().clone());

    NET.clone()
}
