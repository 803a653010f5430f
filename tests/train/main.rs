//! `dooz train`, `dooz solve` and what the commands share, from outside.

#[path = "../common/mod.rs"]
mod common;

mod files;
mod runs;
#[cfg(unix)]
mod signals;
mod solve;
