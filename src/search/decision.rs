//! The outcome of any search.

/// What a search concluded, and the work that it took.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision<A> {
    pub(super) value: f64,
    pub(super) best: Option<A>,
    pub(super) nodes: u64,
    pub(super) is_exact: bool,
}

impl<A> Decision<A> {
    /// What the initial state is worth to MAX.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The move to make, or `None` if the game is over.
    pub fn best(&self) -> Option<&A> {
        self.best.as_ref()
    }

    /// How many nodes the search visited, with the root and the leaves.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the value rests on utilities alone, with no heuristic and no sampling.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }
}
