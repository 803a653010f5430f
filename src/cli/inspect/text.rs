//! A model, as a person reads it.

use std::io;

use crate::formats::store::AnyModel;
use crate::net::Net;
use crate::player::Rules;
use crate::train::{Metric, Model};

use super::patterns;
use crate::cli::figures;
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

pub(super) fn print(name: &str, model: &AnyModel, recipe: &str) -> io::Result<()> {
    say!("{STRONG}{name}{STRONG:#}")?;

    match model {
        AnyModel::Small(model) => print_small(model)?,
        AnyModel::Large(model) => print_large(model)?,
    }

    say!("\n{STRONG}Recipe{STRONG:#}")?;
    recipe.lines().try_for_each(|line| say!("  {line}"))
}

fn print_small(model: &Model) -> io::Result<()> {
    let parameters = output::counted(model.parameters() as u64, model.recipe().learner.unit());
    let cells = output::counted(model.board().cells().len() as u64, "cell");

    say!("  board        {}", model.board())?;
    say!("  learner      {}", learner(model))?;
    say!("  inputs       {cells}")?;
    say!("  parameters   {parameters}")?;
    print_training(model.games(), model.can_resume())?;

    if let Some(source) = model.recipe().source_of_estimates() {
        say!("  labels       {UNSURE}estimates{UNSURE:#}, from {source}")?;
    }

    let mut heading = "last review";
    for (metric, sentence) in SHARES {
        if let Some(share) = model.latest_point().and_then(|point| point.get(metric)) {
            let measure = sentence.replace("{}", &output::percent(share));
            say!("  {heading:<12} {measure}")?;
            heading = "";
        }
    }

    let Some(net) = model.net() else {
        return Ok(());
    };
    let tensors = net.matrices().filter(|tensor| !tensor.values.is_empty());

    if model.recipe().detectors {
        print_rule_weights(net)?;
    }
    print_matrices(tensors)
}

fn print_large(model: &crate::gomoku::Model) -> io::Result<()> {
    let parameters = output::count(model.net().parameters() as u64);

    say!("  board        {}; it plays any other too", model.board())?;
    say!("  learner      a perceptron whose weights all cells share")?;
    say!("  inputs       the patterns of the four lines through each free cell")?;
    say!("  parameters   {parameters} weights")?;
    print_training(model.games(), model.can_resume())?;

    say!("\n{STRONG}Last review{STRONG:#}")?;
    figures::print(model.latest_point())?;
    patterns::print(model.net())?;

    print_matrices(model.net().matrices())
}

fn print_training(games: u64, can_resume: bool) -> io::Result<()> {
    let games = output::counted(games, "game");
    let can = if can_resume { "can" } else { "cannot" };

    say!("  training     {games}; {can} be resumed")
}

fn learner(model: &Model) -> String {
    let noun = model.recipe().learner.noun();
    let Some(net) = model.net() else {
        return format!("a {noun}");
    };

    let shape = match (net.layers, net.hidden) {
        (_, 0) => "no hidden layer".into(),
        (1, hidden) => format!("a hidden layer of width {hidden}"),
        (layers, hidden) => format!("{layers} hidden layers of width {hidden}"),
    };

    if net.shares_weights() {
        format!("a {noun} with {shape}; all cells share its weights")
    } else {
        format!("a {noun} with {shape}")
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

fn print_matrices<'a>(matrices: impl Iterator<Item = crate::net::Matrix<'a>>) -> io::Result<()> {
    say!("\n{STRONG}Matrices          shape     least      most{STRONG:#}")?;

    for matrix in matrices {
        let (name, rows, columns) = (matrix.name, matrix.rows, matrix.columns);
        let values = matrix.values.iter().copied();
        let least = values.clone().fold(f32::INFINITY, f32::min);
        let most = values.fold(f32::NEG_INFINITY, f32::max);

        say!(
            "  {name:<12} {:>8} {least:>9.2} {most:>9.2}",
            format!("{rows} x {columns}")
        )?;
    }
    Ok(())
}
