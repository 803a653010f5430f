//! Starts an `exec:` player.

use anyhow::{Result, bail};
use dooz::player::Player;

#[derive(clap::Args, Clone)]
pub(super) struct ExecArgs {}

pub(super) fn start(_command: &str, _args: &ExecArgs) -> Result<Box<dyn Player>> {
    bail!("this player is not built yet")
}
