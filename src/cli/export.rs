//! `dooz export`: the solved game as a CSV data set.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::Exit;
use super::args::BoardArgs;
use super::files::OutputFile;
use super::output::{self, positions, say, shown};
use crate::game::{self, Board, Distinct, Outcome, Variant};
use crate::solve::Oracle;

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
    let board = game::listable(args.board.board()?.into())?;

    let Some(path) = args.out.as_deref().filter(|path| path.as_os_str() != "-") else {
        let mut output = BufWriter::new(io::stdout().lock());
        write_rows(&mut output, board, args, json)?;
        output.flush()?;
        return Ok(Exit::Done);
    };

    ensure!(
        board.cells().len() <= MAX_CELLS_IN_MEMORY || args.classes,
        "the {board} board has millions of positions: add --classes, or write `> FILE` in place of --out"
    );
    let is_ours = |start: &[u8]| start.starts_with(b"position,k,c1,");
    let file = OutputFile::check(path, args.force, is_ours)?;

    let mut bytes = Vec::new();
    let rows = write_rows(&mut bytes, board, args, false)?;
    file.write(&bytes)?;

    if json {
        let (board, out) = (Variant::from(board), path.to_string_lossy());
        output::json(&json!({ "board": board, "out": out, "positions": rows }))?;
    } else {
        say!("Wrote {} to {}", positions(rows), shown(path))?;
    }
    Ok(Exit::Done)
}

/// Writes every position of the games that X starts, the emptiest first, and gives their number.
fn write_rows(output: &mut dyn Write, board: Board, args: &Args, json: bool) -> Result<u64> {
    if !json {
        let cells: String = board.cells().iter().map(|it| format!("c{it},")).collect();
        let header = format!("position,k,{cells}to_move,result,value,optimal,sharp\n");
        output.write_all(header.as_bytes())?;
    }

    let distinct = match args.classes {
        true => Distinct::Classes,
        false => Distinct::Marks,
    };
    let (mut oracle, mut rows) = (Oracle::default(), 0);

    for position in game::all_positions(board, distinct) {
        let solved = match position.is_over() {
            true if args.ongoing => continue,
            true => None,
            false => {
                // A data set with gaps would mislead.
                let verdict = oracle.verdict(&position)?;
                let sharp = (verdict.sharp())
                    .context("the sharp moves are out of reach: export a smaller board")?;
                Some((verdict.value, verdict.optimal, sharp))
            }
        };
        let (mover, result) = (
            position.to_move().letter(),
            Outcome::word(position.outcome()),
        );
        let marks = board.cells().iter().map(|cell| position.mark_at(cell));
        let mut codes = marks.map(|mark| mark.map_or(0, |mark| [1, -1][mark as usize]));
        rows += 1;

        if json {
            let object = json!({
                "board": Variant::from(board),
                "position": position,
                "k": board.k(),
                "cells": codes.collect::<Vec<i8>>(),
                "to_move": solved.map(|_| mover),
                "result": result,
                "value": solved.map(|(value, _, _)| value),
                "optimal": solved.map(|(_, optimal, _)| optimal),
                "sharp": solved.map(|(_, _, sharp)| sharp),
            });
            writeln!(output, "{object}")?;
            continue;
        }

        write!(output, "{position},{}", board.k())?;
        codes.try_for_each(|code| write!(output, ",{code}"))?;

        match solved {
            Some((value, optimal, sharp)) => {
                writeln!(output, ",{mover},{result},{value},{optimal},{sharp}")?
            }
            None => writeln!(output, ",,{result},,,")?,
        }
    }
    Ok(rows)
}
