//! Random trees, for exercises.

use rand::RngExt;

use super::WrittenTree;
use super::entry::{Entry, MAX_NESTING, MAX_NODES};
use super::error::{Problem, TreeError};
use crate::game::random::generator;
use crate::search::{Search, Side};

/// The leaves of a small tree are drawn from the numbers up to this one.
const SMALL_NUMBERS: usize = 20;

impl WrittenTree {
    /// A random tree in which alpha-beta makes at least one cut. The same seed gives the same tree.
    ///
    /// `shape` gives the children of a node at each level, from the root down. The leaves are whole
    /// numbers from 1 that all differ, so no answer depends on how a textbook breaks ties.
    ///
    /// ```
    /// use dooz::search::{Search, Side, WrittenTree};
    ///
    /// let tree = WrittenTree::random(&[3, 2, 2], Side::Max, 7)?;
    ///
    /// assert!(!Search::alpha_beta(&tree).record(100)?.pruned_leaves().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no tree of this shape has a cut, or the shape passes the limits of a tree.
    pub fn random(shape: &[usize], root_side: Side, seed: u64) -> Result<Self, TreeError> {
        let leaves = count_leaves(shape)?;
        if leaves == 0 || !allows_cut(shape) {
            return Err(Problem::NoCut.into());
        }

        let mut generator = generator(seed, 0);
        let mut numbers: Vec<usize> = (1..=leaves.max(SMALL_NUMBERS)).collect();

        // Even in the smallest shape, one shuffle in three has a cut.
        loop {
            for place in 0..leaves {
                let other = generator.random_range(place as u32..numbers.len() as u32);
                numbers.swap(place, other as usize);
            }

            let entries = numbers[..leaves].iter().map(|&it| Entry::leaf(it as f64));
            let tree = Self::above_leaves(entries.collect(), shape)?.with_root(root_side);

            let search = Search::alpha_beta(&tree).run();
            if search.is_ok_and(|decision| decision.nodes() < tree.size() as u64) {
                return Ok(tree);
            }
        }
    }
}

fn count_leaves(shape: &[usize]) -> Result<usize, Problem> {
    if shape.len() > MAX_NESTING {
        return Err(Problem::TooDeep);
    }

    let times = |leaves: usize, &children| leaves.checked_mul(children);
    let leaves = shape.iter().try_fold(1, times);
    leaves
        .filter(|&leaves| leaves <= MAX_NODES)
        .ok_or(Problem::TooManyNodes)
}

/// A cut skips one side's choice because of a choice that the other side has higher up.
fn allows_cut(shape: &[usize]) -> bool {
    let has_choice = |first_level| {
        let mut levels = shape.iter().skip(first_level).step_by(2);
        levels.any(|&children| children > 1)
    };
    has_choice(0) && has_choice(1)
}
