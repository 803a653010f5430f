//! The `dooz` command. It joins the two fronts, which know nothing of each other.

mod cli;
#[cfg(feature = "serve")]
mod web;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();

    ExitCode::from(cli::run(
        &arguments,
        #[cfg(feature = "serve")]
        web::serve,
    ))
}
