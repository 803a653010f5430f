//! The `dooz` command: parse the arguments, run one command, report an error in one place.

mod cli;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let exit = cli::Cli::parse()
        .run()
        .unwrap_or_else(|error| cli::report(&error));
    ExitCode::from(exit as u8)
}
