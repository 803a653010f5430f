//! A set of cells, as one bit for each.

use std::ops::{BitAnd, BitOr};

use crate::game::{Cell, MAX_CELLS};

/// Rounded up to fill whole vector registers.
const WORDS: usize = MAX_CELLS.div_ceil(64).next_power_of_two();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet([u64; WORDS]);

impl CellSet {
    #[inline(always)]
    pub(crate) fn set(&mut self, cell: Cell, is_member: bool) {
        let (word, bit) = (&mut self.0[cell.index() / 64 % WORDS], cell.index() % 64);
        *word = *word & !(1 << bit) | u64::from(is_member) << bit;
    }

    #[inline(always)]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64 % WORDS] >> (cell.index() % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    pub(crate) fn first(&self) -> Option<Cell> {
        self.into_iter().next()
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.set(cell, true));
        set
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Members;

    #[inline(always)]
    fn into_iter(self) -> Members {
        Members {
            set: self,
            word: 0,
            left: self.0[0],
        }
    }
}

pub(crate) struct Members {
    set: CellSet,
    word: usize,
    left: u64,
}

impl Iterator for Members {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        while self.left == 0 {
            self.word += 1;
            self.left = *self.set.0.get(self.word)?;
        }

        let bit = self.left.trailing_zeros() as usize;
        self.left &= self.left - 1;
        Some(Cell::from_index(64 * self.word + bit))
    }
}
