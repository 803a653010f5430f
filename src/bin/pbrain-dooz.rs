//! `pbrain-dooz`: the engine, under the kind of name that gomoku managers look for.
//!
//! Managers pass no arguments, so it takes none. It plays with the built-in model for the rule.

use std::io;
use std::process::ExitCode;

use dooz::formats::store::net_for;
use dooz::gomoku::Brain;

fn main() -> ExitCode {
    if std::env::args_os().len() > 1 {
        eprintln!(
            "pbrain-dooz answers the Gomocup protocol on standard input, and takes no arguments.\n\
             For a model of your own, use `dooz brain MODEL`."
        );
        return ExitCode::from(2);
    }

    let mut brain = Brain::new(|board| Ok(net_for(board)));

    // A manager that has closed the pipes is not there to be told.
    match brain.serve(io::stdin(), io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::from(2),
    }
}
