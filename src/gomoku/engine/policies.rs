//! The policies that a search has computed. They are dear, and each round needs the last one's again.

use rustc_hash::FxHashMap;

use crate::gomoku::net::POLICY_ONE;

/// Scores are kept in steps of this size.
const STEP: i32 = POLICY_ONE / 16;

pub(super) struct Policies {
    /// For each position's key and number of moves, where its moves start.
    starts: FxHashMap<(u64, usize), usize>,
    /// For each position and move, the steps by which its score is behind the favourite's.
    behind: Vec<u8>,
    max_moves: usize,
}

impl Policies {
    /// It forgets everything whenever it holds so many moves, and takes at most 2 bytes for each.
    pub(super) fn new(max_moves: usize) -> Self {
        Self {
            starts: FxHashMap::default(),
            behind: Vec::new(),
            max_moves,
        }
    }

    /// The scores of a position's moves, less the favourite's. A root may ask again for only some
    /// of them, so it matters how many `moves` there are.
    #[inline(always)]
    pub(super) fn recall<'a>(
        &mut self,
        key: u64,
        moves: usize,
        compute: impl FnOnce() -> &'a [i32],
    ) -> impl Iterator<Item = i32> {
        // A position takes about as much room in the map as 48 moves do.
        if self.behind.len() + 48 * self.starts.len() > self.max_moves {
            self.starts.clear();
            self.behind.clear();
        }
        let start = *self.starts.entry((key, moves)).or_insert(self.behind.len());

        if start == self.behind.len() {
            let scores = compute();
            let highest = scores.iter().copied().max().unwrap_or(0);
            let steps = |&score: &i32| (highest.abs_diff(score) / STEP as u32).min(255) as u8;
            self.behind.extend(scores.iter().map(steps));
        }
        (self.behind[start..start + moves].iter()).map(|&steps| -STEP * i32::from(steps))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fewer_moves_of_a_known_position_get_their_own_scores() {
        let mut policies = Policies::new(1000);
        let (all, some) = ([0, -STEP, -5 * STEP], [0, -4 * STEP]);

        assert!(policies.recall(7, 3, || &all).eq(all));
        assert!(policies.recall(7, 2, || &some).eq(some));
        assert!(policies.recall(7, 3, || unreachable!()).eq(all));
    }
}
