//! What resuming needs besides the weights.

use super::Lessons;
use crate::net::Adam;

/// The games that the first hunt follows at a time.
const FIRST_WIDTH: usize = 16;

/// Random numbers come from the seed and the game's number, so there is no generator to save.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Progress {
    pub(crate) adam: Adam,
    pub(crate) lessons: Lessons,
    pub(crate) is_review_due: bool,
    pub(crate) is_goal_met: bool,
    pub(crate) hunt_width: usize,
}

impl Progress {
    pub(super) fn new(weights: usize) -> Self {
        Self {
            adam: Adam::new(weights),
            lessons: Lessons::default(),
            is_review_due: true,
            is_goal_met: false,
            hunt_width: FIRST_WIDTH,
        }
    }
}
