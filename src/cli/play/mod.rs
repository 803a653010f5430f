//! `dooz play`: a game in the terminal.
//!
//! A [`Session`] reads requests and turns them into events, which are shown as text or as JSON.

mod event;
mod game;
mod input;
mod json;
mod opponent;
mod scorer;
mod session;
mod text;
mod why;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::{Result, ensure};
use dooz::game::Mark;
use dooz::roster::PlayerName;

use super::args::{parse_mark, parse_seconds};
use super::players::{self, PlayerArgs};
use super::{Exit, interrupt};
use opponent::Opponent;
use session::Session;

const EXAMPLES: &str = "\
Examples:
  dooz play                                      you are X, against the net
  dooz play rules --as o                         the paper's rules start
  dooz play --size 15x15                         five in a row, against the engine
  dooz play engine:beginner                      the same at its lowest level
  dooz play dooz-out/3x3-k3-paths.dooz --learn   a path memory learns from your games
  printf '1\\n9\\nwhy\\n' | dooz play --seed 1      moves from a pipe";

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{}\n\n{EXAMPLES}", input::HELP, players::HELP))]
pub(super) struct Args {
    /// Your opponent [default: net, or engine with a side over 8]
    player: Option<PlayerName>,

    /// Your side; X starts
    #[arg(long = "as", value_name = "x|o", default_value = "x", value_parser = parse_mark)]
    side: Mark,

    /// Let a saved path memory learn from each finished game, and save it
    #[arg(long)]
    learn: bool,

    /// Breaks your opponent's ties [default: another seed each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How long minimax or the engine may search for `hint`, `why` and the first mistake
    #[arg(long, value_name = "SECONDS", default_value = "0.5", value_parser = parse_seconds)]
    advice_time: Duration,

    #[command(flatten)]
    players: PlayerArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    // Each finished game is saved at once, so Ctrl-C has nothing to wait for.
    interrupt::watch();

    let seed = args.seed.unwrap_or_else(fresh_seed);
    let name = match &args.player {
        Some(name) => name.clone(),
        None if args.players.board.variant()?.small().is_some() => PlayerName::Net,
        None => PlayerName::Engine(Default::default()),
    };
    ensure!(
        args.players.lookahead.is_none() || !name.plays_only_five(),
        "--lookahead is for the nets of boards up to 8x8: `engine` has a search of its own"
    );
    let opponent = Opponent::load(&name, &args.players, args.learn, seed)?;
    let advice_limits = args.players.limits.limits().with_time(args.advice_time);

    Session::new(opponent, advice_limits, args.side, json).run()?;
    Ok(Exit::Done)
}

/// A seed from the system's randomness, short enough to type in again.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}
