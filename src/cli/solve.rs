//! `dooz solve`: the exact value of a position or a board.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use dooz::game::{Mark, Outcome, Position};
use dooz::solve::{Oracle, Solution, Value};
use serde_json::json;

use super::Exit;
use super::args::{BoardArgs, LimitArgs, parse_mark};
use super::board_view::{BoardView, cell_name};
use super::output::{self, STRONG, say};

const EXAMPLES: &str = "\
Examples:
  dooz solve --size 5x5 -k 4                  an empty board
  dooz solve x.../.o../..../.... -k 3         a position
  dooz solve --size 8x8 -k 5 --time-limit 5   past the limit it is undecided: exit code 3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("size", |arg| arg.help("The board's size, up to 8x8 [default: 3x3]")))]
#[command(mut_arg("rule", |arg| arg.hide(true)))]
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
    let position = read_position(args)?;
    let mut oracle = Oracle::new(args.limits.limits());

    let spinner = output::progress_bar(None).with_message(format!("solving {}", position.board()));
    let started = Instant::now();
    let answer = oracle.solve(&position);
    let time = started.elapsed();
    drop(spinner);

    if json {
        let solution = answer.ok().filter(|_| !position.is_over());
        output::json(&json!({
            "position": position.to_string(),
            "value": solution.map(|solution| solution.value().to_string()),
            "move": solution.and_then(|solution| solution.best_move()).map(|cell| cell.number()),
            "nodes": oracle.nodes(),
            "seconds": time.as_secs_f64(),
        }))?;
    }

    let nodes = output::count(oracle.nodes());
    let solution = answer.with_context(|| format!("{}, after {nodes} nodes", position.board()))?;

    if !json {
        let best = solution.best_move().into_iter().collect();
        say!("{}\n", BoardView::new(&position).suggest(best))?;
        say!("{}: {}", position.board(), describe(&position, &solution))?;
        say!("Searched {nodes} nodes in {}.", output::duration(time))?;
    }
    Ok(Exit::Done)
}

fn read_position(args: &Args) -> Result<Position> {
    let Some(text) = &args.position else {
        let none = dooz::game::Cells::NONE;
        return Ok(Position::from_marks(
            args.board.board()?,
            none,
            none,
            args.to_move,
        )?);
    };

    let is_size = matches!(text.as_bytes(), [b'1'..=b'9', b'x', b'1'..=b'9']);
    ensure!(
        !is_size,
        "{text} is a size, not a position: write --size {text}"
    );

    (args.board.small_reader()?)
        .with_to_move(args.to_move)
        .position(text)
        .context("cannot read the position")
}

fn describe(position: &Position, solution: &Solution) -> String {
    let mover = position.to_move();
    let Some(cell) = solution.best_move() else {
        return match position.outcome() {
            Some(Outcome::Win(winner)) => format!("the game is over, and {winner} has won."),
            _ => "the game is over, and drawn.".into(),
        };
    };

    let (value, name) = (solution.value(), cell_name(position, cell));
    let advice = match value {
        Value::Win => format!("{name} wins"),
        Value::Draw => format!("{name} holds it"),
        Value::Loss => format!("{name} is no worse than any other move"),
    };
    format!("a {STRONG}{value}{STRONG:#} for {mover}, who is to move; {advice}.")
}
