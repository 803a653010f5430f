//! A model for five in a row, as a person and as a program read it.

use std::io;

use dooz::gomoku::{Model, Net, Threat, Worth};
use dooz::player::Rules;
use serde_json::{Value, json};

use super::text;
use crate::cli::figures;
use crate::cli::output::{self, FAINT, STRONG, say};
use dooz::roster::Found;

/// Each pattern alone, the strongest first.
fn worths(net: &Net) -> impl Iterator<Item = (Threat, Worth)> {
    let alone = |&threat: &Threat| (threat, net.worth(threat, Threat::OpenOne));
    Threat::TELLING.iter().rev().map(alone)
}

pub(super) fn print_text(found: &Found<Model>) -> io::Result<()> {
    let (model, net) = (&found.model, found.model.net());

    let facts = [
        (
            "board",
            format!("{}; it plays any other too", model.board()),
        ),
        (
            "learner",
            "a perceptron whose weights all cells share".into(),
        ),
        (
            "inputs",
            "the patterns of the four lines through each free cell".into(),
        ),
        (
            "parameters",
            format!("{} weights", output::count(net.parameters() as u64)),
        ),
        (
            "training",
            text::training(model.games(), model.can_resume()),
        ),
    ];
    text::print_facts(&found.name, facts)?;

    say!("\n{STRONG}Last review{STRONG:#}")?;
    for line in model.latest_point().map(figures::lines).unwrap_or_default() {
        say!("  {line}")?;
    }

    say!("\n{STRONG}Pattern        X plays *    to make it   to block it{STRONG:#}")?;
    for (threat, worth) in worths(net) {
        say!(
            "  {threat:<12} {} {:>13.2} {:>13.2}",
            threat.example(),
            worth.making,
            worth.blocking
        )?;
    }
    say!("{FAINT}  How much higher that cell scores than one far from every mark. The five's")?;
    say!("  are the paper's 20 and 10; all others began at 0, and are silent beside a five.")?;
    say!("  --out draws what two patterns are worth where they cross.{FAINT:#}")?;

    let matrices = net.matrices().map(|matrix| {
        let rows: Vec<&[f32]> = matrix.rows().collect();
        (matrix.name(), (rows.len(), rows[0].len()), rows.concat())
    });
    text::print_matrices(matrices)?;
    text::print_recipe(&model.recipe().to_toml())
}

pub(super) fn print_json(found: &Found<Model>) -> io::Result<()> {
    let (model, net) = (&found.model, found.model.net());

    let weights: Value = (net.matrices())
        .map(|matrix| (matrix.name(), matrix.rows().collect::<Value>()))
        .collect();
    let patterns = worths(net).map(|(threat, worth)| {
        json!({
            "pattern": threat.to_string(),
            "example": threat.example(),
            "making": worth.making,
            "blocking": worth.blocking,
        })
    });

    output::json(&json!({
        "model": found.name,
        "board": model.board().to_string(),
        "learner": "perceptron",
        "inputs": model.board().cells().len(),
        "parameters": net.parameters(),
        "games": model.games(),
        "estimated_labels": true,
        "can_resume": model.can_resume(),
        "recipe": model.recipe(),
        "last_review": figures::to_json(model.latest_point()),
        "shares_weights": true,
        "rule_weights": { "win": Rules::WIN, "block": Rules::BLOCK, "position": Rules::POSITION },
        "patterns": patterns.collect::<Value>(),
        "weights": weights,
    }))
}
