//! Monte Carlo tree search as a player.

/// Not built yet.
#[derive(Debug)]
pub struct Mcts;
