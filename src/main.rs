//! The `dooz` command. It joins the two fronts, which know nothing of each other.

mod cli;
#[cfg(feature = "serve")]
mod web;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::run(
        #[cfg(feature = "serve")]
        web::serve,
    )
}
