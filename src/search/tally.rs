//! What a Monte Carlo search counts at each node.

use std::ops::Range;

/// A node of the growing tree: the move that leads to it, and how its playouts went.
pub(super) struct Tally<A> {
    pub(super) action: Option<A>,
    pub(super) visits: u32,
    /// The mean result, for MAX.
    pub(super) mean: f64,
    /// 1 / √visits. It is read far more often than it changes.
    pub(super) doubt: f32,
    pub(super) children: Range<u32>,
}

impl<A> Tally<A> {
    pub(super) fn new(action: Option<A>) -> Self {
        Self {
            action,
            visits: 0,
            mean: 0.0,
            doubt: 0.0,
            children: 0..0,
        }
    }

    pub(super) fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}
