//! A game tree that is written out, as in a textbook's exercise.
//!
//! Nested brackets go from `tokens` through `parser`. A tree that is listed node by node goes from
//! `tokens` through `items` and `listing` to `facts`.

mod clues;
mod entry;
mod error;
mod facts;
mod items;
mod listing;
mod number;
mod parser;
mod random;
mod record;
mod sides;
mod tokens;

use std::ops::RangeInclusive;
use std::str::FromStr;

use clues::Clues;
use entry::Entry;
use error::Problem;
pub use error::TreeError;

use super::{Game, Side};

/// A tree such as `[[3,12,8],[2,4,6],[14,5,2]]`, as a [`Game`].
///
/// It may also be listed node by node: as adjacency lists such as `A: [B, 2]` and `B: [3, 6]`, as
/// edges, or as records with a field `children`.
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

impl WrittenTree {
    /// The most nodes that a tree may have, leaves included.
    pub const MAX_NODES: usize = entry::MAX_NODES;

    /// The most levels that a tree may have below its root.
    pub const MAX_NESTING: usize = entry::MAX_NESTING;

    /// Text that holds one of these is always meant as a tree.
    pub const OPENING_BRACKETS: &[char] = &['[', '(', '{', '［', '（'];

    /// Whether a text that may be a tree or a position is meant as a tree, even as a faulty one.
    ///
    /// Without a bracket it must list nodes, as `A: B C` and `B: 3 6` do on two lines, and
    /// `is_position` must say that it is no position.
    pub fn is_meant(text: &str, is_position: impl FnOnce() -> bool) -> bool {
        let lists_nodes = || match items::read(text) {
            Ok(statements) => Clues::of(&statements).any(),
            Err(error) => error == Problem::TooManyNodes.into() || text.contains("->"),
        };
        text.contains(Self::OPENING_BRACKETS) || !is_position() && lists_nodes()
    }

    /// Builds a tree on a flat list of leaves, such as `3 12 8 2 4 6`, with or without brackets,
    /// or `leaves = [3, 12, 8, 2, 4, 6]`.
    ///
    /// `branching` gives the children of a node at each level, from the root down. A single
    /// number holds for as many levels as the leaves need.
    ///
    /// # Errors
    /// If the text is not a flat list, or the leaves do not fill such a tree exactly.
    pub fn from_leaves(text: &str, branching: &[usize]) -> Result<Self, TreeError> {
        let leaves = parser::read_leaves(text)?;
        let shape = levels_for(leaves.len(), branching)?;

        Self::above_leaves(leaves, &shape)
    }

    /// The tree whose levels have these branchings, which multiply to the number of leaves.
    fn above_leaves(mut entries: Vec<Entry>, shape: &[usize]) -> Result<Self, TreeError> {
        let mut level: Vec<usize> = (0..entries.len()).collect();

        for &children in shape.iter().rev() {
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

    /// The tree as nested brackets, such as `[[3,6],[2,8]]`, without its names and sides.
    pub fn to_brackets(&self) -> String {
        self.brackets_of(self.entries.len() - 1)
    }

    fn brackets_of(&self, entry: usize) -> String {
        let Entry {
            children, total, ..
        } = &self.entries[entry];
        if children.is_empty() {
            return total.to_string();
        }

        let children: Vec<String> = children
            .iter()
            .map(|&child| self.brackets_of(child))
            .collect();
        format!("[{}]", children.join(","))
    }

    /// A heuristic for a depth-limited search: the mean of the leaves below a node.
    pub fn mean_of_leaves(&self, place: &Place) -> f64 {
        let entry = &self.entries[place.entry];
        entry.total / f64::from(entry.leaves)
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

/// The nodes of a tree in any form.
fn read_entries(text: &str) -> Result<Vec<Entry>, TreeError> {
    let nested = parser::read_tree(text);
    let is_nameless = |entries: &Vec<Entry>| entries.iter().all(|entry| entry.name.is_none());

    if nested.as_ref().is_ok_and(is_nameless) {
        return nested;
    }
    let statements = match items::read(text) {
        Ok(statements) => statements,
        Err(error) => return nested.or(Err(error)),
    };

    let clues = Clues::of(&statements);
    let listed = || listing::read(&statements, clues);

    if clues.has_records || nested.is_err() && clues.any() {
        return listed();
    }

    // `{1: [2, 3], 2: [4, 5], 3: [6, 7]}` is nested too, but no accident makes its numbers a tree.
    match (clues.shared_numbers > 1).then(listed) {
        Some(Err(error)) if !error.is_missing_value() => nested,
        listed => listed.unwrap_or(nested),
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
        let tree = Self::new(read_entries(text)?);
        let root_side = sides::root_side(&tree.entries)?;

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
