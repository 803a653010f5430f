//! `dooz inspect`: what is in a model.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde_json::{Value, json};

use super::args::BoardArgs;
use super::files::OutputFile;
use super::output::{self, FAINT, STRONG, UNSURE, counted, note, say};
use super::{Exit, figures};
use crate::arena::loader::{Found, Models, PlayerName};
use crate::draw::weights;
use crate::game::{Mark, Rule};
use crate::gomoku::{self, Threat, Worth};
use crate::player::Rules;
use crate::train::{LearnerKind, Model, Point};

const EXAMPLES: &str = "\
Examples:
  dooz inspect                         the net: its shape, rule weights and recipe
  dooz inspect --out weights.png       the same, and a picture of its weights
  dooz inspect --size 4x4 -k 4         the net for another board
  dooz inspect --size 15x15            what the patterns of five in a row came to be worth
  dooz inspect my.dooz --json          every weight, for a program of your own
  dooz inspect --recipe > my.toml      a recipe to edit, for `dooz train --recipe my.toml`";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A model's path, a built-in model's name, or `net`: the one trained here, else the built-in one
    #[arg(default_value = "net")]
    model: PlayerName,

    /// Draw the weights, as PNG or SVG
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Replace the picture's file even if dooz did not draw it
    #[arg(long, requires = "out")]
    force: bool,

    /// Print only the recipe, as TOML
    #[arg(long)]
    recipe: bool,

    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let Found { name, model, .. } = find(args)?;
    let (recipe, toml) = (model.recipe(), model.recipe().to_toml());

    if let Some(path) = &args.out {
        let (file, format) = OutputFile::check_picture(path, args.force)?;
        file.write(&weights::picture(&model, format).context("cannot draw the weights")?)?;
    }

    match (args.recipe, json) {
        (true, true) => {
            output::json(&json!({"board": recipe.board, "recipe": recipe, "toml": toml}))?
        }
        (true, false) => say!("{}", toml.trim_end())?,
        (false, true) => print_json(&name, &model)?,
        (false, false) => {
            print_summary(&name, &model)?;
            print_weights(&model)?;
            say!("\n{STRONG}Recipe{STRONG:#}")?;
            toml.lines().try_for_each(|line| say!("  {line}"))?;
        }
    }

    if let Some(path) = &args.out {
        note!("Drew the weights in {}.", output::shown(path));
    }
    Ok(Exit::Done)
}

fn find(args: &Args) -> Result<Found> {
    match &args.model {
        PlayerName::Net => Ok(Models::default().net(args.board.variant()?)?),
        PlayerName::Model(path) => {
            let found = Models::default().open(path)?;
            let board = found.board(args.board.choice())?;
            Ok(found.for_board(board)?)
        }
        _ => bail!(
            "that player is not a model, so it has no weights to show: give `net` or a model's path"
        ),
    }
}

fn print_summary(name: &str, model: &Model) -> io::Result<()> {
    let (board, learner) = (model.board(), model.recipe().learner);
    let parameters = counted(model.parameters() as u64, learner.unit());
    let games = counted(model.games(), "game");
    let can = if model.can_resume() { "can" } else { "cannot" };

    let mut shape = match model.net().map(|net| (net.layers, net.hidden)) {
        None => String::new(),
        Some((_, 0)) => " with no hidden layer".into(),
        Some((1, hidden)) => format!(" with a hidden layer of width {hidden}"),
        Some((layers, hidden)) => format!(" with {layers} hidden layers of width {hidden}"),
    };
    if model.net().is_some_and(|net| net.shares_weights()) {
        shape += "; all cells share its weights";
    }

    say!("{STRONG}{name}{STRONG:#}")?;
    if model.gomoku_net().is_some() {
        say!("  board        {board}; it plays any other too")?;
        say!("  learner      a perceptron whose weights all cells share")?;
        say!("  inputs       the patterns of the four lines through each free cell")?;
    } else {
        let cells = counted(board.cells().len() as u64, "cell");
        say!("  board        {board}")?;
        say!("  learner      a {}{shape}", learner.noun())?;
        say!("  inputs       {cells}")?;
    }
    say!("  parameters   {parameters}")?;
    say!("  training     {games}; {can} be resumed")?;

    if let Some(source) = model.recipe().source_of_estimates() {
        say!("  labels       {UNSURE}estimates{UNSURE:#}, from {source}")?;
    }
    if let Some(point) = model.latest_point() {
        say!("\n{STRONG}Last evaluation{STRONG:#}")?;
        figures::print(point)?;
    }
    Ok(())
}

