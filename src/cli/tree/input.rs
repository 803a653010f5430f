//! Finds the input of `dooz tree`, and reads it as a tree or as a position.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::args::Args;
use crate::analysis::tree::{Subject, SubjectError};
use crate::cli::advice::explained;
use crate::cli::input;
use crate::formats::tree::OPENING_BRACKETS;
use crate::formats::{self, Reader, TreeError};
use crate::game::{Cells, Position};
use crate::search::{BoardGame, Side, WrittenTree};

const MAX_BYTES: u64 = 32 << 20;

/// How many characters an error shows on each side of the fault.
const EXCERPT_REACH: usize = 36;

const NO_INPUT: &str = "give a tree or a position, \
as in dooz tree '[[3,6],[2,8]]' or dooz tree xo./.x./...";

pub(super) fn read(args: &Args) -> Result<Subject> {
    if !args.random.is_empty() {
        let side = if args.min { Side::Min } else { Side::Max };
        let tree = WrittenTree::random(&args.random, side, args.seed);
        return Ok(Subject::Tree(tree.context("cannot make a random tree")?));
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
            return Ok(Subject::Board(BoardGame::new(empty)));
        }
        (None, None) => {
            ensure!(!io::stdin().is_terminal(), NO_INPUT);
            Path::new("-")
        }
    };

    let name = input::name(path);
    let text = input::open(path).and_then(|file| Ok(formats::text(file, MAX_BYTES)?));
    parse(&text.with_context(|| format!("cannot read {name}"))?, args).context(name)
}

/// A row of empty cells, such as `../..`, is a folder's name too.
fn names_a_file(text: &str) -> bool {
    let is_board = text.starts_with('.') && Path::new(text).is_dir();
    !is_board && !text.starts_with(OPENING_BRACKETS) && input::is_file(Path::new(text))
}

fn parse(text: &str, args: &Args) -> Result<Subject> {
    ensure!(!text.trim().is_empty(), "the input is empty: {NO_INPUT}");

    let mut reader = args.board.small_reader()?;
    reader.to_move = args.to_move;
    let subject = match &args.branching[..] {
        [] => Subject::read(text, &reader),
        branching => (WrittenTree::from_leaves(text, branching))
            .map(Subject::Tree)
            .map_err(SubjectError::Tree),
    };
    let has_board = args.board.size.is_some() || args.board.k.is_some() || args.to_move.is_some();

    match subject {
        Ok(Subject::Tree(_)) | Err(SubjectError::Tree(_)) if has_board => bail!(
            "--size, -k and --to-move are for positions, and this is a written tree: \
             leave them out, and use --min to put MIN at the root"
        ),
        Ok(subject) => Ok(subject),
        Err(SubjectError::Tree(error)) => {
            let advice = Reader::default()
                .position(text)
                .map_or(String::new(), |it| {
                    format!("\nBrackets always mean a tree. For that board, write {it}")
                });
            bail!("{error}{}{advice}", excerpt(text, &error))
        }
        Err(SubjectError::Board(error)) if text.contains(char::is_numeric) => bail!(
            "this is not a position: {}\n\
             For a tree, write its brackets, or a line such as A: B C for each node, \
             or give a flat list of leaves with --branching N.",
            explained(&error.into())
        ),
        Err(SubjectError::Board(error)) => Err(error.into()),
    }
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
