//! A cell, and a set of cells.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

/// A cell of a board. People number cells from 1, in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// The cell's number, counted from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// The cell's place in a list of the board's cells, counted from 0.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Its bit in a set of [`Cells`], on a small board.
    pub(crate) fn bit(self) -> u64 {
        1 << self.0
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(formatter)
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number().serialize(serializer)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Cell({self})")
    }
}

/// A set of a small board's cells. It iterates in reading order, and prints as `1 5 9`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells(u64);

impl Cells {
    pub(crate) const NONE: Self = Self(0);

    /// Bit `i` stands for the cell with index `i`.
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    pub(crate) fn best_by_key<K: PartialOrd>(self, mut key_of: impl FnMut(Cell) -> K) -> Self {
        let mut best = Self::NONE;
        let mut best_key = None;

        for cell in self {
            let key = Some(key_of(cell));
            if key > best_key {
                best = cell.into();
                best_key = key;
            } else if key == best_key {
                best.insert(cell);
            }
        }
        best
    }

    /// How many cells the set holds.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The cells' numbers, from the lowest.
    pub fn numbers(self) -> Vec<usize> {
        self.iter().map(Cell::number).collect()
    }

    pub(crate) fn to_vec(self) -> Vec<Cell> {
        self.iter().collect()
    }

    /// Whether the set holds no cell.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `cell`.
    pub fn contains(self, cell: Cell) -> bool {
        cell.index() < 64 && self.0 & cell.bit() != 0
    }

    /// Whether every cell of this set is in `other` too.
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0 |= cell.bit();
    }

    /// The cell with the lowest number.
    pub fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    /// The cells in reading order.
    pub fn iter(self) -> CellIter {
        CellIter(self.0)
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self(cell.bit())
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self(cells.into_iter().fold(0, |bits, cell| bits | cell.bit()))
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = CellIter;

    fn into_iter(self) -> CellIter {
        self.iter()
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<String> = self.iter().map(|cell| cell.to_string()).collect();
        formatter.pad(&numbers.join(" "))
    }
}

impl serde::Serialize for Cells {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Cells({self})")
    }
}

/// The iterator over a [`Cells`].
#[derive(Clone, Debug)]
pub struct CellIter(u64);

impl Iterator for CellIter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.0 == 0 {
            return None;
        }

        let lowest = Cell(self.0.trailing_zeros() as u16);
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.0.count_ones() as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for CellIter {}
