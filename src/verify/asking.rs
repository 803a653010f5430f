//! Asking a player for moves, with its answers checked.

use rayon::prelude::*;

use crate::game::{Cell, Position};
use crate::player::{Coverage, Player, PlayerError};

/// One legal move of the player's.
pub(super) fn pick(
    player: &dyn Player,
    position: &Position,
    seed: u64,
) -> Result<Cell, PlayerError> {
    match player.pick(position, seed)? {
        cell if position.legal_moves().contains(cell) => Ok(cell),
        _ => Err(PlayerError::NoMove),
    }
}

/// Does some work with `players` for each item, on all cores if that cannot change the result.
///
/// A player that is only observed may have a memory, so it gets its questions in order.
pub(super) fn for_each<T: Sync, R: Send>(
    players: &[&dyn Player],
    items: &[T],
    work: impl Fn(&T) -> Result<R, PlayerError> + Send + Sync,
) -> Result<Vec<R>, PlayerError> {
    let may_remember = |player: &&dyn Player| player.nature().coverage() == Coverage::Observed;

    if players.iter().any(may_remember) {
        items.iter().map(work).collect()
    } else {
        items.par_iter().map(work).collect()
    }
}
