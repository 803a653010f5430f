//! Exit codes, and the one place where errors are printed.

use std::ffi::OsString;
use std::io;

use super::advice;
use super::output::{BAD, harmless, note};
use crate::limits::Undecided;
use crate::player::PlayerError;

/// The exit codes that scripts rely on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exit {
    Done = 0,
    /// A requirement does not hold, or a goal was not met.
    NotMet = 1,
    BadInput = 2,
    Undecided = 3,
    Interrupted = 130,
}

impl From<Undecided> for Exit {
    fn from(reason: Undecided) -> Self {
        match reason {
            Undecided::Stopped => Self::Interrupted,
            Undecided::Time | Undecided::Memory => Self::Undecided,
        }
    }
}

/// Prints the help, or what is wrong with the arguments.
pub(crate) fn usage(usage: &clap::Error, arguments: &[OsString]) -> Exit {
    // The parser repeats an argument as it came, and its own colours cannot be told from a user's.
    let has_control = |text: &OsString| text.to_string_lossy().contains(char::is_control);
    if arguments.iter().any(has_control) {
        note!("{}", harmless(usage.render().to_string().trim_end()));
    } else {
        let _ = usage.print();
    }

    if usage.use_stderr() {
        Exit::BadInput
    } else {
        Exit::Done
    }
}

/// Prints an error with its causes, and gives the exit code that it calls for.
pub(crate) fn report(error: &anyhow::Error) -> Exit {
    // A command that only streams its answer ends when a reader such as `head` has seen enough.
    let pipe_closed = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    if error.downcast_ref().is_some_and(pipe_closed) {
        return Exit::Done;
    }

    let reason = error.chain().find_map(|cause| match cause.downcast_ref() {
        Some(PlayerError::Undecided(reason)) => Some(*reason),
        _ => cause.downcast_ref().copied(),
    });

    let message = harmless(&advice::explained(error));
    note!("{BAD}error:{BAD:#} {message}");
    reason.map_or(Exit::BadInput, Exit::from)
}
