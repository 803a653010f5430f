//! A model, as a program reads it.

use std::io::{self, BufWriter, Write};

use crate::formats::store::AnyModel;
use crate::game::Position;
use crate::net::Net;
use crate::player::Rules;
use crate::train::{LearnerKind, Model};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::patterns;
use crate::cli::{figures, output};

pub(super) fn print(name: &str, model: &AnyModel, recipe: Value) -> io::Result<()> {
    let (rows, columns) = model.variant().size();
    let small = model.small().map(Model::recipe);

    let mut summary = json!({
        "model": name,
        "board": model.variant().to_string(),
        "learner": small.map_or(LearnerKind::Perceptron, |recipe| recipe.learner),
        "inputs": rows * columns,
        "parameters": model.parameters(),
        "games": model.games(),
        "estimated_labels": small.is_none_or(|recipe| recipe.has_estimated_labels()),
        "can_resume": model.can_resume(),
        "recipe": recipe,
        "last_review": figures::to_json(model.latest_point()),
    });

    match model {
        AnyModel::Small(model) => {
            let Some(net) = model.net() else {
                return match model.recipe().learner {
                    LearnerKind::Q => print_table(summary, model.q_values()),
                    _ => print_table(summary, model.stored_steps()),
                };
            };
            summary["hidden"] = net.hidden.into();
            summary["layers"] = net.layers.into();
            summary["shares_weights"] = net.shares_weights().into();
            summary["rule_weights"] = net.rule_weights().collect();
            summary["weights"] = matrices(net);
        }
        AnyModel::Large(model) => {
            summary["shares_weights"] = true.into();
            summary["rule_weights"] =
                json!({ "win": Rules::WIN, "block": Rules::BLOCK, "position": Rules::POSITION });
            summary["patterns"] = patterns::to_json(model.net());
            summary["weights"] = (model.net().matrices())
                .map(|matrix| (matrix.name, matrix.by_row().collect::<Value>()))
                .collect();
        }
    }
    output::json(&summary)
}

/// Each matrix that holds any weights, as a list of rows.
fn matrices(net: &Net) -> Value {
    let tensors = net.matrices().filter(|tensor| !tensor.values.is_empty());

    tensors
        .map(|tensor| {
            let rows: Value = tensor.by_row().collect();
            (tensor.name, rows)
        })
        .collect()
}

/// A table may hold millions of steps, so they are written one by one and not gathered in a [`Value`].
#[derive(Serialize)]
struct Table<T> {
    #[serde(flatten)]
    summary: Value,
    weights: StoredScores<T>,
    /// The position that each step leads to.
    #[serde(serialize_with = "in_notation")]
    positions: Vec<Position>,
}

#[derive(Serialize)]
struct StoredScores<T> {
    /// A matrix of one row.
    steps: [Vec<T>; 1],
}

fn print_table<T: Serialize>(summary: Value, steps: Vec<(Position, T)>) -> io::Result<()> {
    let (positions, scores) = steps.into_iter().unzip();
    let table = Table {
        summary,
        weights: StoredScores { steps: [scores] },
        positions,
    };

    let mut screen = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut screen, &table)?;
    writeln!(screen)?;
    screen.flush()
}

fn in_notation<S: Serializer>(positions: &[Position], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(positions.iter().map(Position::to_string))
}
