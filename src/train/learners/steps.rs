//! What the two learners with a table share: each files a move under the position it leads to.

use crate::game::Position;

/// A full table still rescores its steps, but stores no new ones.
pub(super) const MAX_STEPS: usize = 4_000_000;

/// With symmetry, turned and mirrored positions share a key.
pub(super) fn step_key(after: &Position, is_symmetric: bool) -> (u64, u64) {
    if is_symmetric {
        return after.class_key();
    }

    let (own, other) = after.sides();
    (own.bits(), other.bits())
}
