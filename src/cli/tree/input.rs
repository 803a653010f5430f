//! Finds the input of `dooz tree`, and reads it as a tree or as a position.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use crate::game::{Cells, Position};
use crate::search::{BoardGame, Side, TreeError, WrittenTree};
use anyhow::{Context, Result, anyhow, ensure};

use super::Args;

const MAX_BYTES: u64 = 32 << 20;

/// How many characters an error shows on each side of the fault.
const EXCERPT_REACH: usize = 36;

const NO_INPUT: &str = "give a tree or a position, \
as in dooz tree '[[3,6],[2,8]]' or dooz tree xo./.x./...";

pub(super) enum Input {
    Tree(WrittenTree),
    Board(BoardGame),
}

pub(super) fn read(args: &Args) -> Result<Input> {
    if !args.random.is_empty() {
        let side = if args.min { Side::Min } else { Side::Max };
        let tree = WrittenTree::random(&widened(&args.random), side, args.seed);
        return Ok(Input::Tree(tree.context("cannot make a random tree")?));
    }

    let path = match (&args.file, &args.input) {
        (Some(path), _) => path.as_path(),
        (None, Some(text)) if names_a_file(text) => Path::new(text),
        (None, Some(text)) => {
            let is_flag = text.strip_prefix("--").is_some_and(|name| {
                name.starts_with(|first: char| first.is_alphabetic() && !"xoXO".contains(first))
            });
            ensure!(!is_flag, "there is no flag {text}: see dooz tree --help");
            return parse(text, args);
        }
        (None, None) if args.board.size.is_some() => {
            let board = args.board.board()?;
            let empty = Position::from_marks(board, Cells::NONE, Cells::NONE, args.to_move)?;
            return Ok(game_from(empty, args));
        }
        (None, None) => {
            ensure!(!io::stdin().is_terminal(), NO_INPUT);
            Path::new("-")
        }
    };

    if path == Path::new("-") {
        let text =
            crate::formats::text(io::stdin(), MAX_BYTES).context("cannot read standard input")?;
        return parse(&text, args);
    }

    let text = File::open(path)
        .map_err(Into::into)
        .and_then(|file| crate::formats::text(file, MAX_BYTES));
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    parse(&text, args).with_context(|| path.display().to_string())
}

/// Whether an argument is `-`, a file that exists, or by its ending a file that is missing.
fn names_a_file(text: &str) -> bool {
    let path = Path::new(text);
    let has_ending = |ending: &str| text.ends_with(ending);

    // A row of empty cells, such as `../..`, is a folder's name too.
    let exists = path.exists() && !(path.is_dir() && text.starts_with('.'));

    text == "-"
        || !text.starts_with(WrittenTree::OPENING_BRACKETS) && exists
        || [".txt", ".json", ".tree", ".csv"]
            .into_iter()
            .any(has_ending)
}

fn parse(text: &str, args: &Args) -> Result<Input> {
    ensure!(!text.trim().is_empty(), "the input is empty: {NO_INPUT}");

    let is_position = || parse_position(text, args).is_ok();
    if args.branching.is_empty() && !WrittenTree::is_meant(text, is_position) {
        return Ok(game_from(parse_position(text, args)?, args));
    }

    ensure!(
        args.board.size.is_none() && args.board.k.is_none() && args.to_move.is_none(),
        "--size, -k and --to-move are for positions, and this is a written tree: \
         leave them out, and use --min to put MIN at the root"
    );

    let branching = widened(&args.branching);
    let tree = if branching.is_empty() {
        text.parse()
    } else {
        WrittenTree::from_leaves(text, &branching)
    };

    let mut tree = tree.map_err(|error| {
        let advice = crate::formats::position(text).map_or(String::new(), |position| {
            format!("\nBrackets always mean a tree. For that board, write {position}")
        });
        anyhow!("{error}{}{advice}", excerpt(text, &error))
    })?;

    if args.min {
        tree = tree.with_root(Side::Min);
    }
    Ok(Input::Tree(tree))
}

fn widened(counts: &[u32]) -> Vec<usize> {
    counts.iter().map(|&count| count as usize).collect()
}

fn parse_position(text: &str, args: &Args) -> Result<Position> {
    let reader = (args.board.small_reader()?).with_to_move(args.to_move);

    reader.position(text).map_err(|error| {
        if text.contains(char::is_numeric) {
            anyhow!(
                "this is not a position: {error}\n\
                 For a tree, write its brackets, or a line such as A: B C for each node, \
                 or give a flat list of leaves with --branching N."
            )
        } else {
            error.into()
        }
    })
}

fn game_from(position: Position, args: &Args) -> Input {
    let mover = position.to_move();
    let max = if args.min { mover.other() } else { mover };

    Input::Board(BoardGame::new(position).with_max(max))
}

/// The text around a fault, with a caret under it, on two new lines.
fn excerpt(text: &str, error: &TreeError) -> String {
    let Some((line, column)) = error.line_and_column() else {
        return String::new();
    };

    let line = text.trim_start_matches('\u{feff}').lines().nth(line - 1);
    let skipped = column.saturating_sub(EXCERPT_REACH + 1);
    let mut rest = line.unwrap_or_default().chars().skip(skipped);

    let shown: String = rest.by_ref().take(2 * EXCERPT_REACH).collect();
    let shown = shown.replace(char::is_whitespace, " ");

    let before = if skipped > 0 { "…" } else { " " };
    let after = if rest.next().is_some() { "…" } else { "" };
    format!("\n {before}{shown}{after}\n  {:>1$}", "^", column - skipped)
}
