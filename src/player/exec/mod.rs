//! Outside programs as players.
//!
//! A program is started once. For each line such as `xo./.x./... o` on its standard input, it
//! prints one line with a cell: `9`, or `c3`. An engine may speak the Gomocup protocol instead.

mod family;
mod fault;
pub(crate) mod gomocup;
mod launch;
mod lines;
mod process;
mod program;
pub(crate) mod python;

pub(crate) use family::end_all;
pub(crate) use fault::quoted;
pub use fault::{Fault, FaultKind};
pub(crate) use launch::Launch;
pub use launch::StartError;
pub(crate) use program::{Program, Protocol, Settings};
