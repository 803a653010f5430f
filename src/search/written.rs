//! A game tree that is written out, as in a textbook's exercise. `formats/tree` reads one.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::{Game, Search, Side};
use crate::game::random::generator;

pub(crate) const MAX_NODES: usize = 1_000_000;

/// The most levels that a tree may have below its root.
pub(crate) const MAX_LEVELS: usize = 200;

/// The leaves of a small random tree are drawn from the numbers up to this one.
const SMALL_NUMBERS: usize = 20;

/// A tree such as `[[3,12,8],[2,4,6],[14,5,2]]`, as a [`Game`]. The sides alternate, and an action
/// is a child's number, from 1.
///
/// ```
/// use dooz::search::{Search, WrittenTree};
///
/// let tree: WrittenTree = "A[B[3, 6], C[2, 8]]".parse()?;
/// let trace = Search::alpha_beta(&tree).record(100)?;
///
/// assert_eq!(trace.decision.value, 3.0);
/// assert_eq!(trace.pruned_leaves, [8.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct WrittenTree {
    /// Children come before their parent, so the root is last.
    entries: Vec<Entry>,
    /// Who moves at the root.
    pub root_side: Side,
}

#[derive(Clone, Debug)]
struct Entry {
    name: Option<Box<str>>,
    children: Box<[usize]>,
    /// The sum of the leaves below; for a leaf, its number.
    total: f64,
    leaves: u32,
}

/// A node of a [`WrittenTree`]: the state of that game. It means nothing to another tree.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    entry: usize,
    side: Side,
}

/// Why there is no tree of some shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum ShapeError {
    #[error("the tree passes the limit of {MAX_NODES} nodes")]
    TooManyNodes,
    #[error("the tree's nesting passes the limit of {MAX_LEVELS} levels")]
    TooDeep,
    #[error(
        "the number of leaves, {0}, is not a power of {1}: \
         check the list, or give a branching for each level, such as 3,2,2 for 12 leaves"
    )]
    NotAPower(usize, usize),
    #[error("the branchings must multiply to the number of leaves, which is {0}")]
    WrongProduct(usize),
    #[error(
        "no tree of this shape has a cut, since that needs a choice for both MAX and MIN: \
         give two levels in a row 2 or more children, as in 2,2 or 3,2,2"
    )]
    NoCut,
}

impl WrittenTree {
    /// It becomes a game with its first node.
    pub(crate) const EMPTY: Self = Self {
        entries: Vec::new(),
        root_side: Side::Max,
    };

    /// The tree above these leaves, with their names. `shape` gives the children of a node at each
    /// level, from the root down. A single number holds for as many levels as the leaves need.
    pub(crate) fn above(
        leaves: &[(Option<&str>, f64)],
        shape: &[usize],
    ) -> Result<Self, ShapeError> {
        let count = leaves.len();
        let (shape, misfit) = match *shape {
            [children] => {
                let levels = count.checked_ilog(children).unwrap_or(1).max(1);
                let misfit = ShapeError::NotAPower(count, children);
                (vec![children; levels as usize], misfit)
            }
            _ => (shape.to_vec(), ShapeError::WrongProduct(count)),
        };
        if count_leaves(&shape)? != count || count == 0 {
            return Err(misfit);
        }

        let mut tree = Self::EMPTY;
        let add_leaf = |&(name, number)| tree.add_leaf(name, number);
        let mut level: Vec<usize> = leaves.iter().map(add_leaf).collect();

        for &children in shape.iter().rev() {
            let families = level.chunks(children);
            level = families.map(|it| tree.add_node(None, it)).collect();
        }
        Ok(tree)
    }

    /// A random tree in which alpha-beta makes at least one cut. The same seed gives the same tree.
    ///
    /// `shape` gives the children of a node at each level, from the root down. The leaves are whole
    /// numbers from 1 that all differ, so no answer depends on how a textbook breaks ties.
    pub fn random(shape: &[usize], root_side: Side, seed: u64) -> Result<Self, ShapeError> {
        let count = count_leaves(shape)?;

        // A cut skips one side's choice because of a choice that the other side has higher up.
        let has_choice = |first_level| shape.iter().skip(first_level).step_by(2).any(|&it| it > 1);
        if count == 0 || !has_choice(0) || !has_choice(1) {
            return Err(ShapeError::NoCut);
        }

        let mut generator = generator(seed, 0);
        let numbers = 1..=count.max(SMALL_NUMBERS);
        let mut leaves: Vec<_> = numbers.map(|number| (None, number as f64)).collect();

        // Even in the smallest shape, one shuffle in three has a cut.
        loop {
            for place in 0..count {
                let other = generator.random_range(place as u32..leaves.len() as u32);
                leaves.swap(place, other as usize);
            }

            let mut tree = Self::above(&leaves[..count], shape)?;
            tree.root_side = root_side;

            let search = Search::alpha_beta(&tree).run();
            if search.is_ok_and(|decision| decision.nodes < tree.entries.len() as u64) {
                return Ok(tree);
            }
        }
    }

    pub(crate) fn add_leaf(&mut self, name: Option<&str>, number: f64) -> usize {
        let leaf = self.add_node(name, &[]);
        (self.entries[leaf].total, self.entries[leaf].leaves) = (number, 1);
        leaf
    }

    /// Adds a node above some that were added before, and gives its number.
    pub(crate) fn add_node(&mut self, name: Option<&str>, children: &[usize]) -> usize {
        let below = || children.iter().map(|&child| &self.entries[child]);

        self.entries.push(Entry {
            name: name.map(Into::into),
            children: children.into(),
            total: below().map(|child| child.total).sum(),
            leaves: below().map(|child| child.leaves).sum(),
        });
        self.entries.len() - 1
    }

    /// A heuristic for a depth-limited search: the mean of the leaves below a node.
    pub(crate) fn mean_of_leaves(&self, place: &Place) -> f64 {
        let entry = &self.entries[place.entry];
        entry.total / f64::from(entry.leaves)
    }

    /// The tree as nested brackets, such as `[[3,6],[2,8]]`, without its names and sides.
    pub(crate) fn to_brackets(&self) -> String {
        self.brackets_of(self.entries.len() - 1)
    }

    fn brackets_of(&self, entry: usize) -> String {
        let entry = &self.entries[entry];
        let children = entry.children.iter().map(|&child| self.brackets_of(child));

        match &children.collect::<Vec<_>>()[..] {
            [] => entry.total.to_string(),
            children => format!("[{}]", children.join(",")),
        }
    }
}

/// The leaves of a tree of this shape, if it keeps to the limits.
fn count_leaves(shape: &[usize]) -> Result<usize, ShapeError> {
    let (mut level, mut nodes) = (1_usize, 1_usize);

    for &children in shape {
        level = level.saturating_mul(children);
        nodes = nodes.saturating_add(level);
    }
    match nodes {
        _ if shape.len() > MAX_LEVELS => Err(ShapeError::TooDeep),
        ..=MAX_NODES => Ok(level),
        _ => Err(ShapeError::TooManyNodes),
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
        let leaves = self.entries.iter().filter(|it| it.children.is_empty());
        let numbers = leaves.map(|leaf| leaf.total);
        numbers.clone().fold(f64::INFINITY, f64::min)..=numbers.fold(f64::NEG_INFINITY, f64::max)
    }

    fn state_name(&self, place: &Place) -> Option<String> {
        self.entries[place.entry].name.as_deref().map(String::from)
    }

    fn action_number(&self, child: &usize) -> usize {
        *child
    }

    fn is_written_out(&self) -> bool {
        true
    }
}
