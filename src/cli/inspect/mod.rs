//! `dooz inspect`: what is in a model.

mod json;
mod text;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use dooz::draw::weights;

use super::Exit;
use super::args::BoardArgs;
use super::files::OutputFile;
use super::models::{self, Found};
use super::output::{self, note, say};
use super::players::PlayerSpec;

const EXAMPLES: &str = "\
Examples:
  dooz inspect                         the net: its shape, rule weights and recipe
  dooz inspect --out weights.png       the same, and a picture of its weights
  dooz inspect --size 4x4 -k 4         the net for another board
  dooz inspect my.dooz --json          every weight, for a program of your own
  dooz inspect --recipe > my.toml      a recipe to edit, for `dooz train --recipe my.toml`";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A model's path, a built-in model's name, or `net`: the one trained here, else the built-in one
    #[arg(default_value = "net")]
    model: PlayerSpec,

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
    let found = find(args)?;

    // The picture comes first: a reader such as `head` may close the pipe before the text ends.
    if let Some(path) = &args.out {
        let (file, format) = OutputFile::check_picture(path, args.force)?;
        let picture = weights::picture(&found.model, format).context("cannot draw the weights")?;
        file.write(&picture)?;
    }

    let recipe = found.model.recipe();
    match (args.recipe, json) {
        (true, true) => output::json(&serde_json::json!({
            "recipe": recipe,
            "toml": recipe.to_toml(),
        }))?,
        (true, false) => say!("{}", recipe.to_toml().trim_end())?,
        (false, true) => json::print(&found)?,
        (false, false) => text::print(&found)?,
    }

    if let Some(path) = &args.out {
        let name = output::harmless(&path.display().to_string());
        note!("Drew the weights in {name}.");
    }
    Ok(Exit::Done)
}

fn find(args: &Args) -> Result<Found> {
    match &args.model {
        PlayerSpec::Net => models::net(args.board.board()?),
        PlayerSpec::File(path) => {
            let found = models::open(path)?;
            args.board.agree_with(found.model.board(), &found.name)?;
            Ok(found)
        }
        _ => bail!(
            "that player is not a model, so it has no weights to show: give `net` or a model's path"
        ),
    }
}
