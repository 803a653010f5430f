//! The numbers that shape the search, all in one place.
//!
//! Depth is counted in hundredths of a typical move. A score of 200 is log odds of 1.

use super::score::Score;

/// The depth that each round adds.
pub(super) const DEEPENING: i32 = 70;

/// The depth that even a move costs of which the net is sure.
pub(super) const MOVE_COST: i32 = 30;

/// What every move of a position costs besides, for each unit of −log of the favourite's chance.
pub(super) const DOUBT_COST: f32 = 60.0;

/// What a move costs besides, for each unit by which its score is behind the favourite's.
pub(super) const SURPRISE_COST: f32 = 80.0;

/// A move that costs this much more than the depth that is left is not tried.
pub(super) const OVERDRAFT: i32 = 40;

/// The same at the root, where a surprise matters most.
pub(super) const ROOT_OVERDRAFT: i32 = 140;

/// What a move's score gains if it last refuted a line at the same distance from the root.
pub(super) const KILLER_BONUS: f32 = 1.4;

/// A position is not searched if its estimate is above beta by this margin, plus its depth.
pub(super) const SAFE_MARGIN: Score = 100;

/// Nor if it is below alpha by this margin, plus its depth. A win by fours is looked for first.
pub(super) const HOPELESS_MARGIN: Score = 120;

/// A round first looks this far to either side of the last round's score.
pub(super) const FIRST_WINDOW: Score = 40;

/// After a win or a loss is found, so many more rounds look for a quicker or a slower one.
pub(super) const ROUNDS_AFTER_DECISION: u32 = 3;

/// Below the root, the search for a win by fours follows at most this many in a row.
pub(super) const MAX_FOURS: usize = 12;

/// It gives up after trying this many in all.
pub(super) const MAX_FOURS_TRIED: u32 = 200;
