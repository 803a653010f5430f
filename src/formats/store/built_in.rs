//! The models in `models/`, built into the library, and the place of those that a user trains.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::output::DEFAULT_FOLDER;
use crate::game::{Rule, Variant};
use crate::gomoku;
use crate::train::{LearnerKind, Model};

macro_rules! models {
    ($($name:literal)*) => {
        &[$(($name, include_bytes!(concat!("../../../models/", $name, ".dooz")))),*]
    };
}

const MODELS: &[(&str, &[u8])] = models! {
    "3x3-k3" "3x3-k3-small" "4x4-k3" "4x4-k4" "4x5-k4" "5x5-k4" "6x6-k4" "8x8-k5" "15x15-k5"
    "15x15-k5-renju"
};

/// The built-in model for a board, if there is one. With a side over 8, renju has one, and the other
/// rules share one.
pub fn built_in(board: impl Into<Variant>) -> Option<Model> {
    let board = board.into();
    let own = match board.rule() {
        Rule::Renju => Variant::RENJU,
        _ => board.small().map_or(Variant::GOMOKU, Variant::from),
    };
    built_in_named(&name_of(own))
}

/// The built-in model with this name, such as `3x3-k3`.
pub fn built_in_named(name: &str) -> Option<Model> {
    // Clones share the tables that a net makes when it is first used.
    static READ: [OnceLock<Model>; MODELS.len()] = [const { OnceLock::new() }; MODELS.len()];

    let index = built_in_names().position(|known| known == name)?;
    let read = || super::from_bytes(MODELS[index].1).expect("the built-in models are valid");
    Some(READ[index].get_or_init(read).clone())
}

pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> {
    MODELS.iter().map(|(name, _)| *name)
}

/// The built-in net for five in a row, freestyle or standard. It plays on every board.
pub fn gomoku_net() -> gomoku::Net {
    net_for(Variant::GOMOKU)
}

/// The built-in net for five in a row under the rule of `board`.
pub fn net_for(board: Variant) -> gomoku::Net {
    let model = built_in(Variant::GOMOKU.with_rule(board.rule()));
    let net = model.and_then(|model| model.gomoku_net().cloned());
    net.expect("a net for each rule is built in")
}

/// Where training saves when it is given no path, such as `dooz-out/3x3-k3.dooz`.
pub(crate) fn default_path(board: Variant, learner: LearnerKind) -> PathBuf {
    let suffix = match learner {
        LearnerKind::Perceptron => "",
        LearnerKind::Paths => "-paths",
        LearnerKind::Classic => "-classic",
        LearnerKind::Q => "-q",
    };
    Path::new(DEFAULT_FOLDER).join(format!("{}{suffix}.dooz", name_of(board)))
}

fn name_of(board: Variant) -> String {
    board.to_string().replace(' ', "-")
}
