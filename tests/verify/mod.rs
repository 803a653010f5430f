//! `verify`, `match`, `bot` and outside programs.

mod bot;
mod checks;
#[cfg(unix)]
mod classes;
mod command;
mod functions;
#[cfg(unix)]
mod grade;
mod judge;
#[cfg(unix)]
mod kept;
mod matches;
mod odds;
mod players;
#[cfg(unix)]
mod programs;
mod python;
mod streams;
