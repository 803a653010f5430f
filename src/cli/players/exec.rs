//! The flags for outside programs, and an `exec:` player on a small board.

use std::time::Duration;

use anyhow::Result;
use dooz::game::{Cells, Position};
use dooz::limits::Limits;
use dooz::player::exec::{Fault, FaultKind, Program, Settings};
use dooz::player::{Player, PlayerError};

use crate::cli::args::parse_seconds;
use crate::cli::interrupt;

const EXEC_TIME: Duration = Duration::from_secs(5);
const BRAIN_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args, Clone)]
pub(crate) struct ExecArgs {
    /// How long a program or an engine may take for a move [default: 5 for exec:, else 1]
    #[arg(long, value_name = "SECONDS", display_order = 810)]
    #[arg(value_parser = parse_seconds)]
    pub(crate) move_time: Option<Duration>,

    /// In five in a row: how late a move may be before it loses on time
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "0.1",
        display_order = 811
    )]
    #[arg(value_parser = parse_seconds)]
    pub(super) grace: Duration,

    /// Show what a program writes to its standard error
    #[arg(long, display_order = 812)]
    show_stderr: bool,
}

impl ExecArgs {
    /// The time after which any player's move is too late, if there is a clock.
    pub(crate) fn longest_move(&self) -> Option<Duration> {
        self.move_time.map(|time| time + self.grace)
    }

    pub(super) fn for_exec(&self) -> Settings {
        self.settings(EXEC_TIME)
    }

    pub(super) fn for_brain(&self) -> Settings {
        self.settings(BRAIN_TIME)
    }

    /// A program is about to start, so from now on Ctrl-C must end it.
    fn settings(&self, usual_time: Duration) -> Settings {
        interrupt::watch();

        let limits = Limits::default()
            .with_time(self.move_time.unwrap_or(usual_time))
            .with_stop(interrupt::stop());
        Settings::new(limits).showing_stderr(self.show_stderr)
    }
}

pub(super) fn start(command: &str, args: &ExecArgs) -> Result<Box<dyn Player>> {
    Ok(Box::new(Named {
        command: command.to_owned(),
        program: Program::start(command, &args.for_exec())?,
    }))
}

/// A program whose faults say which player it is, and name the flag that may help.
struct Named {
    command: String,
    program: Program,
}

impl Player for Named {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        self.program.choices(position).map_err(|error| {
            let PlayerError::Failed(fault) = error else {
                return error;
            };

            let advice = match fault.downcast_ref().map(Fault::kind) {
                Some(FaultKind::TimedOut | FaultKind::NotFlushed) => {
                    "\n  If it is only slow, allow more with --move-time SECONDS."
                }
                _ => "",
            };
            PlayerError::Failed(format!("exec:{}: {fault}{advice}", self.command).into())
        })
    }
}
