//! Starts an `exec:` player.

use std::time::Duration;

use anyhow::Result;
use dooz::game::{Cells, Position};
use dooz::limits::Limits;
use dooz::player::exec::{Fault, FaultKind, Program, Settings};
use dooz::player::{Player, PlayerError};

use crate::cli::args::parse_seconds;
use crate::cli::interrupt;

#[derive(clap::Args, Clone)]
pub(super) struct ExecArgs {
    /// How long an exec: player may take for a move
    #[arg(long, value_name = "SECONDS", default_value = "5", display_order = 810)]
    #[arg(value_parser = parse_seconds)]
    move_time: Duration,

    /// Show what an exec: player writes to its standard error
    #[arg(long, display_order = 811)]
    show_stderr: bool,
}

pub(super) fn start(command: &str, args: &ExecArgs) -> Result<Box<dyn Player>> {
    interrupt::watch();

    let limits = Limits::default()
        .with_time(args.move_time)
        .with_stop(interrupt::stop());
    let settings = Settings::new(limits).showing_stderr(args.show_stderr);

    Ok(Box::new(Named {
        command: command.to_owned(),
        program: Program::start(command, &settings)?,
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
