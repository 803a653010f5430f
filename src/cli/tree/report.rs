//! What `dooz tree` prints.

use std::io::{self, BufWriter, Write};

use anstyle::Style;
use anyhow::Result;
use serde_json::json;

use super::args::Args;
use crate::analysis::tree::{Algorithm, Subject};
use crate::cli::output::{BAD, FAINT, GOOD, STRONG, count, counted, harmless, json_line};
use crate::draw::tree::{Diagram, Tone};
use crate::search::{Event, Score, SearchError, Trace, in_figures};
use crate::solve::Value;

/// The drawing's width, unless COLUMNS gives another.
const DEFAULT_WIDTH: usize = 80;
const MAX_LISTED_LEAVES: usize = 20;

/// A random tree is written out if that takes no more characters than this.
const MAX_WRITTEN: usize = 2000;

/// Steps are indented by their depth, but no further than this.
const MAX_INDENT: usize = 12;

pub(super) struct Report<'a> {
    pub(super) args: &'a Args,
    pub(super) subject: &'a Subject,
    pub(super) trace: Trace,
    /// What plain minimax visits at the same depth, if that could be counted.
    pub(super) minimax_nodes: Result<u64, SearchError>,
}

impl Report<'_> {
    /// A line for each step if asked, and then one for the result.
    pub(super) fn print_json(&self) -> Result<()> {
        let (trace, mut out) = (&self.trace, BufWriter::new(io::stdout().lock()));

        for (step, number) in trace.steps.iter().zip(1..).filter(|_| self.args.steps) {
            let mut line = trace.standing(step.node, step.score, step.window);
            line["step"] = json!(number);
            line["event"] = json!(step.event.word());
            line["text"] = json!(trace.narrate(step));
            writeln!(out, "{}", json_line(&line))?;
        }

        let mut result = trace.to_json();
        result["minimax_nodes"] = json!(self.minimax_nodes.ok());

        if self.args.algorithm == Algorithm::Mcts {
            result["playouts"] = json!(self.args.playouts());
        }
        if let Some(brackets) = self.random_tree() {
            result["written"] = json!(brackets);
        }
        writeln!(out, "{}", json_line(&result))?;
        Ok(out.flush()?)
    }

    pub(super) fn print(&self, diagram: &Diagram) -> Result<()> {
        let mut out = BufWriter::new(anstream::stdout());
        if self.args.steps {
            self.print_steps(&mut out)?;
        }

        let columns = std::env::var("COLUMNS").unwrap_or_default();
        let width = columns.parse().unwrap_or(DEFAULT_WIDTH).clamp(20, 1000);
        writeln!(out, "{}\n", diagram.text(width, &paint))?;

        for (label, text) in self.findings() {
            writeln!(out, "{STRONG}{label:9}{STRONG:#}{}", harmless(&text))?;
        }
        Ok(out.flush()?)
    }

    fn print_steps(&self, out: &mut impl Write) -> io::Result<()> {
        let digits = self.trace.steps.len().to_string().len();

        for (step, number) in self.trace.steps.iter().zip(1..) {
            let indent = "  ".repeat(self.trace.nodes[step.node].depth.min(MAX_INDENT));
            let tone = match step.event {
                Event::Cut(..) => Tone::Cut,
                _ => Tone::Plain,
            };

            let text = paint(tone, &self.trace.narrate(step));
            writeln!(out, "{FAINT}{number:>digits$}{FAINT:#}  {indent}{text}")?;
        }
        writeln!(out)
    }

    /// What is said of the search, under the text and above the picture. The task or the value
    /// comes first.
    pub(super) fn findings(&self) -> Vec<(&'static str, String)> {
        let answer = |text| Some(text).filter(|_| !self.args.blank);
        let (position, brackets) = (self.trace.nodes[0].position, self.random_tree());
        let task = match self.args.algorithm {
            Algorithm::Minimax => "Find the values and the best move.",
            _ => "Find the values, the best move and the cuts, from left to right.",
        };

        let rows = [
            ("Task", self.args.blank.then(|| task.into())),
            ("Value", answer(self.value())),
            ("Best", answer(self.best())),
            ("Search", Some(self.method())),
            ("Visited", answer(self.work())),
            ("Pruned", self.pruned().and_then(answer)),
            ("Board", position.map(|it| it.board().to_string())),
            ("Scores", self.sides()),
            ("Random", self.origin()),
            ("Tree", brackets.filter(|it| it.len() <= MAX_WRITTEN)),
        ];
        (rows.into_iter())
            .filter_map(|(label, text)| Some((label, text?)))
            .collect()
    }

    fn random_tree(&self) -> Option<String> {
        match self.subject {
            Subject::Tree(tree) if !self.args.random.is_empty() => Some(tree.to_brackets()),
            _ => None,
        }
    }

    /// What makes the same random tree again. It also tells which key belongs to a question.
    fn origin(&self) -> Option<String> {
        let shape: Vec<String> = self.args.random.iter().map(ToString::to_string).collect();
        let (shape, seed) = (shape.join(","), self.args.seed);
        let root = if self.args.min {
            ", MIN at the root"
        } else {
            ""
        };

        (!shape.is_empty()).then(|| format!("shape {shape}, seed {seed}{root}"))
    }

    fn value(&self) -> String {
        let decision = &self.trace.decision;
        let number = in_figures(decision.value);

        match self.trace.verdict().zip(self.trace.nodes[0].position) {
            Some((Value::Draw, _)) => "draw (0)".into(),
            Some((value, position)) => format!("{value} for {} ({number})", position.to_move()),
            None if decision.is_exact => number,
            None if self.args.algorithm == Algorithm::Mcts => {
                format!("{}, a mean of playouts", Score::Mean(decision.value))
            }
            None => format!("{number}, an estimate"),
        }
    }

    fn best(&self) -> String {
        let Some(number) = self.trace.decision.best else {
            return "none, as the game is over".into();
        };

        // A child may have a name, and a cell of a large board has a place such as c4.
        let mut children = self.trace.nodes[0].children.iter().copied();
        let child = children.find(|&child| self.trace.nodes[child].is_chosen);
        let name = child.map(|child| self.trace.name(child));

        let noun = self.trace.max().map_or("child", |_| "cell");
        let mut best = format!("{noun} {number}");

        if let Some(name) = name.filter(|name| *name != number.to_string()) {
            best += &format!(" ({name})");
        }
        if self.trace.verdict() == Some(Value::Loss) {
            best += ", but every move loses";
        }
        best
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
        let heuristic = match self.subject {
            Subject::Tree(_) => "the mean of the leaves below",
            Subject::Board(_) => "MAX's open lines minus MIN's",
        };

        match self.args.depth {
            Some(depth) => format!("{name} to depth {depth}; the heuristic is {heuristic}"),
            None => name.into(),
        }
    }

    fn work(&self) -> String {
        let nodes = counted(self.trace.decision.nodes, "node");

        match self.minimax_nodes {
            _ if self.args.algorithm == Algorithm::Minimax => nodes,
            Ok(all) => format!("{nodes}; plain minimax visits {}", count(all)),
            Err(SearchError::TooManyNodes(limit)) => {
                format!("{nodes}; plain minimax visits more than {}", count(limit))
            }
            Err(_) => format!("{nodes}; plain minimax did not finish in time"),
        }
    }

    fn pruned(&self) -> Option<String> {
        let (Subject::Tree(_), Algorithm::AlphaBeta) = (self.subject, self.args.algorithm) else {
            return None;
        };

        let leaves = self.trace.pruned_leaves.iter().copied();
        let listed: Vec<String> = leaves.take(MAX_LISTED_LEAVES).map(in_figures).collect();

        Some(match self.trace.pruned_leaves.len() {
            0 => "nothing".into(),
            1 => format!("1 leaf: {}", listed[0]),
            all @ ..=MAX_LISTED_LEAVES => format!("{all} leaves: {}", listed.join(", ")),
            all => format!("{} leaves: {}, …", count(all as u64), listed.join(", ")),
        })
    }

    /// For a position: which mark is MAX, and so what the numbers mean.
    fn sides(&self) -> Option<String> {
        let (max, min) = self.trace.max().map(|max| (max, max.other()))?;
        Some(format!(
            "MAX is {max}: 1 if {max} wins, 0 for a draw, -1 if {min} wins"
        ))
    }
}

fn paint(tone: Tone, text: &str) -> String {
    let style = match tone {
        Tone::Plain => Style::new(),
        Tone::Strong => STRONG,
        Tone::Faint => FAINT,
        Tone::Chosen => GOOD,
        Tone::Cut => BAD,
    };
    format!("{style}{}{style:#}", harmless(text))
}
