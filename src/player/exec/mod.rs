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
mod pipe;
mod process;

use std::sync::{Mutex, PoisonError};

use super::{Player, PlayerError};
use crate::game::{Cells, Position};
use crate::limits::Limits;
use dialogue::Dialogue;

pub use family::end_all;
pub use fault::{Fault, FaultKind};
pub use launch::StartError;
pub(crate) use process::{Process, Silence};

/// How a [`Program`] is run.
#[derive(Clone, Debug)]
pub struct Settings {
    pub(crate) limits: Limits,
    pub(crate) shows_stderr: bool,
}

impl Settings {
    /// The time of `limits` is allowed for each move, and its switch ends a wait early.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            shows_stderr: false,
        }
    }

    /// Whether the program shares this process's standard error. By default the end of what it
    /// writes there is kept for the report of a [`Fault`].
    #[must_use]
    pub fn showing_stderr(self, shows_stderr: bool) -> Self {
        Self {
            shows_stderr,
            ..self
        }
    }
}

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
        let process = Process::start(command, settings.shows_stderr)?;
        let dialogue = Dialogue::new(process, settings.limits.clone());

        Ok(Self(Mutex::new(dialogue)))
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
