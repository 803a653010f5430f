//! What the search has found out, kept for positions that it meets again.

use super::score::{self, Score};
use crate::gomoku::rules::Cell;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    pub(super) best: Option<Cell>,
}

/// An entry in its packed form: the key's upper half, and then the fields.
type Slot = [u32; 3];

pub(super) struct Table {
    slots: Vec<Slot>,
}

impl Table {
    /// A table for about so many positions, within so many bytes.
    pub(super) fn new(positions: usize, bytes: usize) -> Self {
        Self {
            // Zeroed memory costs nothing until it is used.
            slots: vec![[0; 3]; Self::slots_for(positions, bytes)],
        }
    }

    pub(super) fn slots_for(positions: usize, bytes: usize) -> usize {
        1 << positions.min(bytes / size_of::<Slot>()).max(1024).ilog2()
    }

    pub(super) fn slots(&self) -> usize {
        self.slots.len()
    }

    /// The entry for a position that is `ply` moves from the root.
    #[inline(always)]
    pub(super) fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let [check, numbers, rest] = self.slots[self.place(key)];

        let bound = match rest >> 16 {
            _ if check != (key >> 32) as u32 => return None,
            1 => Bound::Exact,
            2 => Bound::AtLeast,
            3 => Bound::AtMost,
            _ => return None,
        };
        Some(Entry {
            score: score::delayed((numbers as i16).into(), ply as Score),
            bound,
            depth: (numbers >> 16) as i32,
            best: usize::from(rest as u16)
                .checked_sub(1)
                .map(Cell::from_index),
        })
    }

    /// A five is stored by its distance from the position, which holds wherever that is met.
    #[inline(always)]
    pub(super) fn put(&mut self, key: u64, ply: usize, entry: Entry) {
        let score = score::delayed(entry.score, -(ply as Score));
        let best = entry.best.map_or(0, Cell::number) as u32;
        let place = self.place(key);

        self.slots[place] = [
            (key >> 32) as u32,
            u32::from(score as u16) | (entry.depth.max(0) as u32) << 16,
            best | (entry.bound as u32 + 1) << 16,
        ];
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        key as usize & (self.slots.len() - 1)
    }
}

impl Entry {
    /// Whether this settles a search to `depth` for a score between `alpha` and `beta`.
    #[inline(always)]
    pub(super) fn settles(&self, depth: i32, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Exact => self.depth >= depth || score::is_decided(self.score),
            Bound::AtLeast => {
                self.score >= beta && (self.depth >= depth || score::is_win(self.score))
            }
            Bound::AtMost => {
                self.score <= alpha && (self.depth >= depth || score::is_loss(self.score))
            }
        }
    }
}
