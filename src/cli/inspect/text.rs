//! A model, as a person reads it.

use std::io;

use dooz::net::Net;
use dooz::player::Rules;
use dooz::train::{Metric, Model};

use crate::cli::output::{self, STRONG, UNSURE, say};
use dooz::roster::Found;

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

    print_facts(&found.name, facts(model))?;

    if let Some(net) = model.net() {
        let tensors = net.tensors().filter(|tensor| !tensor.values().is_empty());

        print_rule_weights(net)?;
        print_matrices(tensors.map(|it| (it.name(), it.shape(), it.values().to_vec())))?;
    }
    print_recipe(&model.recipe().to_toml())
}

pub(super) fn print_facts(
    name: &str,
    facts: impl IntoIterator<Item = (&'static str, String)>,
) -> io::Result<()> {
    say!("{STRONG}{name}{STRONG:#}")?;

    for (heading, fact) in facts {
        say!("  {heading:<12} {fact}")?;
    }
    Ok(())
}

pub(super) fn print_recipe(toml: &str) -> io::Result<()> {
    say!("\n{STRONG}Recipe{STRONG:#}")?;

    for line in toml.lines() {
        say!("  {line}")?;
    }
    Ok(())
}

pub(super) fn training(games: u64, can_resume: bool) -> String {
    let can = if can_resume { "can" } else { "cannot" };
    format!("{} games; {can} be resumed", output::count(games))
}

fn facts(model: &Model) -> Vec<(&'static str, String)> {
    let parameters = output::count(model.parameters() as u64);
    let unit = model.net().map_or("stored steps", |_| "weights");

    let mut facts = vec![
        ("board", model.board().to_string()),
        ("learner", learner(model)),
        ("inputs", format!("{} cells", model.board().cells().len())),
        ("parameters", format!("{parameters} {unit}")),
        ("training", training(model.games(), model.can_resume())),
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

/// Each comes with its name, its rows and columns, and its weights.
pub(super) fn print_matrices<'a>(
    matrices: impl Iterator<Item = (&'a str, (usize, usize), Vec<f32>)>,
) -> io::Result<()> {
    say!("\n{STRONG}Matrices          shape     least      most{STRONG:#}")?;

    for (name, (rows, columns), values) in matrices {
        let values = values.into_iter();
        let least = values.clone().fold(f32::INFINITY, f32::min);
        let most = values.fold(f32::NEG_INFINITY, f32::max);

        say!(
            "  {name:<12} {:>8} {least:>9.2} {most:>9.2}",
            format!("{rows} x {columns}")
        )?;
    }
    Ok(())
}
