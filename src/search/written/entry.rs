//! The nodes of a written tree, and their limits.

use crate::search::Side;

pub(super) const MAX_NODES: usize = 1_000_000;
pub(super) const MAX_NESTING: usize = 200;
pub(super) const MAX_NAME_LENGTH: usize = 60;

/// A node, in a list where children come before their parent.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) name: Option<Box<str>>,
    /// Who moves here, if the text says so apart from the name.
    pub(super) side: Option<Side>,
    pub(super) children: Box<[usize]>,
    /// The sum of the leaves below; for a leaf, its number.
    pub(super) total: f64,
    pub(super) leaves: u32,
}

impl Entry {
    pub(super) fn leaf(number: f64) -> Self {
        Self {
            total: number,
            leaves: 1,
            ..Self::above(&[], &[])
        }
    }

    pub(super) fn above(children: &[usize], entries: &[Self]) -> Self {
        Self {
            name: None,
            side: None,
            children: children.into(),
            total: children.iter().map(|&child| entries[child].total).sum(),
            leaves: children.iter().map(|&child| entries[child].leaves).sum(),
        }
    }
}
