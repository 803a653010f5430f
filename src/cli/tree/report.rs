//! What `dooz tree` tells a person.

use std::io::{BufWriter, Write};

use crate::draw::tree::{Diagram, Tone};
use crate::search::{Event, Score, SearchError, Side};
use crate::solve::Value;
use anstyle::Style;
use anyhow::Result;

use super::args::{Algorithm, Args};
use super::subject::{Subject, TraceOf};
use crate::cli::output::{BAD, FAINT, GOOD, STRONG, count, counted, harmless, note};

/// The drawing's width, unless COLUMNS gives another.
const DEFAULT_WIDTH: usize = 80;
const MAX_LISTED_LEAVES: usize = 20;

/// A random tree is written out if that takes no more characters than this.
const MAX_WRITTEN: usize = 2000;

/// Steps are indented by their depth, but no further than this.
const MAX_INDENT: usize = 12;

/// The most nodes that are recorded for a drawing or for `--steps`.
pub(super) const MAX_RECORDED: usize = 100_000;

/// A finished search.
pub(super) struct Found<'a, G: Subject> {
    pub(super) args: &'a Args,
    pub(super) game: &'a G,
    pub(super) trace: TraceOf<G>,
    /// What plain minimax visits at the same depth, if that could be counted.
    pub(super) minimax_nodes: Result<u64, SearchError>,
}

pub(super) fn print<G: Subject>(found: &Found<'_, G>, diagram: &Diagram) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout());

    if found.args.steps {
        print_steps(found, &mut out)?;
    }

    let columns = std::env::var("COLUMNS")
        .ok()
        .and_then(|text| text.parse().ok());
    let width = columns.unwrap_or(DEFAULT_WIDTH).clamp(20, 1000);
    writeln!(out, "{}\n", diagram.text(width, paint))?;

    if let Some(origin) = found.origin() {
        writeln!(out, "Random   {origin}")?;
    }
    if let Some(brackets) = found.random_tree().filter(|it| it.len() <= MAX_WRITTEN) {
        writeln!(out, "Tree     {brackets}")?;
    }

    if found.args.blank {
        writeln!(out, "Task     {}", found.task())?;
        writeln!(out, "Search   {}", found.method())?;
    } else {
        print_answer(found, &mut out)?;
    }

    if let Some(sides) = found.sides() {
        writeln!(out, "Scores   {sides}")?;
    }
    Ok(out.flush()?)
}

fn print_answer<G: Subject>(found: &Found<'_, G>, out: &mut impl Write) -> Result<()> {
    writeln!(out, "Value    {STRONG}{}{STRONG:#}", found.value())?;
    writeln!(out, "Best     {}", harmless(&found.best()))?;
    writeln!(out, "Search   {}", found.method())?;
    writeln!(out, "Visited  {}", found.work())?;

    if found.game.is_written_out() && found.args.algorithm == Algorithm::AlphaBeta {
        writeln!(out, "Pruned   {}", found.pruned())?;
    }
    Ok(())
}

/// The title and the subtitle of the picture.
pub(super) fn heading<G: Subject>(found: &Found<'_, G>) -> (String, String) {
    let mut lines = vec![format!("Search: {}.", found.method())];

    let title = if found.args.blank {
        found.task().into()
    } else {
        lines.push(format!("Visited {}.", found.work()));
        format!("Value: {}. Best move: {}.", found.value(), found.best())
    };

    lines.extend(found.sides().map(|sides| format!("{sides}.")));
    lines.extend(
        found
            .origin()
            .map(|origin| format!("Random tree: {origin}.")),
    );
    (title, lines.join("\n"))
}

/// Says so if the record ends above the depth that the user expects to see.
pub(super) fn warn_if_cut_short<G: Subject>(found: &Found<'_, G>) {
    let depth = found.trace.depth();
    let wanted = found.args.draw_depth.map_or(usize::MAX, usize::from);

    if depth < wanted && found.trace.nodes().iter().any(|node| node.folded() > 0) {
        let limit = count(MAX_RECORDED as u64);
        note!("At most {limit} nodes are listed, so all below depth {depth} is folded.");
    }
}

fn print_steps<G: Subject>(found: &Found<'_, G>, out: &mut impl Write) -> Result<()> {
    let steps = found.trace.steps();
    let digits = steps.len().to_string().len();

    for (step, number) in steps.iter().zip(1..) {
        let depth = found.trace.nodes()[step.node()].depth();
        let indent = "  ".repeat(depth.min(MAX_INDENT));

        let is_cut = matches!(step.event(), Event::Cut(_));
        let tone = if is_cut { Tone::Cut } else { Tone::Plain };
        let text = paint(tone, &found.trace.narrate(step));

        writeln!(out, "{FAINT}{number:>digits$}{FAINT:#}  {indent}{text}")?;
    }
    Ok(writeln!(out)?)
}

