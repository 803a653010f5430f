//! `dooz export`: the solved game as a CSV data set.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use crate::game::{
    self, Board, Cells, Distinct, MAX_LISTED_CELLS, Mark, Outcome, Position, Variant,
};
use crate::solve::{Oracle, Verdict};
use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::Exit;
use super::args::BoardArgs;
use super::files::OutputFile;
use super::output::{self, say};

/// A file is written whole, from memory, so a data set of millions of rows must be piped.
const MAX_CELLS_IN_MEMORY: usize = 14;

const EXAMPLES: &str = "\
Examples:
  dooz export --out solved.csv                  all 5,478 positions of 3x3
  dooz export --classes --ongoing               the 627 with a move to make, up to symmetry
  dooz export --size 4x4 -k 4 --classes > 4x4.csv

Columns:
  position   the rows from the top, such as xo./.x./...
  k          how many marks in a row win
  c1, c2...  each cell in reading order: 1 for X, -1 for O, 0 for empty
  to_move    x or o
  result     ongoing, x, o or draw; in a finished game, to_move and the rest are empty
  value      win, draw or loss, for the side to move
  optimal    the cells that keep the value, with spaces between
  sharp      those that win soonest, lose latest, or set the best traps";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("rule", |arg| arg.hide(true)))]
#[command(mut_arg("size", |arg| arg.help("The board's size, up to 16 cells [default: 3x3]")))]
pub(super) struct Args {
    /// The CSV file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Keep one position of each symmetry class
    #[arg(long, visible_alias = "unique")]
    classes: bool,

    /// Leave out finished games
    #[arg(long)]
    ongoing: bool,

    #[command(flatten)]
    board: BoardArgs,

    /// Replace the file even if dooz did not write it
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let board = args.board.board()?;
    let cells = board.cells().len();
    ensure!(
        cells <= MAX_LISTED_CELLS,
        "the {board} board has too many positions: export takes up to {MAX_LISTED_CELLS} cells, as in 4x4"
    );

    let Some(path) = args.out.as_deref().filter(|path| path.as_os_str() != "-") else {
        let mut output = BufWriter::new(io::stdout().lock());
        write_rows(&mut output, board, args, json)?;
        output.flush()?;
        return Ok(Exit::Done);
    };

    ensure!(
        cells <= MAX_CELLS_IN_MEMORY || args.classes,
        "the {board} board has millions of positions: add --classes, or write `> FILE` in place of --out"
    );
    let file = OutputFile::check(path, args.force, |start| {
        start.starts_with(b"position,k,c1,")
    })?;

    let mut bytes = Vec::new();
    let rows = write_rows(&mut bytes, board, args, false)?;
    file.write(&bytes)?;

    let name = path.to_string_lossy();
    if json {
        output::json(&json!({ "board": Variant::from(board), "out": name, "positions": rows }))?;
    } else {
        say!(
            "Wrote {} to {}",
            output::positions(rows),
            output::harmless(&name)
        )?;
    }
    Ok(Exit::Done)
}

/// Writes every position of the games that X starts, the emptiest first, and gives their number.
fn write_rows(output: &mut impl Write, board: Board, args: &Args, json: bool) -> Result<u64> {
    let mut oracle = Oracle::default();
    let mut rows = 0;

    if !json {
        let cells: Vec<String> = board
            .cells()
            .iter()
            .map(|cell| format!("c{cell}"))
            .collect();
        writeln!(
            output,
            "position,k,{},to_move,result,value,optimal,sharp",
            cells.join(",")
        )?;
    }

    let distinct = if args.classes {
        Distinct::Classes
    } else {
        Distinct::Marks
    };

    for position in game::all_positions(board, distinct) {
        let verdict = match position.is_over() {
            true if args.ongoing => continue,
            true => None,
            false => Some(oracle.verdict(&position)?),
        };

        if json {
            write_json(output, &position, verdict)?;
        } else {
            write_csv(output, &position, verdict)?;
        }
        rows += 1;
    }
    Ok(rows)
}

fn cell_codes(position: &Position) -> impl Iterator<Item = i8> {
    position
        .board()
        .cells()
        .iter()
        .map(|cell| match position.mark_at(cell) {
            Some(Mark::X) => 1,
            Some(Mark::O) => -1,
            None => 0,
        })
}

fn write_csv(output: &mut impl Write, position: &Position, verdict: Option<Verdict>) -> Result<()> {
    write!(output, "{position},{}", position.board().k())?;
    for code in cell_codes(position) {
        write!(output, ",{code}")?;
    }

    let result = Outcome::word(position.outcome());
    match verdict {
        None => writeln!(output, ",,{result},,,")?,
        Some(verdict) => {
            let (mover, value) = (position.to_move().letter(), verdict.value());
            let (optimal, sharp) = (verdict.optimal(), sharp_moves(&verdict)?);
            writeln!(output, ",{mover},{result},{value},{optimal},{sharp}")?;
        }
    }
    Ok(())
}

fn write_json(
    output: &mut impl Write,
    position: &Position,
    verdict: Option<Verdict>,
) -> Result<()> {
    let object = json!({
        "board": Variant::from(position.board()),
        "position": position.to_string(),
        "k": position.board().k(),
        "cells": cell_codes(position).collect::<Vec<_>>(),
        "to_move": verdict.map(|_| position.to_move().letter()),
        "result": Outcome::word(position.outcome()),
        "value": verdict.map(|verdict| verdict.value().to_string()),
        "optimal": verdict.map(|verdict| verdict.optimal().numbers()),
        "sharp": verdict.as_ref().map(sharp_moves).transpose()?.map(Cells::numbers),
    });
    Ok(writeln!(output, "{object}")?)
}

/// A data set with gaps would mislead, so a position without its sharp moves ends the export.
fn sharp_moves(verdict: &Verdict) -> Result<Cells> {
    verdict
        .sharp()
        .context("the sharp moves are out of reach: export a smaller board")
}
