//! The numbers that shape the search, all in one place.
//!
//! Depth is counted in hundredths of a typical move. A score of 200 is log odds of 1.
//!
//! A rule's worth is what the engine loses without it, with the 95% interval: in 500 games against
//! itself at 2,500 nodes a move, with the built-in net.

use crate::gomoku::pattern::Vcf;

/// The depth that each round adds.
pub(super) const DEEPENING: i32 = 70;

/// A round first looks this far to either side of the last round's score.
pub(super) const ASPIRATION_WINDOW: i32 = 49;

/// After a win or a loss is found, so many more rounds look for a quicker or a slower one.
pub(super) const ROUNDS_AFTER_DECISION: u32 = 3;

// What a move costs.

/// The depth that even a move costs of which the net is sure.
pub(super) const MOVE_COST: i32 = 28;

/// What every move of a position costs besides, for each unit of −log of the favourite's chance.
pub(super) const DOUBT_COST: f32 = 76.0;

/// Reductions: what a move costs besides, for each unit by which its score is behind the
/// favourite's. Worth 413 ± 55 Elo.
pub(super) const SURPRISE_COST: f32 = 90.0;

/// Late-move pruning: a move that costs this much more than the depth that is left is not tried.
/// Worth 404 ± 53 Elo.
pub(super) const LATE_MOVE_MARGIN: i32 = 140;

/// The same at the root, where a surprise matters most.
pub(super) const ROOT_LATE_MOVE_MARGIN: i32 = 150;

/// A position with an open three to answer is searched until its depth is this far below zero.
/// Worth −7 ± 30 Elo: nothing that shows in so short a search.
pub(super) const THREAT_EXTENSION: i32 = 90;

// What move ordering adds to the policy. Together these are worth 60 ± 31 Elo.

/// For the move that last refuted a line at the same distance from the root.
pub(super) const KILLER_BONUS: f32 = 1.15;

/// For the move that last refuted the opponent's latest move.
pub(super) const COUNTER_MOVE_BONUS: f32 = 1.1;

/// For a move near one's own last mark.
pub(super) const FOLLOW_UP_BONUS: f32 = 0.25;

/// For a move that has always refuted. One that has always failed loses as much.
pub(super) const HISTORY_BONUS: f32 = 0.65;

/// The share of a move's history that each new result replaces.
pub(super) const HISTORY_RATE: f32 = 0.2;

// Which positions are not searched.

/// Reverse futility: those whose estimate is above beta by this margin, plus this percentage of
/// their depth. Worth 16 ± 30 Elo.
pub(super) const REVERSE_FUTILITY_MARGIN: i32 = 90;
pub(super) const REVERSE_FUTILITY_SLOPE: i32 = 83;

/// Razoring: those that are as far below alpha. Worth 10 ± 31 Elo.
pub(super) const RAZORING_MARGIN: i32 = 230;
pub(super) const RAZORING_SLOPE: i32 = 140;

/// Those that the table has from a search that was at most this much shallower. Depths are so fine
/// that two ways to one position seldom leave the same. Worth 31 ± 31 Elo.
pub(super) const TABLE_SLACK: i32 = 40;

/// The percentage by which an estimate moves towards the score of an earlier search.
/// Worth 29 ± 31 Elo.
pub(super) const TABLE_TRUST: i32 = 50;

/// The search for a VCF in each new position. At the root its length is free. Worth 28 ± 31 Elo.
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
