//! The JSON of `dooz tree`: a line for each step if asked, and then one for the result.

use std::io::{self, BufWriter, Write};

use crate::search::{Score, Window};
use anyhow::Result;
use serde_json::{Value, json};

use super::args::Algorithm;
use super::report::Found;
use super::subject::{Subject, TraceOf};
use crate::cli::output::json_line;

pub(super) fn print<G: Subject>(found: &Found<'_, G>) -> Result<()> {
    let trace = &found.trace;
    let mut out = BufWriter::new(io::stdout().lock());

    if found.args.steps {
        for (step, number) in trace.steps().iter().zip(1..) {
            let mut line = json!({ "step": number, "event": step.event().word() });
            add_place::<G>(&mut line, trace, step.node());
            add_standing(&mut line, step.score(), step.window());
            line["text"] = json!(trace.narrate(step));

            writeln!(out, "{}", json_line(&line))?;
        }
    }

    writeln!(out, "{}", json_line(&result(found)))?;
    Ok(out.flush()?)
}

pub(super) fn playout(number: u64, text: &str) -> Value {
    json!({ "step": number, "event": "playout", "text": text })
}

pub(super) fn undecided(cause: &str) -> Value {
    json!({ "value": null, "best": null, "nodes": null, "undecided": cause })
}

fn result<G: Subject>(found: &Found<'_, G>) -> Value {
    let (trace, decision) = (&found.trace, found.trace.decision());
    let position = G::position(trace.nodes()[0].state());
    let verdict = found.verdict();

    let mut result = json!({
        "value": match position {
            Some(_) => json!(verdict.map(|value| value.to_string())),
            None => number(decision.value()),
        },
        "best": decision.best().map(G::number),
        "nodes": decision.nodes(),
    });

    match position {
        Some(position) => {
            result["position"] = json!(position.to_string());
            result["to_move"] = json!(position.to_move().letter());
        }
        None => result["pruned"] = trace.pruned_leaves().iter().copied().map(number).collect(),
    }

    result["score"] = number(decision.value());
    result["exact"] = json!(decision.is_exact() || verdict.is_some());
    result["minimax_nodes"] = json!(found.minimax_nodes.ok());

    if found.args.algorithm == Algorithm::Mcts {
        result["playouts"] = json!(found.args.playouts());
    }

    if let Some(brackets) = found.random_tree() {
        result["written"] = json!(brackets);
    }

    result["tree"] = (0..trace.nodes().len())
        .map(|id| node::<G>(trace, id))
        .collect();
    result
}

fn node<G: Subject>(trace: &TraceOf<G>, id: usize) -> Value {
    let node = &trace.nodes()[id];
    let mut object = json!({});

    add_place::<G>(&mut object, trace, id);
    add_standing(&mut object, node.score(), node.window());
    object["visited"] = json!(!node.is_pruned());
    object["chosen"] = json!(node.is_chosen());
    object["cut"] = json!(node.cut().map(|cut| cut.to_string()));
    object["visits"] = json!(node.visits());
    object["folded"] = json!(node.folded());
    object
}

/// The textbook's search node: state, parent, action and depth.
fn add_place<G: Subject>(object: &mut Value, trace: &TraceOf<G>, id: usize) {
    let node = &trace.nodes()[id];
    let position = G::position(node.state());

    object["id"] = json!(id);
    object["state"] = json!(position.map_or_else(|| trace.name(id), |it| it.to_string()));
    object["parent"] = json!(node.parent());
    object["action"] = json!(node.action().map(G::number));
    object["depth"] = json!(node.depth());
    object["side"] = json!(node.side().to_string().to_lowercase());
}

fn add_standing(object: &mut Value, score: Option<Score>, window: Option<Window>) {
    object["score"] = json!(score.map(|score| number(score.number())));
    object["bound"] = json!(score.map(|score| match score {
        Score::AtMost(_) => "upper",
        Score::AtLeast(_) => "lower",
        Score::Mean(_) => "mean",
        _ => "exact",
    }));
    object["alpha"] = json!(window.map(|window| number(window.alpha())));
    object["beta"] = json!(window.map(|window| number(window.beta())));
}

/// A whole number has no decimal point. JSON has no infinity, so that becomes null.
fn number(number: f64) -> Value {
    if number.fract() == 0.0 {
        json!(number as i64)
    } else {
        json!(number)
    }
}
