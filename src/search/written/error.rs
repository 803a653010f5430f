//! Why a written tree was refused, and where.

use std::fmt;

use super::WrittenTree;
use super::parser::MAX_NAME_LENGTH;

/// Why a written tree was refused. It prints with the line and the column, if it has them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct TreeError {
    problem: Problem,
    spot: Option<Spot>,
}

impl TreeError {
    /// The line and the column of the fault, both counted from 1. A column is a character.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.spot.map(|spot| (spot.line, spot.column))
    }
}

impl fmt::Display for TreeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.spot {
            Some(spot) => write!(formatter, "{spot}: {}", self.problem),
            None => self.problem.fmt(formatter),
        }
    }
}

impl From<Problem> for TreeError {
    fn from(problem: Problem) -> Self {
        Self {
            problem,
            spot: None,
        }
    }
}

/// A place in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) line: usize,
    pub(super) column: usize,
}

impl fmt::Display for Spot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 1 {
            write!(formatter, "line {}, ", self.line)?;
        }
        write!(formatter, "column {}", self.column)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Problem {
    #[error("there is no tree: write one like [[3,6],[2,8]]")]
    Nothing,
    #[error("a number or an opening bracket is missing here")]
    MissingNode,
    #[error("these brackets are empty: a node needs at least one child")]
    NoChildren,
    #[error("the bracket at {opened} is never closed: add '{close}'")]
    Unclosed { opened: Spot, close: char },
    #[error("the bracket at {opened} needs '{close}' to close it")]
    Mismatched { opened: Spot, close: char },
    #[error("this bracket closes nothing: remove it")]
    StrayClose,
    #[error("the tree has already ended: put one pair of brackets around all of it")]
    AfterTheEnd,
    #[error("this quotation mark is never closed")]
    UnclosedQuote,
    #[error("{0:?} is not a number: write one like 3, -2 or 0.5")]
    NotANumber(String),
    #[error("a leaf must lie from -1e15 to 1e15: for infinity, write a large number")]
    OutOfRange,
    #[error("{0:?} is not a number, and as a name it needs a value: write name:3 or name[3,6]")]
    NameAlone(String),
    #[error("a name may have up to {MAX_NAME_LENGTH} characters: shorten it")]
    LongName,
    #[error("a field of children is not read: write each node as \"name\": [its children]")]
    ChildrenField,
    #[error("the nodes named min and max must take turns, level by level: merge or rename them")]
    SidesDoNotAlternate,
    #[error("a comma is missing before this bracket")]
    MissingComma,
    #[error(
        "this list mixes separators: put a comma between all leaves, and write decimals like 2.5"
    )]
    MixedSeparators,
    #[error("a comma separates leaves: write 1000 and 0.05, and no leaf with a leading zero")]
    LeadingZero,
    #[error("a branching needs a flat list of leaves, but this bracket starts a node")]
    NotFlat,
    #[error(
        "the number of leaves, {leaves}, is not a power of {children}: \
         check the list, or give a branching for each level, such as 3,2,2 for 12 leaves"
    )]
    NotAPower { leaves: usize, children: usize },
    #[error("the branchings must multiply to the number of leaves, which is {leaves}")]
    WrongProduct { leaves: usize },
    #[error("the tree passes the limit of {} nodes", WrittenTree::MAX_NODES)]
    TooManyNodes,
    #[error(
        "the tree's nesting passes the limit of {} levels",
        WrittenTree::MAX_NESTING
    )]
    TooDeep,
}

impl Problem {
    pub(super) fn at(self, spot: Spot) -> TreeError {
        TreeError {
            problem: self,
            spot: Some(spot),
        }
    }
}
