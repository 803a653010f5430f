//! Scores, for the side to move. An estimate is log odds; a won game is far above any estimate.

use super::tuning::{REVERSE_FUTILITY_MARGIN, REVERSE_FUTILITY_SLOPE};
use crate::gomoku::net::chance;

pub(super) type Score = i32;

/// The score of log odds of 1.
const PER_LOG_ODDS: f32 = 200.0;
const MAX_ESTIMATE: Score = 6000;

/// A five made at once. Each move until then takes 1 off.
const WIN: Score = 30_000;
pub(super) const INFINITE: Score = WIN + 1;

#[inline(always)]
pub(super) fn estimate(log_odds: f32) -> Score {
    ((log_odds * PER_LOG_ODDS) as Score).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}

/// The score of a five that is made with this move, counted from the root.
pub(super) fn win_by(ply: usize) -> Score {
    WIN - ply as Score
}

pub(super) fn is_win(score: Score) -> bool {
    score > MAX_ESTIMATE
}

pub(super) fn is_loss(score: Score) -> bool {
    score < -MAX_ESTIMATE
}

pub(super) fn is_decided(score: Score) -> bool {
    score.abs() > MAX_ESTIMATE
}

/// The moves of both sides until the five, if the score is no estimate.
pub(super) fn moves_to_five(score: Score) -> Option<usize> {
    is_decided(score).then(|| (WIN - score.abs()) as usize)
}

/// The same score, with a five that is so many moves further away.
pub(super) fn delayed(score: Score, moves: Score) -> Score {
    if is_decided(score) {
        score - score.signum() * moves
    } else {
        score
    }
}

pub(super) fn win_chance(score: Score) -> f32 {
    match score {
        _ if is_win(score) => 1.0,
        _ if is_loss(score) => 0.0,
        _ => chance(score as f32 / PER_LOG_ODDS),
    }
}

/// The scores that matter to a search. It stops as soon as it knows that it is outside them.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// The null window, which only asks whether a score is above `alpha`.
    pub(super) fn above(alpha: Score) -> Self {
        let beta = alpha + 1;
        Self { alpha, beta }
    }

    pub(super) fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }

    /// Reverse futility pruning: whether an estimate is so far above a null window that this
    /// depth will not bring it back.
    pub(super) fn prunes(self, estimate: Score, depth: i32) -> bool {
        let least = estimate - REVERSE_FUTILITY_MARGIN - depth * REVERSE_FUTILITY_SLOPE / 100;
        self.is_null() && !is_decided(self.alpha) && least >= self.beta
    }

    pub(super) fn for_opponent(self) -> Self {
        let (alpha, beta) = (-self.beta, -self.alpha);
        Self { alpha, beta }
    }
}
