//! The native half of the Python package. It converts values, and the library does the rest.

mod arrays;
mod errors;
mod job;
mod model;
mod player;
mod position;
mod solving;
mod threads;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `dooz` command, and gives its exit code.
#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| dooz::cli::run(&arguments))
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
        position::{Position, draw_game},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
