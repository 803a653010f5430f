//! `dooz inspect`: what is in a model.

mod gomoku;
mod json;
mod text;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use dooz::draw::weights;
use dooz::roster::{Found, Models, PlayerName};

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

/// The model to show.
enum Subject {
    Small(Found),
    Large(Found<dooz::gomoku::Model>),
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let subject = find(args)?;

    if let Some(path) = &args.out {
        let (file, format) = OutputFile::check_picture(path, args.force)?;
        let picture = match &subject {
            Subject::Small(found) => weights::picture(&found.model, format),
            Subject::Large(found) => weights::gomoku_picture(&found.model, format),
        };
        file.write(&picture.context("cannot draw the weights")?)?;
    }

    match &subject {
        Subject::Small(Found { model, .. }) if args.recipe => {
            print_recipe(model.recipe(), &model.recipe().to_toml(), json)?
        }
        Subject::Large(Found { model, .. }) if args.recipe => {
            print_recipe(model.recipe(), &model.recipe().to_toml(), json)?
        }
        Subject::Small(found) if json => json::print(found)?,
        Subject::Small(found) => text::print(found)?,
        Subject::Large(found) if json => gomoku::print_json(found)?,
        Subject::Large(found) => gomoku::print_text(found)?,
    }

    if let Some(path) = &args.out {
        let name = output::harmless(&path.display().to_string());
        note!("Drew the weights in {name}.");
    }
    Ok(Exit::Done)
}

fn print_recipe(recipe: &impl serde::Serialize, toml: &str, json: bool) -> std::io::Result<()> {
    if json {
        output::json(&serde_json::json!({ "recipe": recipe, "toml": toml }))
    } else {
        say!("{}", toml.trim_end())
    }
}

fn find(args: &Args) -> Result<Subject> {
    let models = Models::default();

    match &args.model {
        PlayerName::Net => {
            let variant = args.board.variant()?;

            Ok(match variant.small() {
                Some(board) => Subject::Small(models.net(board)?),
                None => Subject::Large(models.large_net(variant.try_into()?)?),
            })
        }
        PlayerName::Model(path) => {
            let found = models.open(path)?;
            let board = found.board(args.board.choice())?;

            if found.model.small().is_some() {
                return Ok(Subject::Small(found.small()?));
            }
            dooz::gomoku::Board::try_from(board)?;
            Ok(Subject::Large(found.large()?))
        }
        _ => bail!(
            "that player is not a model, so it has no weights to show: give `net` or a model's path"
        ),
    }
}
