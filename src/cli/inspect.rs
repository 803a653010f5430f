//! Not built yet.

use super::Exit;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: &Args, _json: bool) -> anyhow::Result<Exit> {
    anyhow::bail!("this command is not built yet")
}
