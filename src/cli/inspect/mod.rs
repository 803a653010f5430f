//! `dooz inspect`: what is in a model.

mod json;
mod patterns;
mod text;

use std::path::PathBuf;

use crate::arena::loader::{Models, PlayerName};
use crate::draw::weights;
use crate::formats::store::AnyModel;
use anyhow::{Context, Result, bail};
use serde_json::json;

use super::Exit;
use super::args::BoardArgs;
use super::files::OutputFile;
use super::output::{self, note, say};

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
    let (name, model) = find(args)?;

    if let Some(path) = &args.out {
        let (file, format) = OutputFile::check_picture(path, args.force)?;
        let picture = match &model {
            AnyModel::Small(model) => weights::picture(model, format),
            AnyModel::Large(model) => weights::gomoku_picture(model, format),
        };
        file.write(&picture.context("cannot draw the weights")?)?;
    }

    let (recipe, toml) = match &model {
        AnyModel::Small(model) => (json!(model.recipe()), model.recipe().to_toml()),
        AnyModel::Large(model) => (json!(model.recipe()), model.recipe().to_toml()),
    };
    match (args.recipe, json) {
        (true, true) => output::json(&json!({ "recipe": recipe, "toml": toml }))?,
        (true, false) => say!("{}", toml.trim_end())?,
        (false, true) => json::print(&name, &model, recipe)?,
        (false, false) => text::print(&name, &model, &toml)?,
    }

    if let Some(path) = &args.out {
        note!("Drew the weights in {}.", output::shown(path));
    }
    Ok(Exit::Done)
}

/// The model to show, and its name.
fn find(args: &Args) -> Result<(String, AnyModel)> {
    let models = Models::default();

    match &args.model {
        PlayerName::Net => {
            let variant = args.board.variant()?;

            let found = match variant.small() {
                Some(board) => models.net(board).map(|it| (it.name, it.model.into())),
                None => (models.large_net(variant.five()?)).map(|it| (it.name, it.model.into())),
            };
            Ok(found?)
        }
        PlayerName::Model(path) => {
            let found = models.open(path)?;
            let board = found.board(args.board.choice())?;

            if found.model.small().is_none() {
                board.five()?;
            }
            Ok((found.name, found.model))
        }
        _ => bail!(
            "that player is not a model, so it has no weights to show: give `net` or a model's path"
        ),
    }
}
