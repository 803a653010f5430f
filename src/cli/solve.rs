//! `dooz solve`: the exact value of a position or a board.

use std::time::Instant;

use anyhow::Result;
use dooz::game::{Mark, Position};
use dooz::solve::{Oracle, Value};
use serde_json::json;

use super::Exit;
use super::args::{BoardArgs, LimitArgs, parse_mark};
use super::board_view::{BoardView, cell_name};
use super::output::{self, STRONG, say};

const EXAMPLES: &str = "\
Examples:
  dooz solve --size 5x5 -k 4                  an empty board
  dooz solve x.../.o../..../.... -k 3         a position
  dooz solve --size 7x7 -k 5 --time-limit 5   past the limit it is undecided: exit code 3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The position, such as xo./.x./... [default: the empty board]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,

    /// The side to move, where the marks leave it open
    #[arg(long, value_name = "x|o", value_parser = parse_mark)]
    to_move: Option<Mark>,

    #[command(flatten)]
    board: BoardArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let position = match &args.position {
        Some(text) => Position::from_notation(text, args.board.k.unwrap_or(3), args.to_move)?,
        None => Position::start(args.board.board()?),
    };

    let started = Instant::now();
    let spinner = output::progress_bar(None).with_message("solving");
    let solution = Oracle::new(args.limits.limits()).solve(&position)?;
    drop(spinner);

    let _ = (json, started, json!({}), Value::Win, STRONG, cell_name);
    say!(
        "{}\n{solution:?} {:?}",
        BoardView::new(&position),
        started.elapsed()
    )?;
    Ok(Exit::Done)
}
