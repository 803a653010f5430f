//! `verify`, `match`, `bot` and outside programs.

#[path = "../common/mod.rs"]
mod common;

mod bot;
mod checks;
mod command;
mod judge;
mod matches;
mod odds;
mod players;
#[cfg(unix)]
mod programs;
mod python;
mod streams;
