//! What a review shows for a goal that is not met.

use crate::game::{Cells, Position};

/// A position that the learner still gets wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The position.
    pub position: Position,
    /// The wrong moves that it might make.
    pub wrong: Cells,
    /// The moves that the goal asks for.
    pub right: Cells,
}

impl Fault {
    pub(super) fn find(position: Position, choices: Cells, right: Cells) -> Option<Self> {
        let wrong = choices - right;
        (!wrong.is_empty()).then_some(Self {
            position,
            wrong,
            right,
        })
    }
}
