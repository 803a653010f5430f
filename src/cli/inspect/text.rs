//! A model, as a person reads it.

use std::io;

use dooz::net::Net;
use dooz::player::Rules;
use dooz::train::{Metric, Model};

use crate::cli::models::Found;
use crate::cli::output::{self, STRONG, UNSURE, say};

/// The measures of the last review that are worth a line, each with what it is a share of.
const SHARES: [(Metric, &str); 5] = [
    (Metric::Optimal, "optimal in {} of all positions"),
    (Metric::Sharp, "sharp in {} of all positions"),
    (Metric::HeldOutSound, "sound in {} of held-out positions"),
    (
        Metric::EstimatedSound,
        "sound in {} of held-out positions, by the teacher's estimates",
    ),
    (Metric::RandomWinO, "wins {} as O against random play"),
];

pub(super) fn print(found: &Found) -> io::Result<()> {
    let model = &found.model;

    say!("{STRONG}{}{STRONG:#}", found.name)?;
    for (heading, fact) in facts(model) {
        say!("  {heading:<12} {fact}")?;
    }

    if let Some(net) = model.net() {
        print_rule_weights(net)?;
        print_matrices(net)?;
    }

    say!("\n{STRONG}Recipe{STRONG:#}")?;
    for line in model.recipe().to_toml().lines() {
        say!("  {line}")?;
    }
    Ok(())
}

fn facts(model: &Model) -> Vec<(&'static str, String)> {
    let parameters = output::count(model.parameters() as u64);
    let unit = model.net().map_or("stored steps", |_| "weights");
    let resuming = if model.can_resume() {
        "can be resumed"
    } else {
        "cannot be resumed"
    };

    let mut facts = vec![
        ("board", model.board().to_string()),
        ("learner", learner(model)),
        ("inputs", format!("{} cells", model.board().cells().len())),
        ("parameters", format!("{parameters} {unit}")),
        (
            "training",
            format!("{} games; {resuming}", output::count(model.games())),
        ),
    ];

    if model.recipe().has_estimated_labels() {
        let horizon = model.recipe().horizon;
        let labels =
            format!("{UNSURE}estimates{UNSURE:#}, from a search with a horizon of {horizon}");
        facts.push(("labels", labels));
    }

    let measures = SHARES.iter().filter_map(|&(metric, sentence)| {
        let share = model.latest_point()?.get(metric)?;
        Some(sentence.replace("{}", &output::percent(share)))
    });
    let headings = std::iter::once("last review").chain(std::iter::repeat(""));

    facts.extend(headings.zip(measures));
    facts
}

fn learner(model: &Model) -> String {
    let Some(net) = model.net() else {
        return "a path memory".into();
    };

    let shape = match (net.layers(), net.hidden()) {
        (_, 0) => "no hidden layer".into(),
        (1, hidden) => format!("a hidden layer of width {hidden}"),
        (layers, hidden) => format!("{layers} hidden layers of width {hidden}"),
    };

    if net.shares_weights() {
        format!("a perceptron with {shape}; all cells share its weights")
    } else {
        format!("a perceptron with {shape}")
    }
}

fn print_rule_weights(net: &Net) -> io::Result<()> {
    let mut papers = [Rules::WIN, Rules::BLOCK, Rules::POSITION].into_iter();

    say!("\n{STRONG}Rule weights    learned   paper{STRONG:#}")?;
    for (name, weight) in net.rule_weights() {
        let paper = papers.next().map_or("-".into(), |paper| paper.to_string());
        say!("  {name:<12} {weight:>8.2} {paper:>7}")?;
    }
    Ok(())
}

fn print_matrices(net: &Net) -> io::Result<()> {
    say!("\n{STRONG}Matrices          shape     least      most{STRONG:#}")?;

    for tensor in net.tensors().filter(|tensor| !tensor.values().is_empty()) {
        let (rows, columns) = tensor.shape();
        let values = tensor.values().iter().copied();
        let least = values.clone().fold(f32::INFINITY, f32::min);
        let most = values.fold(f32::NEG_INFINITY, f32::max);

        say!(
            "  {:<12} {:>8} {least:>9.2} {most:>9.2}",
            tensor.name(),
            format!("{rows} x {columns}")
        )?;
    }
    Ok(())
}
