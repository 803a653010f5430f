//! The numbers that shape the search, all in one place.
//!
//! Depth is counted in hundredths of a typical move. A score of 200 is log odds of 1.
//!
//! A rule's worth is what the engine loses without it, with the 95% interval: in 500 games against
//! itself at 2,500 nodes a move, with a net that was trained for ten minutes.

use super::score::Score;

/// The depth that each round adds.
pub(super) const DEEPENING: i32 = 78;

/// A round first looks this far to either side of the last round's score.
pub(super) const FIRST_WINDOW: Score = 49;

/// After a win or a loss is found, so many more rounds look for a quicker or a slower one.
pub(super) const ROUNDS_AFTER_DECISION: u32 = 3;

// What a move costs.

/// The depth that even a move costs of which the net is sure.
pub(super) const MOVE_COST: i32 = 36;

/// What every move of a position costs besides, for each unit of −log of the favourite's chance.
pub(super) const DOUBT_COST: f32 = 67.0;

/// What a move costs besides, for each unit by which its score is behind the favourite's.
/// Worth 452 ± 61 Elo.
pub(super) const SURPRISE_COST: f32 = 98.0;

/// A move that costs this much more than the depth that is left is not tried. Worth 455 ± 62 Elo.
pub(super) const OVERDRAFT: i32 = 100;

/// The same at the root, where a surprise matters most.
pub(super) const ROOT_OVERDRAFT: i32 = 150;

// What the hints add to a move's score. Together they are worth 62 ± 28 Elo.

/// For the move that last refuted a line at the same distance from the root.
pub(super) const KILLER_BONUS: f32 = 0.96;

/// For the move that last refuted the opponent's latest move.
pub(super) const COUNTER_BONUS: f32 = 0.89;

/// For a move near one's own last mark.
pub(super) const FOLLOW_UP_BONUS: f32 = 0.25;

/// For a move that has always refuted. One that has always failed loses as much.
pub(super) const HISTORY_BONUS: f32 = 0.77;

/// The share of a move's history that each new result replaces.
pub(super) const HISTORY_RATE: f32 = 0.2;

// Which positions are not searched.

/// Those whose estimate is above beta by this margin, plus this percentage of their depth.
/// Worth 20 ± 27 Elo.
pub(super) const SAFE_MARGIN: Score = 90;
pub(super) const SAFE_SLOPE: i32 = 83;

/// Those that are as far below alpha. Worth −13 ± 27 Elo: nothing that shows in so short a search.
pub(super) const HOPELESS_MARGIN: Score = 135;
pub(super) const HOPELESS_SLOPE: i32 = 126;

/// The percentage by which an estimate moves towards the score of an earlier search.
/// Worth 17 ± 25 Elo.
pub(super) const TABLE_TRUST: i32 = 50;

// The search for a win by fours. Worth 44 ± 25 Elo.

/// Below the root, it follows at most this many in a row.
pub(super) const MAX_FOURS: usize = 12;

/// It gives up after trying this many in all.
pub(super) const MAX_FOURS_TRIED: u32 = 200;
