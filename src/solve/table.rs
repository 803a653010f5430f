//! The solver's transposition table.

use crate::game::random::scramble;

const FIRST_BUCKETS: usize = 256;

/// A position up to symmetry, and whether the defender only blocks. The whole key is stored, so a
/// hit is never a hash collision.
pub(super) type Key = ((u64, u64), bool);

/// The key's parts are fields of their own, so that the others fill its padding.
#[derive(Clone, Copy, Default)]
struct Entry {
    marks: (u64, u64),
    blocks_only: bool,
    /// The attacker wins within this many moves; 0 if no win is known.
    wins_within: u8,
    /// The attacker does not win within this many moves.
    safe_within: u8,
    /// The logarithm of the nodes that the answer cost; 0 in an unused entry.
    effort: u8,
}

impl Entry {
    fn key(&self) -> Key {
        (self.marks, self.blocks_only)
    }
}

type Bucket = [Entry; 4];

/// A hash table that starts tiny, doubles up to its cap, and then forgets its cheapest answers.
pub(super) struct Table {
    buckets: Vec<Bucket>,
    used: usize,
    max_buckets: usize,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        // While the table doubles, the old half-sized one is still alive.
        let max_buckets = bytes / size_of::<Bucket>() / 3 * 2;
        Self {
            buckets: vec![Bucket::default(); FIRST_BUCKETS],
            used: 0,
            max_buckets,
        }
    }

    /// Whether the attacker wins within `moves`, if that follows from an earlier search.
    pub(super) fn look_up(&self, key: Key, moves: u8) -> Option<bool> {
        let bucket = &self.buckets[self.slot(key)];
        let entry = bucket.iter().find(|entry| entry.key() == key)?;

        if entry.wins_within != 0 && entry.wins_within <= moves {
            Some(true)
        } else {
            (moves <= entry.safe_within).then_some(false)
        }
    }

    pub(super) fn store(&mut self, key: Key, moves: u8, wins: bool, nodes: u64) {
        if self.used > self.buckets.len() * 2 && self.buckets.len() * 2 <= self.max_buckets {
            self.grow();
        }

        let entry = self.entry_for(key);
        entry.effort = entry.effort.max(nodes.max(1).ilog2() as u8 + 1);
        if wins {
            entry.wins_within = moves;
        } else {
            entry.safe_within = moves;
        }
    }

    /// The entry that holds `key`, made in place of the bucket's cheapest if there is none.
    fn entry_for(&mut self, key: Key) -> &mut Entry {
        let slot = self.slot(key);
        let entry = self.buckets[slot]
            .iter_mut()
            .min_by_key(|entry| (entry.key() != key, entry.effort))
            .expect("a bucket has entries");

        self.used += usize::from(entry.effort == 0);
        if entry.key() != key {
            *entry = Entry::default();
            (entry.marks, entry.blocks_only) = key;
        }
        entry
    }

    fn grow(&mut self) {
        let doubled = vec![Bucket::default(); self.buckets.len() * 2];
        let old = std::mem::replace(&mut self.buckets, doubled);
        self.used = 0;

        for entry in old.iter().flatten().filter(|entry| entry.effort > 0) {
            *self.entry_for(entry.key()) = *entry;
        }
    }

    fn slot(&self, (marks, _): Key) -> usize {
        scramble(marks.0 ^ scramble(marks.1)) as usize & (self.buckets.len() - 1)
    }
}
