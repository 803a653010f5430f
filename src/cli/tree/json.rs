//! The JSON of `dooz tree`: a line for each step if asked, and then one for the result.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use dooz::search::{Score, Side, Window};
use serde_json::{Map, Value, json};

use super::subject::{Subject, TraceOf};
use super::{Algorithm, Found};
use crate::cli::output::json_line;

pub(super) fn print<G: Subject>(found: &Found<'_, G>) -> Result<()> {
    let trace = &found.trace;
    let mut out = BufWriter::new(io::stdout().lock());

    if found.args.steps {
        for (step, number) in trace.steps().iter().zip(1..) {
            let head = json!({ "step": number, "event": step.event().word() });
            let line = merged([
                head,
                place::<G>(trace, step.node()),
                standing(step.score(), step.window()),
                json!({ "text": trace.narrate(step) }),
            ]);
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

    result["tree"] = (0..trace.nodes().len())
        .map(|id| node::<G>(trace, id))
        .collect();
    result
}

fn node<G: Subject>(trace: &TraceOf<G>, id: usize) -> Value {
    let node = &trace.nodes()[id];

    let fate = json!({
        "visited": !node.is_pruned(),
        "chosen": node.is_chosen(),
        "cut": node.cut().map(|cut| cut.to_string()),
        "visits": node.visits(),
        "folded": node.folded(),
    });
    merged([
        place::<G>(trace, id),
        standing(node.score(), node.window()),
        fate,
    ])
}

/// The textbook's search node: state, parent, action and depth.
fn place<G: Subject>(trace: &TraceOf<G>, id: usize) -> Value {
    let node = &trace.nodes()[id];
    let position = G::position(node.state());

    json!({
        "id": id,
        "state": position.map_or_else(|| trace.name(id), |position| position.to_string()),
        "parent": node.parent(),
        "action": node.action().map(G::number),
        "depth": node.depth(),
        "side": if node.side() == Side::Max { "max" } else { "min" },
    })
}

fn standing(score: Option<Score>, window: Option<Window>) -> Value {
    json!({
        "score": score.map(|score| number(score.number())),
        "bound": score.map(|score| match score {
            Score::AtMost(_) => "upper",
            Score::AtLeast(_) => "lower",
            Score::Mean(_) => "mean",
            _ => "exact",
        }),
        "alpha": window.map(|window| number(window.alpha())),
        "beta": window.map(|window| number(window.beta())),
    })
}

/// A whole number has no decimal point. JSON has no infinity, so that becomes null.
fn number(number: f64) -> Value {
    if number.fract() == 0.0 {
        json!(number as i64)
    } else {
        json!(number)
    }
}

fn merged<const N: usize>(objects: [Value; N]) -> Value {
    let mut fields = Map::new();

    for object in objects {
        if let Value::Object(more) = object {
            fields.extend(more);
        }
    }
    Value::Object(fields)
}
