//! A game tree that is written out in brackets, as in a textbook's exercise.

mod error;
mod parser;
mod tokens;

use std::ops::RangeInclusive;
use std::str::FromStr;

use error::Problem;
pub use error::TreeError;

use super::{Game, Side};

/// A tree such as `[[3,12,8],[2,4,6],[14,5,2]]`, as a [`Game`].
///
/// The sides alternate. MAX moves at the root, unless nodes named `min` or `max` say otherwise.
/// An action is a child's number, from 1.
///
/// ```
/// use dooz::search::{Search, WrittenTree};
///
/// let tree: WrittenTree = "A[B[3, 6], C[2, 8]]".parse()?;
/// let trace = Search::alpha_beta(&tree).record(100)?;
///
/// assert_eq!(trace.decision().value(), 3.0);
/// assert_eq!(trace.pruned_leaves(), [8.0]);
/// assert_eq!(trace.narrate(&trace.steps()[0]), "Enter A, where MAX moves, with α=-∞ β=+∞.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct WrittenTree {
    /// Children come before their parent, so the root is last.
    entries: Vec<Entry>,
    root_side: Side,
    utilities: RangeInclusive<f64>,
}

/// A node of a [`WrittenTree`]: the state of that game. It means nothing to another tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    entry: usize,
    side: Side,
}

#[derive(Clone, Debug)]
struct Entry {
    name: Option<Box<str>>,
    children: Box<[usize]>,
    /// The sum of the leaves below; for a leaf, its number.
    total: f64,
    leaves: u32,
}

impl Entry {
    fn leaf(number: f64) -> Self {
        Self {
            name: None,
            children: Box::default(),
            total: number,
            leaves: 1,
        }
    }

    fn above(children: &[usize], entries: &[Self]) -> Self {
        Self {
            name: None,
            children: children.into(),
            total: children.iter().map(|&child| entries[child].total).sum(),
            leaves: children.iter().map(|&child| entries[child].leaves).sum(),
        }
    }
}

impl WrittenTree {
    /// The most nodes that a tree may have, leaves included.
    pub const MAX_NODES: usize = 1_000_000;

    /// The most levels that a tree may have below its root.
    pub const MAX_NESTING: usize = 200;

    /// Builds a tree on a flat list of leaves, such as `3 12 8 2 4 6`, with or without brackets.
    ///
    /// `branching` gives the children of a node at each level, from the root down. A single
    /// number holds for as many levels as the leaves need.
    ///
    /// # Errors
    /// If the text is not a flat list, or the leaves do not fill such a tree exactly.
    pub fn from_leaves(text: &str, branching: &[usize]) -> Result<Self, TreeError> {
        let mut entries = parser::read_leaves(text)?;
        let mut level: Vec<usize> = (0..entries.len()).collect();

        for &children in levels_for(entries.len(), branching)?.iter().rev() {
            if entries.len() + level.len() / children > Self::MAX_NODES {
                return Err(Problem::TooManyNodes.into());
            }

            let first = entries.len();
            for family in level.chunks(children) {
                entries.push(Entry::above(family, &entries));
            }
            level = (first..entries.len()).collect();
        }
        Ok(Self::new(entries))
    }

    /// The same tree, with this side to move at the root.
    #[must_use]
    pub fn with_root(self, root_side: Side) -> Self {
        Self { root_side, ..self }
    }

    /// How many nodes the tree has, leaves included.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// A heuristic for a depth-limited search: the mean of the leaves below a node.
    pub fn mean_of_leaves(&self, place: &Place) -> f64 {
        let entry = &self.entries[place.entry];
        entry.total / f64::from(entry.leaves)
    }

    /// The side at the root that puts each node named `min` or `max` on such a level.
    fn root_side_by_names(&self) -> Result<Side, Problem> {
        let mut is_roots_level = vec![true; self.entries.len()];
        let mut root_side = None;

        for (index, entry) in self.entries.iter().enumerate().rev() {
            for &child in &entry.children {
                is_roots_level[child] = !is_roots_level[index];
            }

            let named = match entry.name.as_deref() {
                _ if entry.children.is_empty() => continue,
                Some(name) if name.eq_ignore_ascii_case("max") => Side::Max,
                Some(name) if name.eq_ignore_ascii_case("min") => Side::Min,
                _ => continue,
            };
            let implied = if is_roots_level[index] {
                named
            } else {
                named.other()
            };

            if *root_side.get_or_insert(implied) != implied {
                return Err(Problem::SidesDoNotAlternate);
            }
        }
        Ok(root_side.unwrap_or(Side::Max))
    }

    fn new(entries: Vec<Entry>) -> Self {
        let leaves = entries.iter().filter(|entry| entry.children.is_empty());
        let numbers = leaves.map(|leaf| leaf.total);
        let lowest = numbers.clone().fold(f64::INFINITY, f64::min);
        let highest = numbers.fold(f64::NEG_INFINITY, f64::max);

        Self {
            entries,
            root_side: Side::Max,
            utilities: lowest..=highest,
        }
    }
}

/// The branching at each level of a tree with this many leaves.
fn levels_for(leaves: usize, branching: &[usize]) -> Result<Vec<usize>, Problem> {
    let levels = match *branching {
        [children] if children > 1 => vec![children; leaves.ilog(children).max(1) as usize],
        _ => branching.to_vec(),
    };

    if levels.len() > WrittenTree::MAX_NESTING {
        return Err(Problem::TooDeep);
    }

    let places = levels
        .iter()
        .try_fold(1_usize, |places, &children| places.checked_mul(children));

    match *branching {
        _ if places == Some(leaves) => Ok(levels),
        [children] => Err(Problem::NotAPower { leaves, children }),
        _ => Err(Problem::WrongProduct { leaves }),
    }
}

impl FromStr for WrittenTree {
    type Err = TreeError;

    fn from_str(text: &str) -> Result<Self, TreeError> {
        let tree = Self::new(parser::read_tree(text)?);
        let root_side = tree.root_side_by_names()?;

        Ok(tree.with_root(root_side))
    }
}

impl Game for WrittenTree {
    type State = Place;
    type Action = usize;

    fn initial_state(&self) -> Place {
        Place {
            entry: self.entries.len() - 1,
            side: self.root_side,
        }
    }

    fn to_move(&self, place: &Place) -> Side {
        place.side
    }

    fn actions(&self, place: &Place) -> impl Iterator<Item = usize> {
        1..self.entries[place.entry].children.len() + 1
    }

    fn result(&self, place: &Place, child: &usize) -> Place {
        Place {
            entry: self.entries[place.entry].children[child - 1],
            side: place.side.other(),
        }
    }

    fn is_terminal(&self, place: &Place) -> bool {
        self.entries[place.entry].children.is_empty()
    }

    fn utility(&self, place: &Place) -> f64 {
        self.entries[place.entry].total
    }

    fn utility_range(&self) -> RangeInclusive<f64> {
        self.utilities.clone()
    }

    fn state_name(&self, place: &Place) -> Option<String> {
        self.entries[place.entry].name.as_deref().map(String::from)
    }

    fn is_written_out(&self) -> bool {
        true
    }
}
