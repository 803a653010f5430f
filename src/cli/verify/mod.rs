//! `dooz verify`: prove or refute that a player is unbeatable, and grade its every move.

mod args;
mod findings;
mod hunt;
mod json;
mod mistakes;
pub(super) mod odds;
mod refutation;
mod strip;

use anyhow::Result;
use dooz::limits::Limits;
use dooz::player::Coverage;
use dooz::verify::{self, Finding, Progress};

use super::output::{self, positions};
use super::{Exit, interrupt};
pub(super) use args::Args;

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let names = std::slice::from_ref(&args.player);
    let roster = args.players.roster(names);

    let variant = roster.board_for(names, args.players.board.choice())?;
    let Some(board) = variant.small() else {
        return hunt::run(args, &roster, variant.try_into()?, json);
    };

    // A searching player gets the same limit, so that one move cannot outlast the check by much.
    let time = verify::usual_time(variant, Coverage::Listed);
    let roster = roster.with_time_limit(args.players.limits.time_limit.or(Some(time)));
    let loaded = roster.load(&args.player, board)?;

    let time = verify::usual_time(variant, loaded.player.nature().coverage());
    let limits = args
        .players
        .limits
        .limits_or(Limits::default().with_time(time));

    interrupt::catch();
    let spinner = output::progress_bar(None).with_message("solving the board");
    let report = verify::check(&*loaded.player, board, args.require, &limits, |progress| {
        if !spinner.is_hidden() {
            spinner.set_message(describe(progress));
        }
    })?;
    drop(spinner);

    if json {
        output::json(&json::object(&loaded.name, board, args.require, &report))?;
    } else {
        findings::print(&loaded.name, board, args.require, &report)?;
    }

    Ok(match report.finding(args.require) {
        Finding::Proved => Exit::Done,
        Finding::Refuted => Exit::NotMet,
        _ => Exit::Undecided,
    })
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
