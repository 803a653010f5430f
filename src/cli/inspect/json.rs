//! A model, as a program reads it.

use std::io::{self, BufWriter, Write};

use dooz::game::Position;
use dooz::net::Net;
use dooz::train::Model;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::cli::{figures, output};
use dooz::roster::Found;

pub(super) fn print(found: &Found) -> io::Result<()> {
    let mut summary = summary(found);

    let Some(net) = found.model.net() else {
        return print_path_memory(summary, &found.model);
    };

    summary["hidden"] = net.hidden().into();
    summary["layers"] = net.layers().into();
    summary["shares_weights"] = net.shares_weights().into();
    summary["rule_weights"] = net.rule_weights().collect();
    summary["weights"] = matrices(net);
    output::json(&summary)
}

fn summary(found: &Found) -> Value {
    let (model, recipe) = (&found.model, found.model.recipe());
    let board = model.board();

    json!({
        "model": found.name,
        "board": board.to_string(),
        "learner": recipe.learner,
        "inputs": board.cells().len(),
        "parameters": model.parameters(),
        "games": model.games(),
        "estimated_labels": recipe.has_estimated_labels(),
        "can_resume": model.can_resume(),
        "recipe": recipe,
        "last_review": figures::to_json(model.latest_point()),
    })
}

/// Each matrix that holds any weights, as a list of rows.
fn matrices(net: &Net) -> Value {
    let tensors = net.tensors().filter(|tensor| !tensor.values().is_empty());

    tensors
        .map(|tensor| {
            let rows: Value = tensor.values().chunks(tensor.shape().1).collect();
            (tensor.name(), rows)
        })
        .collect()
}

/// A memory may hold millions of steps, so they are written one by one and not gathered in a [`Value`].
#[derive(Serialize)]
struct PathMemory {
    #[serde(flatten)]
    summary: Value,
    weights: StoredScores,
    /// The position that each step leads to.
    #[serde(serialize_with = "in_notation")]
    positions: Vec<Position>,
}

#[derive(Serialize)]
struct StoredScores {
    /// A matrix of one row.
    steps: [Vec<i32>; 1],
}

fn print_path_memory(summary: Value, model: &Model) -> io::Result<()> {
    let (positions, scores) = model.stored_steps().into_iter().unzip();
    let memory = PathMemory {
        summary,
        weights: StoredScores { steps: [scores] },
        positions,
    };

    let mut screen = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut screen, &memory)?;
    writeln!(screen)?;
    screen.flush()
}

fn in_notation<S: Serializer>(positions: &[Position], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(positions.iter().map(Position::to_string))
}
