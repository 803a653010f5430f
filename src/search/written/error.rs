//! Why a written tree was refused, and where.

use std::fmt;

use super::entry::{MAX_NAME_LENGTH, MAX_NESTING, MAX_NODES};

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

    pub(super) fn is_missing_value(&self) -> bool {
        matches!(self.problem, Problem::NoValue(_))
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

/// What a message calls a node.
pub(super) type Title = Box<str>;

pub(super) fn title(name: Option<&str>) -> Title {
    let quoted = name.map(|name| format!("\"{name}\""));
    quoted.as_deref().unwrap_or("a node without a name").into()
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
    #[error(
        "a field of children belongs in a node's record: \
         write {{\"name\": \"A\", \"children\": [3, 6]}}, or only the list"
    )]
    ChildrenField,
    #[error(
        "this gives neither a node's children, an edge nor a leaf's value: \
         write A: [B, C] or (A, B) or B = 3"
    )]
    Unclear,
    #[error("{0} is its own ancestor: a tree has no cycle, so remove an edge that leads back up")]
    Cycle(Title),
    #[error("{0} has two parents, {1} and {2}: give each of them a child with a name of its own")]
    TwoParents(Title, Title, Title),
    #[error("there are two roots, {0} and {1}: make one a child, or check how it is spelled")]
    TwoRoots(Title, Title),
    #[error("{0} has neither children nor a value: give each leaf a number")]
    NoValue(Title),
    #[error("{0} has both children and a value: only a leaf takes a value")]
    ValueAndChildren(Title),
    #[error("{0} is given twice: give each node a name of its own, and describe it once")]
    Twice(Title),
    #[error(
        "{0} is left to chance, but these searches know only MAX and MIN: \
         put its expected value in its place, or rename it if a player moves there"
    )]
    Chance(Title),
    #[error("the nodes called min and max must take turns, level by level: merge or rename them")]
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
    #[error(
        "no tree of this shape has a cut, since that needs a choice for both MAX and MIN: \
         give two levels in a row 2 or more children, as in 2,2 or 3,2,2"
    )]
    NoCut,
    #[error("the tree passes the limit of {MAX_NODES} nodes")]
    TooManyNodes,
    #[error("the tree's nesting passes the limit of {MAX_NESTING} levels")]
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
