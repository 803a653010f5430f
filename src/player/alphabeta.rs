//! Depth-limited search as a player.

/// Not built yet.
#[derive(Debug)]
pub struct AlphaBeta;
