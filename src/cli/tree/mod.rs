//! `dooz tree`: search a position or a written tree, and show the search.

mod args;
mod input;
mod json;
mod report;
mod subject;

use std::io::{BufWriter, Write};

use crate::draw::Format;
use crate::draw::tree::Diagram;
use crate::limits::Undecided;
use crate::search::{Search, SearchError, Uct};
use anyhow::{Result, anyhow};

use super::Exit;
use super::advice::on_limit;
use super::files::OutputFile;
use super::output::{self, UNSURE, note, say};
use args::Algorithm;
pub(super) use args::Args;
use input::Input;
use report::{Found, MAX_RECORDED};
use subject::{Subject, TraceOf};

/// The most nodes that JSON lists, unless `--steps` or `--draw-depth` asks for more.
const DEFAULT_LISTED: usize = 2_000;

/// Plain minimax is run for comparison, but only this far.
const MAX_COMPARED: u64 = 20_000_000;

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    args.check()?;

    let out = args.out.as_deref();
    let out = out.map(|path| OutputFile::check_picture(path, args.force));
    let out = out.transpose()?;

    let shown = match input::read(args)? {
        Input::Tree(tree) => show(&tree, args, out, json),
        Input::Board(game) => show(&game, args, out, json),
    };

    match shown {
        Ok(()) => Ok(Exit::Done),
        Err(error) => give_up(error.downcast()?, args, json),
    }
}

fn show<G: Subject>(
    game: &G,
    args: &Args,
    out: Option<(OutputFile, Format)>,
    json: bool,
) -> Result<()> {
    let trace = match args.algorithm {
        Algorithm::Mcts => sample(game, args, json)?,
        algorithm => record(game, algorithm, args)?,
    };

    let mut found = Found {
        args,
        game,
        minimax_nodes: count_minimax(game, args, &trace),
        trace,
    };
    let diagram = diagram_of(&found)?;

    if let Some((file, format)) = &out {
        let picture = diagram.picture(*format);
        let mend = |error| anyhow!("{error}; --draw-depth and --top set how much is drawn");
        file.write(&picture.map_err(mend)?)?;
    }
    if args.steps || args.draw_depth.is_some() {
        report::warn_if_cut_short(&found);
    } else if json {
        found.trace.fit(DEFAULT_LISTED);
    }

    if json {
        return json::print(&found);
    }

    report::print(&found, &diagram)?;
    if let Some((file, _)) = &out {
        say!("Saved    {}", output::shown(file.path()))?;
    }
    Ok(())
}

fn record<G: Subject>(game: &G, algorithm: Algorithm, args: &Args) -> Result<TraceOf<G>> {
    let mut search = match algorithm {
        Algorithm::Minimax => Search::minimax(game),
        _ => Search::alpha_beta(game),
    };
    if let Some(depth) = args.depth {
        search = search.with_depth(depth.into(), |state| game.estimate(state));
    }

    let search = search.with_limits(args.limits.limits());
    let depth = args.draw_depth.map_or(usize::MAX, usize::from);

    let _spinner = output::progress_bar(None).with_message("searching");
    Ok(search
        .with_max_nodes(args.max_nodes)
        .record_to_depth(depth, MAX_RECORDED)?)
}

fn sample<G: Subject>(game: &G, args: &Args, json: bool) -> Result<TraceOf<G>> {
    let mut search = Uct::new(args.playouts()).with_seed(args.seed);
    if let Some(exploration) = args.exploration {
        search = search.with_exploration(exploration);
    }
    let search = search.with_limits(args.limits.limits());

    let sampling = if args.steps {
        let mut out = BufWriter::new(anstream::stdout());
        let (mut number, mut written) = (0, Ok(()));

        let sampling = search.narrate(game, |text| {
            number += 1;
            let line = if json {
                json::playout(number, &text).to_string()
            } else {
                text
            };

            if written.is_ok() {
                written = writeln!(out, "{line}");
            }
        });
        written.and_then(|()| out.flush())?;
        sampling?
    } else {
        let _spinner = output::progress_bar(None).with_message("searching");
        search.run(game)?
    };

    let mut trace = sampling.trace(MAX_RECORDED);
    if let Some(depth) = args.draw_depth {
        trace.fold(depth.into());
    }
    Ok(trace)
}

fn count_minimax<G: Subject>(
    game: &G,
    args: &Args,
    trace: &TraceOf<G>,
) -> Result<u64, SearchError> {
    if args.algorithm == Algorithm::Minimax {
        return Ok(trace.decision().nodes());
    }

    let mut search = Search::minimax(game).with_limits(args.limits.limits());
    if let Some(depth) = args.depth {
        // Minimax visits the same nodes whatever they are worth.
        search = search.with_depth(depth.into(), |_| 0.0);
    }
    Ok(search.with_max_nodes(MAX_COMPARED).run()?.nodes())
}

fn diagram_of<G: Subject>(found: &Found<'_, G>) -> Result<Diagram> {
    // The question shows the pruned nodes too, and nothing in it may betray which they are.
    let diagram = if found.args.blank {
        G::diagram(&record(found.game, Algorithm::Minimax, found.args)?).blank()
    } else if found.args.random.is_empty() {
        G::diagram(&found.trace)
    } else {
        G::diagram(&found.trace).whole()
    };

    let (title, subtitle) = report::heading(found);
    let mut diagram = diagram.with_heading(&title, &subtitle);

    if let Some(depth) = found.args.draw_depth {
        diagram = diagram.with_depth(depth.into());
    }
    if let Some(top) = found.args.top {
        diagram = diagram.with_top(top.into());
    }
    Ok(diagram)
}

/// Says that the search is out of reach, and names the flags that bound it.
fn give_up(error: SearchError, args: &Args, json: bool) -> Result<Exit> {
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
        output::json(&json::undecided(&cause))?;
    }
    Ok(Exit::Undecided)
}
