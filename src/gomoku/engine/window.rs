//! Alpha and beta.

use super::score::{self, Score};
use super::tuning::{HOPELESS_MARGIN, HOPELESS_SLOPE, SAFE_MARGIN, SAFE_SLOPE};

/// The scores that matter to a search. It stops as soon as it knows that it is outside them.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// The window that only asks whether a score is above `alpha`.
    pub(super) fn above(alpha: Score) -> Self {
        Self {
            alpha,
            beta: alpha + 1,
        }
    }

    pub(super) fn is_narrow(self) -> bool {
        self.beta == self.alpha + 1
    }

    /// Whether an estimate is so far outside a narrow window that this depth will not bring it back.
    pub(super) fn is_out_of_reach(self, estimate: Score, depth: i32) -> bool {
        let is_safe = estimate - SAFE_MARGIN - depth * SAFE_SLOPE / 100 >= self.beta;
        let is_hopeless = estimate + HOPELESS_MARGIN + depth * HOPELESS_SLOPE / 100 <= self.alpha;

        self.is_narrow() && !score::is_decided(self.alpha) && (is_safe || is_hopeless)
    }

    pub(super) fn for_opponent(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }
}
