//! Outside programs as players.
//!
//! A program is started once. For each line such as `xo./.x./... o` on its standard input, it
//! prints one line with a cell: `9`, or `c3`.
//!
//! ```no_run
//! use dooz::limits::Limits;
//! use dooz::player::Player;
//! use dooz::player::exec::{Program, Settings};
//!
//! let bot = Program::start("python3 bot.py", &Settings::new(Limits::default()))?;
//!
//! println!("{}", bot.choices(&"xo./.x./...".parse()?)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dialogue;
mod family;
mod fault;
mod launch;
mod lenient;
mod pipe;
mod process;
pub mod python;
mod settings;

use std::sync::{Mutex, PoisonError};

use super::{Player, PlayerError};
use crate::game::{Cells, Position};
use dialogue::Dialogue;

pub use family::end_all;
pub(crate) use fault::hosts_complaint;
pub use fault::{Fault, FaultKind};
pub(crate) use launch::Launch;
pub use launch::StartError;
pub(crate) use lenient::Lenient;
pub(crate) use process::{Process, Silence};
pub use settings::Settings;

/// A running program that answers positions.
///
/// Dropping it ends the program and, on Unix, the processes that the program started. After a
/// [`Fault`] it is ended at once, and every further question gets that fault again.
#[derive(Debug)]
pub struct Program(Mutex<Dialogue>);

impl Program {
    /// Starts `command`. Quotes group words as in a shell, but no shell is involved.
    ///
    /// # Errors
    /// If the command is malformed, or its program cannot be started.
    pub fn start(command: &str, settings: &Settings) -> Result<Self, StartError> {
        Self::launch(&Launch::parse(command)?, settings)
    }

    pub(crate) fn launch(launch: &Launch, settings: &Settings) -> Result<Self, StartError> {
        Ok(Self(Mutex::new(Dialogue::start(launch, settings)?)))
    }
}

impl Player for Program {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        if position.is_over() {
            return Ok(Cells::NONE);
        }

        let mut dialogue = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        dialogue.ask(position).map(Cells::from)
    }
}
