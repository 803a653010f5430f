//! `dooz verify`: prove or refute that a player is unbeatable, and grade its every move.

mod boards;
pub(super) mod report;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::args::{PLAYERS, PlayerArgs, parse_mark};
use super::output::{self, FAINT, STRONG, counted, harmless, positions, say};
use super::{Exit, advice, interrupt};
use crate::analysis::{AnalysisError, Audit};
use crate::arena::loader::PlayerName;
use crate::game::Mark;
use crate::limits::Undecided;
use crate::verify::{Finding, Progress, Report, Requirement};

const LEVELS: [&str; 3] = ["unbeatable", "optimal", "sharp"];

const EXAMPLES: &str = "\
Examples:
  dooz verify                           prove the net unbeatable
  dooz verify --require sharp           and that it plays the best move everywhere
  dooz verify rules                     see the shortest game that beats the paper's rules
  dooz verify 'exec:python3 bot.py'     check a program of your own
  dooz verify py:bot.py --as o          a Python function that plays only O
  dooz verify --size 4x4 -k 4 --json    a larger board, for a script
  dooz verify --size 15x15              no proof is within reach: look for a game that beats it

Exit codes:
  0  the requirement is proved      2  bad input, or a program that broke the protocol
  1  it is refuted                  3  undecided: a limit was reached, or the player varies";

#[derive(clap::Args)]
#[command(after_help = format!("{PLAYERS}\n\n{EXAMPLES}"))]
#[command(mut_arg("time_limit", |flag| flag.help(
    "Give up on the whole check after this long [default: 1200, or 15 on a board too large for a proof]"
)))]
pub(super) struct Args {
    /// The player to check
    #[arg(default_value = "net")]
    player: PlayerName,

    /// What must be proved for exit code 0
    #[arg(long, value_name = "LEVEL", default_value = "unbeatable")]
    #[arg(value_parser = PossibleValuesParser::new(LEVELS).try_map(|it| it.parse::<Requirement>()))]
    require: Requirement,

    /// Check only this side, for a bot that cannot play the other
    #[arg(long = "as", value_name = "x|o", value_parser = parse_mark)]
    side: Option<Mark>,

    #[command(flatten)]
    players: PlayerArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let loader = args.players.loader(std::slice::from_ref(&args.player));
    interrupt::catch();

    let spinner = output::progress_bar(None).with_message("looking for a game that beats it");
    let mut audit = Audit::new(args.require, args.side);
    let board = args.players.board.choice();
    let ending = audit.run(&loader, &args.player, board, |progress| {
        if !spinner.is_hidden() {
            spinner.set_message(describe(progress));
        }
    });
    drop(spinner);

    // What was found is shown even if the check was cut short.
    if json {
        output::json(&audit)?;
    } else if let Some(report) = &audit.report
        && (ending.is_ok() || report.proof.is_ok() || audit.finding() == Finding::Refuted)
    {
        print(&audit, report)?;
    }

    match (ending, audit.finding()) {
        (Err(AnalysisError::Player(error)), _) => Err(error.into()),
        (Err(error), _) => Err(error.into()),
        (_, Finding::Proved) => Ok(Exit::Done),
        (_, Finding::Refuted) => Ok(Exit::NotMet),
        _ => Ok(Exit::Undecided),
    }
}

fn print(audit: &Audit, report: &Report) -> Result<()> {
    // A model's name may give the board already.
    match audit.player.as_deref().unwrap_or_default() {
        name if name.contains(&report.board.to_string()) => say!("{STRONG}{name}{STRONG:#}")?,
        name => say!("{STRONG}{name}{STRONG:#} on {}", report.board)?,
    }
    if let Some(form) = &audit.form {
        say!("{FAINT}{}{FAINT:#}", harmless(&form.to_string()))?;
    }

    let mut text = String::new();
    report::write(&mut text, report, audit.requirement);
    say!("\n{}", text.trim_end())?;

    if let Some(advice) = advice_on(audit, report) {
        say!("\n{advice}")?;
    }
    Ok(())
}

fn advice_on(audit: &Audit, report: &Report) -> Option<String> {
    let loses_as_x = report.refutation().is_some_and(|it| it.side == Mark::X);
    let is_graded = report.complete_grades().is_some();

    Some(match (audit.finding(), audit.games) {
        (Finding::Undecided(_), Some(games)) => format!(
            "As X it lost none of the {} that the engine finished against it.\n\
             That proves nothing, and no proof is within reach on this board.\n\
             Look for longer with --time-limit SECONDS, or measure it with `dooz match`.",
            counted(games, "game")
        ),
        (Finding::Undecided(Undecided::Stopped), _) => return None,
        (Finding::Undecided(limit), _) => format!("It reached a limit{}.", advice::on_limit(limit)),
        _ if loses_as_x && report.side.is_none() && report.repeats.is_some() => {
            "If it is written to play only O, check it with --as o.".into()
        }
        _ if is_graded && report.vs_perfect == [None; 2] => {
            "The check ended before it had all the odds; --time-limit and --memory allow more."
                .into()
        }
        _ => return None,
    })
}

fn describe(progress: Progress) -> String {
    match progress {
        Progress::Proving(proof) => {
            let (number, covered) = (proof.move_number, positions(proof.positions));
            format!("following every game: move {number}, {covered}")
        }
        Progress::Grading(done) => format!("grading: {}", positions(done)),
        Progress::AskingAgain(done) => format!("asking again: {}", positions(done)),
        Progress::Weighing => "working out the odds".into(),
    }
}
