//! `dooz verify`: prove or refute that a player is unbeatable, and grade its every move.

mod args;
pub(super) mod findings;
mod hunt;
mod mistakes;
pub(super) mod odds;
mod refutation;
mod strip;

use crate::arena::audit::{Audit, AuditError};
use crate::arena::loader::Loader;
use crate::game::Variant;
use crate::verify::{Finding, Progress, Requirement};
use anyhow::Result;

use super::output::{self, STRONG, positions, say};
use super::{Exit, interrupt};
pub(super) use args::Args;

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let names = std::slice::from_ref(&args.player);
    let loader = args.players.loader(names);

    let board = match loader.board_for(names, args.players.board.choice()) {
        Ok(board) => board,
        Err(error) if json => {
            output::json(&Audit::refusal_to_json(args.require, &error))?;
            return Err(error.into());
        }
        Err(error) => return Err(error.into()),
    };

    // What was found is shown even if the check was cut short.
    let mut audit = Audit::new(board, args.require, args.side);
    let ending = check(&mut audit, &loader, args, board);

    if json {
        output::json(&audit.to_json())?;
    } else if ending.is_ok() || is_worth_showing(&audit) {
        print(&audit, board, args.require)?;
    }
    ending?;

    Ok(match audit.finding() {
        Finding::Proved => Exit::Done,
        Finding::Refuted => Exit::NotMet,
        _ => Exit::Undecided,
    })
}

fn check(audit: &mut Audit, loader: &Loader, args: &Args, board: Variant) -> Result<()> {
    interrupt::catch();

    let spinner = output::progress_bar(None).with_message(match board.small() {
        Some(_) => "solving the board",
        None => "looking for a game that beats it",
    });
    let ending = audit.run(loader, &args.player, |progress| {
        if !spinner.is_hidden() {
            spinner.set_message(describe(progress));
        }
    });

    ending.map_err(|error| match error {
        AuditError::Player(error) => error.into(),
        error => error.into(),
    })
}

fn is_worth_showing(audit: &Audit) -> bool {
    audit.report().is_some_and(|it| it.proof().is_some()) || audit.finding() == Finding::Refuted
}

fn print(audit: &Audit, board: Variant, requirement: Requirement) -> Result<()> {
    let name = audit.player().unwrap_or_default();

    // A model's name may give the board already.
    if board.small().is_some() && name.contains(&board.to_string()) {
        say!("{STRONG}{name}{STRONG:#}\n")?;
    } else {
        say!("{STRONG}{name}{STRONG:#} on {board}\n")?;
    }

    if let Some((report, board)) = audit.report().zip(board.small()) {
        let mut text = String::new();
        findings::write(&mut text, board, requirement, report)?;
        say!("{}", text.trim_end())?;
    }
    if let Some(hunt) = audit.hunt() {
        hunt::print(hunt)?;
    }
    Ok(())
}

fn describe(progress: Progress) -> String {
    match progress {
        Progress::Proving(proof) => format!(
            "following every game: move {}, {}",
            proof.move_number,
            positions(proof.positions)
        ),
        Progress::Grading(done) => format!("grading: {}", positions(done)),
        Progress::AskingAgain(done) => format!("asking again: {}", positions(done)),
        _ => "working out the odds".into(),
    }
}
