//! The numbers that shape the search, all in one place.
//!
//! Depth is counted in hundredths of a typical move. A score of 200 is log odds of 1.
//! The numbers were tuned together by SPSA, in games of the engine against itself.

use crate::gomoku::pattern::Vcf;

/// The depth that each round adds.
pub(super) const DEEPENING: i32 = 70;

/// A round first looks this far to either side of the last round's score.
pub(super) const ASPIRATION_WINDOW: i32 = 40;

/// After a win or a loss is found, so many more rounds look for a quicker or a slower one.
pub(super) const ROUNDS_AFTER_DECISION: u32 = 3;

// What every move of a position costs.

/// The depth that a move costs of which the net is sure.
pub(super) const MOVE_COST: i32 = 17;

/// More for each unit of −log of the favourite's chance.
pub(super) const DOUBT_COST: f32 = 100.0;

/// Less where an open three must be answered, down to the least that any move costs.
pub(super) const DEFENCE_DISCOUNT: i32 = 42;
pub(super) const LEAST_COST: i32 = 4;

/// More where no earlier search has left a best move, and this one is deeper than so much.
pub(super) const UNGUIDED_COST: i32 = 38;
pub(super) const UNGUIDED_DEPTH: i32 = 250;

// Reductions: what a move costs besides, unless it is the first.

/// For each unit by which its score is behind the favourite's.
pub(super) const SURPRISE_COST: f32 = 102.0;

/// For each move that was tried before it, up to so many.
pub(super) const RANK_COST: i32 = 13;
pub(super) const MAX_RANK: i32 = 12;

/// Less for an open three or a four, which leaves few answers.
pub(super) const THREAT_DISCOUNT: i32 = 55;

/// Less where the earlier moves fell short of the estimate: this percentage of the gap, up to a limit.
pub(super) const SHORTFALL_DISCOUNT: i32 = 30;
pub(super) const MAX_SHORTFALL: i32 = 600;

/// Late-move pruning: a move that costs this much more than the depth that is left is not tried.
pub(super) const LATE_MOVE_MARGIN: i32 = 190;

/// A position with an open three to answer is searched until its depth is this far below zero.
pub(super) const THREAT_EXTENSION: i32 = 110;

// What move ordering adds to the policy.

/// For the move that last refuted a line at the same distance from the root.
pub(super) const KILLER_BONUS: f32 = 0.9;

/// For the move that last refuted the opponent's latest move.
pub(super) const COUNTER_MOVE_BONUS: f32 = 0.75;

/// For a move near one's own last mark.
pub(super) const FOLLOW_UP_BONUS: f32 = 0.38;

/// For a move that has always refuted. One that has always failed loses as much.
pub(super) const HISTORY_BONUS: f32 = 0.75;

/// The share of a move's history that each new result replaces.
pub(super) const HISTORY_RATE: f32 = 0.22;

// Which positions are not searched.

/// Reverse futility: those whose estimate is above beta by this margin, plus this percentage of
/// their depth.
pub(super) const REVERSE_FUTILITY_MARGIN: i32 = 140;
pub(super) const REVERSE_FUTILITY_SLOPE: i32 = 73;

/// Those that the table has from a search that was at most this much shallower. Depths are so fine
/// that two ways to one position seldom leave the same.
pub(super) const TABLE_SLACK: i32 = 35;

/// The percentage by which an estimate moves towards the score of an earlier search.
pub(super) const TABLE_TRUST: i32 = 70;

/// The search for a VCF in each new position. At the root its length is free.
pub(super) const VCF: Vcf = Vcf {
    length: 12,
    tries: 200,
    only_in_line: true,
};

/// The one that sifts the root's moves when several are ranked. Its fours may lie anywhere.
pub(super) const RANKING_VCF: Vcf = Vcf {
    length: usize::MAX,
    tries: 300,
    only_in_line: false,
};
