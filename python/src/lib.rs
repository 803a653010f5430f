//! The native half of the Python package. It converts values, and the library does the rest.

mod arrays;
mod errors;
mod job;
mod model;
mod player;
mod plot;
mod position;
mod review;
mod solving;
mod threads;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `dooz` command, and gives its exit code.
#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| dooz::cli::run(&arguments))
}

/// The names of the built-in recipes, for `dooz.train(recipe=NAME)`.
#[pyfunction]
fn recipes() -> Vec<&'static str> {
    dooz::formats::recipe_names().collect()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        command,
        errors::PlayerError,
        job::Job,
        model::{Model, load},
        player::Player,
        plot::draw_curves,
        position::{Position, draw_game},
        recipes,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