fn paint(tone: Tone, text: &str) -> String {
    let style = match tone {
        Tone::Strong => STRONG,
        Tone::Faint => FAINT,
        Tone::Chosen => GOOD,
        Tone::Cut => BAD,
        _ => Style::new(),
    };
    format!("{style}{}{style:#}", harmless(text))
}

impl<G: Subject> Found<'_, G> {
    pub(super) fn verdict(&self) -> Option<Value> {
        let is_sampled = self.args.algorithm == Algorithm::Mcts;
        self.game.verdict(self.trace.decision(), is_sampled)
    }

    /// The brackets of a tree that was made at random.
    pub(super) fn random_tree(&self) -> Option<String> {
        self.origin().and_then(|_| self.game.brackets())
    }

    /// What makes the same random tree again. It also tells which key belongs to a question.
    fn origin(&self) -> Option<String> {
        let Args {
            random, seed, min, ..
        } = self.args;
        let shape: Vec<String> = random.iter().map(ToString::to_string).collect();
        let root = if *min { ", MIN at the root" } else { "" };

        (!shape.is_empty()).then(|| format!("shape {}, seed {seed}{root}", shape.join(",")))
    }

    fn task(&self) -> &'static str {
        match self.args.algorithm {
            Algorithm::AlphaBeta => {
                "Find the values, the best move and the cuts, from left to right."
            }
            _ => "Find the values and the best move.",
        }
    }

    fn value(&self) -> String {
        let decision = self.trace.decision();
        let number = Score::Exactly(decision.value());
        let position = G::position(self.trace.nodes()[0].state());

        match (self.verdict(), position) {
            (Some(Value::Draw), _) => "draw (0)".into(),
            (Some(value), Some(position)) => {
                format!("{value} for {} ({number})", position.to_move())
            }
            _ if decision.is_exact() => number.to_string(),
            _ if self.args.algorithm == Algorithm::Mcts => {
                format!("{}, a mean of playouts", Score::Mean(decision.value()))
            }
            _ => format!("{number}, an estimate"),
        }
    }

    fn best(&self) -> String {
        let Some(action) = self.trace.decision().best() else {
            return "none, as the game is over".into();
        };

        // A child may have a name, and a cell of a large board has a place such as c4.
        let number = G::number(action).to_string();
        let child = self.game.result(&self.game.initial_state(), action);
        let name = self.game.state_name(&child);

        let best = match name.unwrap_or_else(|| self.game.action_name(action)) {
            name if name == number => format!("{} {number}", G::MOVE),
            name => format!("{} {number} ({name})", G::MOVE),
        };

        match self.verdict() {
            Some(Value::Loss) => format!("{best}, but every move loses"),
            _ => best,
        }
    }

    fn method(&self) -> String {
        let name = match self.args.algorithm {
            Algorithm::Minimax => "minimax",
            Algorithm::AlphaBeta => "alpha-beta",
            Algorithm::Mcts => {
                let playouts = counted(self.args.playouts().into(), "playout");
                return format!("MCTS, {playouts} with seed {}", self.args.seed);
            }
        };

        match self.args.depth {
            Some(depth) => format!("{name} to depth {depth}; the heuristic is {}", G::HEURISTIC),
            None => name.into(),
        }
    }

    fn work(&self) -> String {
        let nodes = counted(self.trace.decision().nodes(), "node");

        match self.minimax_nodes {
            _ if self.args.algorithm == Algorithm::Minimax => nodes,
            Ok(all) => format!("{nodes}; plain minimax visits {}", count(all)),
            Err(SearchError::TooManyNodes(limit)) => {
                format!("{nodes}; plain minimax visits more than {}", count(limit))
            }
            Err(_) => format!("{nodes}; plain minimax did not finish in time"),
        }
    }

    fn pruned(&self) -> String {
        let leaves = self.trace.pruned_leaves();
        let listed = leaves.iter().take(MAX_LISTED_LEAVES);
        let listed: Vec<String> = listed
            .map(|&leaf| Score::Exactly(leaf).to_string())
            .collect();

        match leaves.len() {
            0 => "nothing".into(),
            1 => format!("1 leaf: {}", listed[0]),
            all @ ..=MAX_LISTED_LEAVES => format!("{all} leaves: {}", listed.join(", ")),
            all => format!("{} leaves: {}, …", count(all as u64), listed.join(", ")),
        }
    }

    /// For a position: which mark is MAX, and so what the numbers mean.
    fn sides(&self) -> Option<String> {
        let root = &self.trace.nodes()[0];
        let mover = G::position(root.state())?.to_move();
        let max = if root.side() == Side::Max {
            mover
        } else {
            mover.other()
        };

        Some(format!(
            "MAX is {max}: 1 if {max} wins, 0 for a draw, -1 if {} wins",
            max.other()
        ))
    }
}
