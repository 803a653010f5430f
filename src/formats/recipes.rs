//! Recipes in files, and those in `training/`, which are built into the library.

use std::fs::File;
use std::path::Path;

use super::error::ReadError;
use super::{sheet, store};
use crate::train::Recipe;

macro_rules! recipes {
    ($($folder:literal: $($name:literal)*);*) => {
        &[$($(($name, include_str!(concat!("../../training/", $folder, "/", $name, ".toml")))),*),*]
    };
}

const RECIPES: &[(&str, &str)] = recipes! {
    "ways": "minimax" "alphabeta" "mcts" "no-teacher" "q" "classic" "paths";
    "aids": "no-detectors" "no-symmetry"
};

/// The ways of learning, and then the built-in models, which each hold their own recipe.
pub fn recipe_names() -> impl Iterator<Item = &'static str> {
    (RECIPES.iter().map(|(name, _)| *name)).chain(store::built_in_names())
}

/// The TOML in a file, or else that of the built-in recipe of this name.
pub fn recipe(path: &Path) -> Result<String, ReadError> {
    let built_in = |name| match RECIPES.iter().find(|(known, _)| *known == name) {
        Some((_, toml)) => Some(toml.to_string()),
        None => Some(store::built_in_named(name)?.recipe().to_toml()),
    };

    match path.to_str().filter(|_| !path.is_file()).and_then(built_in) {
        Some(toml) => Ok(toml),
        None => sheet::text(File::open(path)?, Recipe::MAX_BYTES),
    }
}
