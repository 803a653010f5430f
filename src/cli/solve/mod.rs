//! `dooz solve`: the proved value of a position or a board.

mod check;
mod exact;
mod forced;
mod report;

use std::path::{Path, PathBuf};

use crate::game::{MAX_SIDE, Mark, State, parse_size};
use crate::gomoku::Proof;
use anyhow::{Context, Result, ensure};

use super::Exit;
use super::args::{BoardArgs, LimitArgs, parse_mark};
use super::files::OutputFile;

const EXAMPLES: &str = "\
Examples:
  dooz solve --size 5x5 -k 4                  an empty board
  dooz solve x.../.o../..../.... -k 3         a position
  dooz solve --size 8x8 -k 5 --time-limit 5   past the limit it is undecided: exit code 3
  dooz solve h8a1i8o1i9h7 --size 15x15        a forced win or loss in five in a row
  dooz solve h8a1i8o1i9h7 --size 15x15 --proof win.txt
  dooz solve --check win.txt                  exit code 1 if the proof does not hold";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The position, such as xo./.x./..., or with --size the moves [default: the empty board]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,

    /// The side to move, where the marks leave it open
    #[arg(long, value_name = "x|o", value_parser = parse_mark)]
    to_move: Option<Mark>,

    #[command(flatten)]
    board: BoardArgs,

    /// Write the proof of a win or a loss in five in a row
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// Replace that file even if it is no proof
    #[arg(long, requires = "proof")]
    force: bool,

    /// Check a proof by the rules alone
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["position", "to_move", "size", "k", "rule", "proof"])]
    check: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    if let Some(path) = &args.check {
        return check::run(path, args.limits, json);
    }

    let position = read_position(args)?;
    if let (Some(small), None) = (position.small(), &args.proof) {
        return exact::run(&small, args.limits.limits(), json);
    }

    let five = position.gomoku().with_context(|| {
        format!(
            "--proof is for five in a row, and {} is not: leave it out for the exact value",
            position.board()
        )
    })?;
    ensure!(
        args.proof.is_none() || !position.is_over(),
        "the game is over, so there is nothing to prove: leave out --proof"
    );

    let to_file = |path| OutputFile::check(path, args.force, Proof::is_start);
    let file = args.proof.as_deref().map(to_file).transpose()?;
    forced::run(&position, five, file, args.limits.limits(), json)
}

fn read_position(args: &Args) -> Result<State> {
    let Some(text) = &args.position else {
        return empty_board(args);
    };

    let is_size = text.contains('x')
        && !text.starts_with('0')
        && parse_size(text).is_ok_and(|(rows, columns)| rows.max(columns) <= MAX_SIDE);
    ensure!(
        !is_size,
        "{text} is a size, not a position: write --size {text}"
    );

    let reader = args.board.reader().with_to_move(args.to_move);
    let position = reader.any_position(text, args.board.rule.unwrap_or_default());

    ensure!(
        position.is_ok() || !Path::new(text).is_file(),
        "{text} is a file: if it is a proof, write --check {text}"
    );
    position.context("cannot read the position")
}

fn empty_board(args: &Args) -> Result<State> {
    let board = args.board.variant()?;
    let marks = vec![None; board.cells().len()];

    Ok(State::from_marks(board, &marks, args.to_move)?)
}
