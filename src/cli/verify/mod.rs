//! `dooz verify`: prove or refute that a player is unbeatable, and grade its every move.

mod findings;
mod hunt;
mod json;
mod mistakes;
pub(super) mod odds;
mod refutation;
mod strip;

use std::io::{self, ErrorKind};
use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dooz::game::Board;
use dooz::limits::Limits;
use dooz::player::Coverage;
use dooz::verify::{self, Finding, Progress, Requirement};

use super::output;
use super::players::{self, PlayerArgs, PlayerSpec};
use super::{Exit, interrupt};

/// Up to this many cells a proof can be within reach, and gets the time that it may need.
const MAX_PROVABLE_CELLS: usize = 36;

/// The same for a player that must be asked one move at a time, and with no symmetry.
const MAX_PROVABLE_CELLS_BY_ASKING: usize = 20;

const TIME_FOR_A_PROOF: Duration = Duration::from_secs(20 * 60);
const TIME_FOR_A_REFUTATION: Duration = Duration::from_secs(15);

const EXAMPLES: &str = "\
Examples:
  dooz verify                           prove the net unbeatable
  dooz verify --require sharp           and that it plays the best move everywhere
  dooz verify rules                     see the shortest game that beats the paper's rules
  dooz verify 'exec:python3 bot.py'     check a program of your own
  dooz verify --size 4x4 -k 4 --json    a larger board, for a script
  dooz verify --size 15x15              no proof is within reach: look for a game that beats it

Exit codes:
  0  the requirement is proved      2  bad input, or a program that broke the protocol
  1  it is refuted                  3  undecided: a limit was reached, or the player varies";

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", players::HELP))]
#[command(mut_arg("time_limit", |flag| flag.help(
    "Give up on the whole check after this long [default: 1200, or 15 on a board too large for a proof]"
)))]
pub(super) struct Args {
    /// The player to check
    #[arg(default_value = "net")]
    player: PlayerSpec,

    /// What must be proved for exit code 0
    #[arg(long, value_name = "LEVEL", default_value = "unbeatable")]
    #[arg(value_parser = requirement_parser())]
    require: Requirement,

    #[command(flatten)]
    players: PlayerArgs,
}

fn requirement_parser() -> impl TypedValueParser<Value = Requirement> {
    PossibleValuesParser::new(["unbeatable", "optimal", "sharp"]).map(|name| match name.as_str() {
        "optimal" => Requirement::Optimal,
        "sharp" => Requirement::Sharp,
        _ => Requirement::Unbeatable,
    })
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let variant = args.players.board_for(std::slice::from_ref(&args.player))?;
    let Some(board) = variant.small() else {
        return hunt::run(args, variant.try_into()?, json);
    };

    // A searching player gets the same limit, so that one move cannot outlast the check by much.
    let mut players = args.players.clone();
    let time = default_time(board, Coverage::Listed);
    players.limits.time_limit.get_or_insert(time);
    let loaded = players.load(&args.player, board)?;

    let time = default_time(board, loaded.player.nature().coverage());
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

    let printed = if json {
        output::json(&json::object(&loaded.name, board, args.require, &report))
    } else {
        findings::print(&loaded.name, board, args.require, &report)
    };

    unless_pipe_closed(printed)?;

    Ok(match report.finding(args.require) {
        Finding::Proved => Exit::Done,
        Finding::Refuted => Exit::NotMet,
        _ => Exit::Undecided,
    })
}

/// A reader such as `head` must not turn a refutation into exit code 0.
fn unless_pipe_closed(printed: io::Result<()>) -> io::Result<()> {
    match printed {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        printed => printed,
    }
}

fn default_time(board: Board, coverage: Coverage) -> Duration {
    let most_cells = match coverage {
        Coverage::Listed => MAX_PROVABLE_CELLS,
        _ => MAX_PROVABLE_CELLS_BY_ASKING,
    };

    if board.cells().len() <= most_cells {
        TIME_FOR_A_PROOF
    } else {
        TIME_FOR_A_REFUTATION
    }
}

/// A count of positions in words: `4,520 positions`.
fn positions(number: u64) -> String {
    output::counted(number, "position")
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
