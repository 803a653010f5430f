//! The flags of `train`, and the recipe that they add up to.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::cli::args::{BoardArgs, LimitArgs, parse_seconds};
use crate::formats::{self, store::Training};
use crate::train::{Model, Recipe, TeacherKind};

const EXAMPLES: &str = "\
Examples:
  dooz train                                learn 3x3 until every move is sharp
  dooz train --hidden 0 --init random       a single layer, without the paper's weights
  dooz train --learner paths                the paper's path memory
  dooz train --learner classic              Rosenblatt's rule on the nine cells, and why it fails
  dooz train --learner q                    Q-learning, with afterstates and symmetry
  dooz train --teacher none                 the perceptron learns from its own games alone
  dooz train --teacher alphabeta:2          a teacher that makes mistakes
  dooz train --set detectors=false          what the line detectors are worth; also symmetry=false
  dooz train --seeds 20                     a curve with a median and a band
  dooz train --size 4x4 -k 4                a larger board, until it is proved unbeatable
  dooz train --size 15x15 --time-limit 60   five in a row, for a minute
  dooz train --size 15x15 --rule renju      renju, where it must know who is Black
  dooz train --recipe my.toml --seed 7      flags override the recipe
  dooz train --resume --games 5000          go on, up to 5,000 games in all";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[arg(long, value_name = "FILE|NAME", help = format!(
        "A TOML file of settings, which flags override, or a built-in recipe: {}",
        Vec::from_iter(formats::recipe_names()).join(", ")
    ))]
    pub(super) recipe: Option<PathBuf>,

    #[command(flatten)]
    board: BoardArgs,

    /// What learns [default: perceptron]
    #[arg(long, value_parser = ["perceptron", "paths", "classic", "q"])]
    learner: Option<String>,

    /// Who teaches: minimax, none, alphabeta:DEPTH or mcts:PLAYOUTS [default: minimax; for q, none]
    #[arg(long, value_parser = |text: &str| TeacherKind::try_from(text.to_owned()))]
    teacher: Option<TeacherKind>,

    /// Where the weights start [default: rules]
    #[arg(long, value_parser = ["rules", "random"])]
    init: Option<String>,

    /// The hidden units; 0 is a single layer [default: 16 on 3x3; 64 with no teacher]
    #[arg(long, value_name = "N")]
    hidden: Option<u32>,

    /// The same seed gives the same weights [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    seed: Option<u64>,

    /// Play exactly this many games in all, instead of stopping at the goal
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=1_000_000_000_000))]
    games: Option<u64>,

    /// Set any key of the recipe, such as learning_rate=0.02
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    set: Vec<String>,

    /// Train this many seeds, log them all, and save the first that meets the goal
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "resume")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
    seeds: u32,

    /// Go on from the saved model
    #[arg(long)]
    pub(super) resume: bool,

    /// Where to save the model [default: dooz-out/BOARD.dooz]
    #[arg(long, value_name = "MODEL")]
    pub(super) out: Option<PathBuf>,

    /// Where to save the log [default: beside the model]
    #[arg(long, value_name = "CSV")]
    pub(super) log: Option<PathBuf>,

    /// Where to save the curve, as .png or .svg [default: beside the model]
    #[arg(long, value_name = "FILE")]
    pub(super) plot: Option<PathBuf>,

    /// Draw no curve
    #[arg(long, conflicts_with = "plot")]
    pub(super) no_plot: bool,

    /// Save a small model that plays the same, but cannot be resumed
    #[arg(long)]
    compact: bool,

    /// Replace output files even if dooz did not write them
    #[arg(long)]
    pub(super) force: bool,

    /// Save and stop after this long [default: 1800, or 600 over 8x8; none with --games]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,

    /// The most memory for the teacher and the prover [default: 3000]
    #[arg(long, value_name = "MB", value_parser = crate::cli::args::megabytes())]
    memory: Option<u32>,
}

impl Args {
    /// The recipe's layers of TOML: the file, and then the flags.
    pub(super) fn layers(&self) -> Result<Vec<String>> {
        let file = self.recipe.as_deref().map(formats::recipe).transpose();
        let file = file.with_context(|| self.cannot())?.unwrap_or_default();
        Ok([vec![file], self.set.clone(), vec![self.flags_as_toml()?]].concat())
    }

    pub(super) fn recipe(&self, layers: &[String], resumed: Option<&Model>) -> Result<Recipe> {
        let layers: Vec<&str> = layers.iter().map(String::as_str).collect();
        let recipe = match resumed {
            Some(model) => model.recipe_to_resume(&layers),
            None => Recipe::from_toml_layers(layers),
        };
        recipe.with_context(|| self.cannot())
    }

    fn cannot(&self) -> String {
        match &self.recipe {
            Some(path) => format!("cannot use the recipe {}", path.display()),
            None => "cannot train".into(),
        }
    }

    fn flags_as_toml(&self) -> Result<String> {
        let BoardArgs { size, k, rule } = self.board;
        let mut flags = serde_json::json!({
            "size": size.map(|(rows, columns)| format!("{rows}x{columns}")),
            "k": k.map(|k| k.min(i64::MAX as usize)),
            "rule": rule,
            "learner": self.learner,
            "teacher": self.teacher,
            "init": self.init,
            "hidden": self.hidden,
            "seed": self.seed,
            "games": self.games,
        });

        if let Some(flags) = flags.as_object_mut() {
            flags.retain(|_, value| !value.is_null());
        }
        Ok(toml::to_string(&flags)?)
    }

    pub(super) fn training(&self, layers: &[String], resumed: Option<Model>) -> Result<Training> {
        let usual = Training::new(self.recipe(layers, resumed.as_ref())?);
        let limits = LimitArgs {
            time_limit: self.time_limit,
            memory: self.memory,
        };

        Ok(Training {
            resumed,
            seeds: self.seeds,
            time: self.time_limit.or(usual.time),
            limits: limits.limits_or(usual.limits),
            compact: self.compact,
            ..usual
        })
    }
}

/// Turns `key=value` into a line of TOML. A value that is no number, `true` or `false` is a string.
fn parse_setting(text: &str) -> Result<String, String> {
    let (key, value) = text
        .split_once('=')
        .ok_or("write it as KEY=VALUE, such as polish=0.5")?;
    let value = value.trim().trim_matches('"');

    let value = match (value.parse::<i64>(), value.parse::<f64>()) {
        (Ok(whole), _) => toml::Value::from(whole),
        (_, Ok(number)) => number.into(),
        _ => value.parse::<bool>().map_or(value.into(), Into::into),
    };
    Ok(toml::Table::from_iter([(key.trim().to_owned(), value)]).to_string())
}
