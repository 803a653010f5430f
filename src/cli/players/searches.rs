//! Makes the `alphabeta:DEPTH` and `mcts:PLAYOUTS` players.

use anyhow::{Context, Result};
use dooz::limits::Limits;
use dooz::player::{AlphaBeta, Mcts, Player};

use crate::cli::output;

/// No game is longer than the largest board has cells.
const MAX_DEPTH: u32 = 64;
const MAX_PLAYOUTS: u32 = 1_000_000_000;

pub(super) fn alphabeta(depth: &str, limits: Limits) -> Result<Box<dyn Player>> {
    let depth = amount(depth, "a depth", MAX_DEPTH, "alphabeta:4")?;
    Ok(Box::new(AlphaBeta::new(depth as usize, limits)))
}

pub(super) fn mcts(playouts: &str, limits: Limits) -> Result<Box<dyn Player>> {
    let playouts = amount(playouts, "a number of playouts", MAX_PLAYOUTS, "mcts:1000")?;
    Ok(Box::new(Mcts::new(playouts, limits)))
}

fn amount(text: &str, what: &str, most: u32, example: &str) -> Result<u32> {
    let amount = text.trim().parse().ok();

    amount
        .filter(|amount| (1..=most).contains(amount))
        .with_context(|| {
            let most = output::count(most.into());
            format!("the player needs {what} from 1 to {most} after its colon, as in {example}")
        })
}
