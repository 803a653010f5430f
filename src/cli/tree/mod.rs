//! `dooz tree`: search a position or a written tree, and show the search.

mod args;
mod input;
mod report;

use std::io::{BufWriter, Write};

use anyhow::{Result, anyhow};
use serde_json::json;

use super::Exit;
use super::advice::on_limit;
use super::files::OutputFile;
use super::output::{self, UNSURE, count, json_line, note, say};
use crate::analysis::tree::{Algorithm, Subject, TreeSearch};
use crate::draw::Format;
use crate::draw::tree::Diagram;
use crate::limits::Undecided;
use crate::search::{SearchError, Trace};
pub(super) use args::Args;
use args::MAX_RECORDED;
use report::Report;

/// The most nodes that JSON lists, unless `--steps` or `--draw-depth` asks for more.
const DEFAULT_LISTED: usize = 2_000;

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let search = args.search()?;

    let out = args.out.as_deref();
    let out = out.map(|path| OutputFile::check_picture(path, args.force));
    let (out, mut subject) = (out.transpose()?, input::read(args)?);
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
