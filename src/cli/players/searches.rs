//! Makes the `alphabeta:DEPTH` and `mcts:PLAYOUTS` players.

use anyhow::{Result, bail};
use dooz::limits::Limits;
use dooz::player::Player;

pub(super) fn alphabeta(_depth: &str, _limits: Limits) -> Result<Box<dyn Player>> {
    bail!("this player is not built yet")
}

pub(super) fn mcts(_playouts: &str, _limits: Limits) -> Result<Box<dyn Player>> {
    bail!("this player is not built yet")
}
