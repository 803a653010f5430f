//! The flags of `verify`.

use crate::arena::loader::PlayerName;
use crate::game::Mark;
use crate::verify::Requirement;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::args::parse_mark;
use crate::cli::players::{self, PlayerArgs};

const EXAMPLES: &str = "\
Examples:
  dooz verify                           prove the net unbeatable
  dooz verify --require sharp           and that it plays the best move everywhere
  dooz verify rules                     see the shortest game that beats the paper's rules
  dooz verify 'exec:python3 bot.py'     check a program of your own
  dooz verify py:bot.py --as o          a Python function, best_move(board), that plays only O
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
pub(crate) struct Args {
    /// The player to check
    #[arg(default_value = "net")]
    pub(super) player: PlayerName,

    /// What must be proved for exit code 0
    #[arg(long, value_name = "LEVEL", default_value = "unbeatable")]
    #[arg(value_parser = requirement_parser())]
    pub(super) require: Requirement,

    /// Check only this side, for a bot that cannot play the other
    #[arg(long = "as", value_name = "x|o", value_parser = parse_mark)]
    pub(super) side: Option<Mark>,

    #[command(flatten)]
    pub(super) players: PlayerArgs,
}

fn requirement_parser() -> impl TypedValueParser<Value = Requirement> {
    PossibleValuesParser::new(["unbeatable", "optimal", "sharp"]).try_map(|name| name.parse())
}
