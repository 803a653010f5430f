//! A player that is ready to move.

use crate::game::text::harmless;
use crate::gomoku;
use crate::gomoku::any::AnyPosition;
use crate::player::{Player, PlayerError};

/// A player, with its name.
#[non_exhaustive]
pub struct Loaded<P: ?Sized = dyn Player> {
    /// What to call it in a report. It is safe to print.
    pub name: String,
    /// The player.
    pub player: Box<P>,
}

impl<P: ?Sized> Loaded<P> {
    pub(super) fn new(name: impl ToString, player: Box<P>) -> Self {
        let name = harmless(&name.to_string());
        Self { name, player }
    }
}

/// A player for a board of any size.
pub enum AnyPlayer {
    /// No side is over 8.
    Small(Loaded),
    /// Five in a row, with a side over 8.
    Large(Loaded<dyn gomoku::Player>),
}

impl AnyPlayer {
    /// What to call it in a report.
    pub fn name(&self) -> &str {
        match self {
            Self::Small(loaded) => &loaded.name,
            Self::Large(loaded) => &loaded.name,
        }
    }

    /// The number of the cell that it plays. The seed breaks ties.
    ///
    /// # Errors
    /// If the player cannot answer, or the game is over.
    pub fn pick(&mut self, position: &AnyPosition, seed: u64) -> Result<usize, PlayerError> {
        match (self, position) {
            (Self::Small(loaded), AnyPosition::Small(position)) => {
                Ok(loaded.player.pick(position, seed)?.number())
            }
            (Self::Large(loaded), AnyPosition::Large(position)) => {
                Ok(loaded.player.pick(position, seed)?.number())
            }
            _ => Err(PlayerError::NoMove),
        }
    }
}