fn print_weights(model: &Model) -> io::Result<()> {
    if let Some(net) = model.net().filter(|_| model.recipe().detectors) {
        let mut papers = [Rules::WIN, Rules::BLOCK, Rules::POSITION].into_iter();

        say!("\n{STRONG}Rule weights    learned   paper{STRONG:#}")?;
        for (name, weight) in net.rule_weights() {
            let paper = papers.next().map_or("-".into(), |paper| paper.to_string());
            say!("  {name:<12} {weight:>8.2} {paper:>7}")?;
        }
    }

    if let Some(net) = model.gomoku_net() {
        for (maker, threat, worth) in patterns(net, model.board().rule()) {
            if threat == Threat::Five {
                say!(
                    "\n{STRONG}Pattern        {maker} plays *    to make it   to block it{STRONG:#}"
                )?;
            }
            let [making, blocking] = [worth.making, worth.blocking].map(Option::unwrap_or_default);
            let example = example(maker, threat);
            say!("  {threat:<12} {example} {making:>13.2} {blocking:>13.2}")?;
        }
        say!("{FAINT}  How much higher that cell scores than one far from every mark. The five's")?;
        say!("  are the paper's 20 and 10; all others began at 0, and are silent beside a five.")?;
        say!("  --out draws what two patterns are worth where they cross.{FAINT:#}")?;
    }

    let matrices = model.matrices();
    if !matrices.is_empty() {
        say!("\n{STRONG}Matrices          shape     least      most{STRONG:#}")?;
    }
    for matrix in matrices {
        let (name, shape) = (matrix.name, format!("{} x {}", matrix.rows, matrix.columns));
        let least = matrix.values.iter().copied().fold(f32::MAX, f32::min);
        let most = matrix.values.iter().copied().fold(f32::MIN, f32::max);
        say!("  {name:<12} {shape:>8} {least:>9.2} {most:>9.2}")?;
    }
    Ok(())
}

/// What each pattern of five in a row is worth alone, the strongest first.
fn patterns(net: &gomoku::Net, rule: Rule) -> impl Iterator<Item = (Mark, Threat, Worth)> {
    rule.distinct_sides().iter().flat_map(move |&maker| {
        let alone = move |&it| (maker, it, net.worth(rule, maker, [it, Threat::OpenOne]));
        Threat::TELLING.iter().rev().map(alone)
    })
}

fn example(maker: Mark, threat: Threat) -> String {
    let letter = |sign| match sign {
        'x' => maker.letter(),
        'o' => maker.other().letter(),
        _ => sign,
    };
    threat.example().chars().map(letter).collect()
}

fn print_json(name: &str, model: &Model) -> io::Result<()> {
    let recipe = model.recipe();
    let mut summary = json!({
        "model": name,
        "board": recipe.board,
        "learner": recipe.learner,
        "inputs": recipe.board.cells().len(),
        "parameters": model.parameters(),
        "games": model.games(),
        "estimated_labels": recipe.source_of_estimates().is_some(),
        "can_resume": model.can_resume(),
        "recipe": recipe,
        "last_review": model.latest_point().unwrap_or(&Point::new(0)),
    });

    if let Some(net) = model.net() {
        summary["hidden"] = net.hidden.into();
        summary["layers"] = net.layers.into();
        summary["shares_weights"] = net.shares_weights().into();
        summary["rule_weights"] = net.rule_weights().collect();
    } else if let Some(net) = model.gomoku_net() {
        let pattern = |(maker, threat, worth): (Mark, Threat, Worth)| {
            json!({
                "pattern": threat.to_string(),
                "side": maker,
                "example": example(maker, threat),
                "making": worth.making,
                "blocking": worth.blocking,
            })
        };
        summary["shares_weights"] = true.into();
        summary["rule_weights"] =
            json!({ "win": Rules::WIN, "block": Rules::BLOCK, "position": Rules::POSITION });
        summary["patterns"] = patterns(net, recipe.board.rule()).map(pattern).collect();
    } else if recipe.learner == LearnerKind::Q {
        return print_table(summary, model, |value| value as f32);
    } else {
        return print_table(summary, model, |score| score as i32);
    }

    summary["weights"] = (model.matrices().into_iter())
        .map(|it| (it.name, Value::from_iter(it.values.chunks(it.columns))))
        .collect();
    output::json(&summary)
}

/// A table may hold millions of steps, so they are not gathered in a [`Value`].
fn print_table<T: Serialize>(summary: Value, model: &Model, shown: fn(f64) -> T) -> io::Result<()> {
    #[derive(Serialize)]
    struct Table<T> {
        #[serde(flatten)]
        summary: Value,
        /// One matrix, of one row.
        weights: BTreeMap<&'static str, [Vec<T>; 1]>,
        /// The position that each step leads to.
        positions: Vec<String>,
    }

    let (positions, steps) = (model.table().into_iter())
        .map(|(position, value)| (position.to_string(), shown(value)))
        .unzip();
    let table = Table {
        summary,
        weights: [("steps", [steps])].into(),
        positions,
    };

    let mut screen = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut screen, &table)?;
    writeln!(screen)?;
    screen.flush()
}
