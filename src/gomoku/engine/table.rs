//! The transposition table: what the search has found out, for positions that it meets again.

use std::sync::atomic::{AtomicU64, Ordering};

use prefetch_index::prefetch_index;

use super::score::{self, Score, Window};
use super::tuning::{TABLE_SLACK, TABLE_TRUST};
use crate::game::Cell;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    pub(super) best: Option<Cell>,
}

/// The bits of a packed entry's fields, from the lowest. The key's highest bits fill the rest.
const SCORE_BITS: u32 = 16;
const DEPTH_BITS: u32 = 14;
const BEST_BITS: u32 = 9;
const BOUND_BITS: u32 = 2;
const FIELD_BITS: u32 = SCORE_BITS + DEPTH_BITS + BEST_BITS + BOUND_BITS;

/// An entry is one word, so threads share the table without locks and never see half of one.
pub(super) struct Table {
    pub(super) slots: Vec<AtomicU64>,
}

impl Table {
    /// `slots` is a power of two.
    pub(super) fn new(slots: usize) -> Self {
        // Zeroed memory costs nothing until it is used, and the conversion reuses it.
        let slots = vec![0; slots].into_iter().map(AtomicU64::new).collect();
        Self { slots }
    }

    /// The entry for a position that is `ply` moves from the root.
    #[inline(always)]
    pub(super) fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let mut word = self.slots[self.place(key)].load(Ordering::Relaxed);
        if word >> FIELD_BITS != key >> FIELD_BITS {
            return None;
        }

        let mut take = |bits: u32| {
            let field = word & ((1 << bits) - 1);
            word >>= bits;
            field as usize
        };
        Some(Entry {
            score: score::delayed((take(SCORE_BITS) as i16).into(), ply as Score),
            depth: take(DEPTH_BITS) as i32,
            best: take(BEST_BITS).checked_sub(1).map(Cell::from_index),
            bound: match take(BOUND_BITS) {
                1 => Bound::Exact,
                2 => Bound::Lower,
                3 => Bound::Upper,
                _ => return None,
            },
        })
    }

    /// A five is stored by its distance from the position, which holds wherever that is met.
    #[inline(always)]
    pub(super) fn put(&self, key: u64, ply: usize, entry: Entry) {
        let score = score::delayed(entry.score, -(ply as Score));
        let depth = entry.depth.clamp(0, (1 << DEPTH_BITS) - 1);

        let mut word = key >> FIELD_BITS;
        word = word << BOUND_BITS | (entry.bound as u64 + 1);
        word = word << BEST_BITS | entry.best.map_or(0, Cell::number) as u64;
        word = word << DEPTH_BITS | depth as u64;
        word = word << SCORE_BITS | u64::from(score as u16);

        self.slots[self.place(key)].store(word, Ordering::Relaxed);
    }

    /// Starts to bring a position's entry from memory, so that other work hides the wait.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch_index(&self.slots, self.place(key));
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        key as usize & (self.slots.len() - 1)
    }
}

impl Entry {
    pub(super) fn new(score: Score, bound: Bound, depth: i32, best: Option<Cell>) -> Self {
        Self {
            score,
            bound,
            depth,
            best,
        }
    }

    /// The net's `estimate`, moved towards this score where that says more.
    #[inline(always)]
    pub(super) fn refine(&self, estimate: Score) -> Score {
        let says_more = match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score > estimate,
            Bound::Upper => self.score < estimate,
        };

        if says_more && !score::is_decided(self.score) {
            estimate + (self.score - estimate) * TABLE_TRUST / 100
        } else {
            estimate
        }
    }

    /// Whether this settles a search to `depth` in this window.
    #[inline(always)]
    pub(super) fn settles(&self, depth: i32, Window { alpha, beta }: Window) -> bool {
        // A bare estimate has no depth, and stands for no search.
        let slack = if self.depth > 0 { TABLE_SLACK } else { 0 };
        let is_deep = self.depth + slack >= depth;

        match self.bound {
            Bound::Exact => is_deep || score::is_decided(self.score),
            Bound::Lower => self.score >= beta && (is_deep || score::is_win(self.score)),
            Bound::Upper => self.score <= alpha && (is_deep || score::is_loss(self.score)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_comes_back_at_its_extremes() {
        let table = Table::new(1024);
        let last_cell = Some(Cell::from_index(399));

        for entry in [
            (-score::win_by(9), Bound::Upper, 0, None),
            (score::win_by(9), Bound::Lower, 16_000, last_cell),
            (-1, Bound::Exact, 1, Some(Cell::from_index(0))),
        ] {
            let (score, bound, depth, best) = entry;
            table.put(u64::MAX, 4, Entry::new(score, bound, depth, best));

            let found = table.get(u64::MAX, 4).unwrap();
            assert_eq!((found.score, found.bound, found.depth, found.best), entry);
        }
        assert!(table.get(u64::MAX >> 1, 4).is_none() && table.get(0, 0).is_none());
    }
}
