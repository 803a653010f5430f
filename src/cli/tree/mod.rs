//! `dooz tree`: search a position or a written tree, and show the search.

mod args;
mod report;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::json;

use super::advice::{explained, on_limit};
use super::files::OutputFile;
use super::output::{self, UNSURE, count, json_line, note, say};
use super::{Exit, input};
use crate::analysis::tree::{Algorithm, Subject, SubjectError, TreeSearch};
use crate::draw::Format;
use crate::draw::tree::Diagram;
use crate::formats::tree::OPENING_BRACKETS;
use crate::formats::{self, Reader, TreeError};
use crate::game::{Cells, Position};
use crate::limits::Undecided;
use crate::search::{BoardGame, SearchError, Side, Trace, WrittenTree};
pub(super) use args::Args;
use args::MAX_RECORDED;
use report::Report;

/// The most nodes that JSON lists, unless `--steps` or `--draw-depth` asks for more.
const DEFAULT_LISTED: usize = 2_000;

const MAX_BYTES: u64 = 32 << 20;

/// How many characters an error shows on each side of the fault.
const EXCERPT_REACH: usize = 36;

const NO_INPUT: &str = "give a tree or a position, \
as in dooz tree '[[3,6],[2,8]]' or dooz tree xo./.x./...";

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let search = args.search()?;

    let out = args.out.as_deref();
    let out = out.map(|path| OutputFile::check_picture(path, args.force));
    let (out, mut subject) = (out.transpose()?, read(args)?);
    if args.min {
        subject.put_min_at_root();
    }

    match show(&subject, search, args, out, json) {
        Ok(()) => Ok(Exit::Done),
        Err(error) => give_up(error.downcast()?, &subject, args, json),
    }
}

fn show(
    subject: &Subject,
    mut search: TreeSearch,
    args: &Args,
    out: Option<(OutputFile, Format)>,
    json: bool,
) -> Result<()> {
    let trace = record(subject, &search, args, json)?;
    let mut report = Report {
        minimax_nodes: match args.algorithm {
            Algorithm::Minimax => Ok(trace.decision.nodes),
            _ => search.count_minimax(subject),
        },
        args,
        subject,
        trace,
    };

    let mut diagram = if args.blank {
        // The question shows the pruned nodes too, and nothing in it may betray which they are.
        search.algorithm = Algorithm::Minimax;
        Diagram::question(&search.run(subject, None)?)
    } else {
        Diagram::new(&report.trace)
    };
    diagram.depth = args.draw_depth.map(usize::from);
    diagram.top = args.top.map(usize::from);
    diagram.is_whole = args.blank || !args.random.is_empty();

    if let Some((file, format)) = &out {
        let findings = report.findings().into_iter().filter(|it| it.0 != "Tree");
        let heading: Vec<_> = findings.map(|it| format!("{}: {}", it.0, it.1)).collect();

        let picture = diagram.picture(&heading, *format);
        let mend = |error| anyhow!("{error}; --draw-depth and --top set how much is drawn");
        file.write(&picture.map_err(mend)?)?;
    }

    if args.steps || args.draw_depth.is_some() {
        let (depth, limit) = (report.trace.depth(), count(MAX_RECORDED as u64));

        if depth < search.recorded_depth && report.trace.nodes.iter().any(|it| it.folded > 0) {
            note!("At most {limit} nodes are listed, so all below depth {depth} is folded.");
        }
    } else if json {
        report.trace.fit(DEFAULT_LISTED);
    }

    if json {
        return report.print_json();
    }
    report.print(&diagram)?;

    if let Some((file, _)) = &out {
        say!("Saved    {}", output::shown(file.path()))?;
    }
    Ok(())
}

/// Runs the search. Playouts are too many to keep, so they are told as they come.
fn record(subject: &Subject, search: &TreeSearch, args: &Args, json: bool) -> Result<Trace> {
    if !args.steps || args.algorithm != Algorithm::Mcts {
        let _spinner = output::progress_bar(None).with_message("searching");
        return Ok(search.run(subject, None)?);
    }

    let mut out = BufWriter::new(anstream::stdout());
    let (mut step, mut written) = (0, Ok(()));

    let mut tell = |mut text: String| {
        step += 1;
        if json {
            text = json_line(&json!({ "step": step, "event": "playout", "text": text }));
        }
        if written.is_ok() {
            written = writeln!(out, "{text}");
        }
    };

    let trace = search.run(subject, Some(&mut tell));
    written.and_then(|()| out.flush())?;
    Ok(trace?)
}

/// Says that the search is out of reach, and names the flags that bound it.
fn give_up(error: SearchError, subject: &Subject, args: &Args, json: bool) -> Result<Exit> {
    let (cause, lift) = match error {
        SearchError::TooManyNodes(limit) => (
            format!("it needs more than {}", output::counted(limit, "node")),
            "; allow more with --max-nodes N",
        ),
        SearchError::Undecided(Undecided::Stopped) => return Ok(Exit::Interrupted),
        SearchError::Undecided(reason) => (format!("it is {reason}"), on_limit(reason)),
        other => return Err(other.into()),
    };

    let bound = match (args.algorithm, args.depth) {
        (Algorithm::Mcts, _) => "Or ask for fewer --playouts.",
        (_, Some(_)) => "Or bound it with a smaller --depth, or use --algorithm mcts.",
        (_, None) => {
            "Or bound it with --depth MOVES, such as --depth 4, or use --algorithm mcts.\n\
             For a position's exact value without the tree, try dooz solve."
        }
    };
    note!("{UNSURE}The search is out of reach:{UNSURE:#} {cause}{lift}.\n{bound}");

    if json {
        let mut line = json!({ "value": null, "best": null, "nodes": null, "undecided": cause });
        if let Subject::Board(game) = subject {
            line["board"] = json!(game.start.board().to_string());
        }
        output::json(&line)?;
    }
    Ok(Exit::Undecided)
}

/// Finds the input, and reads it as a tree or as a position.
fn read(args: &Args) -> Result<Subject> {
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
