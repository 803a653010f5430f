//! A player that is ready to move.

use crate::game::text::harmless;
use crate::player::{Agent, Player};

/// A player, with its name.
pub struct Loaded<P: ?Sized = dyn Agent> {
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

impl From<Loaded<dyn Player>> for Loaded {
    fn from(Loaded { name, player }: Loaded<dyn Player>) -> Self {
        let player = Box::new(player);
        Self { name, player }
    }
}
