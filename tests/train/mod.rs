//! `dooz train`, `dooz solve` and what the commands share, from outside.

mod files;
mod keeping;
mod learners;
#[cfg(unix)]
mod locks;
mod outputs;
mod runs;
#[cfg(unix)]
mod signals;
mod solve;
mod stops;

use crate::common::{Run, Sandbox};

/// Runs `dooz train --no-plot` with these flags.
fn train(sandbox: &Sandbox, flags: &str) -> Run {
    let words: Vec<&str> = flags.split_whitespace().collect();
    sandbox.run(&[&["train", "--no-plot"], &words[..]].concat())
}

/// The names in a folder, the hidden ones too, in order.
fn names_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();

    names.sort();
    names
}
