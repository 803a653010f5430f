//! What a Python function takes, and what it returns.

use std::fmt;
use std::str::FromStr;

const MAX_SIGN: usize = 16;

/// How a function is called. By default it is `best_move`, gets a flat list of `"X"`, `"O"` and
/// `" "`, and returns an index from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Form {
    /// Its name, unless the player's name has one.
    pub function: String,
    /// The shape of the board that it gets.
    pub layout: Layout,
    /// What stands in the cells.
    pub signs: Signs,
    /// How it names its move.
    pub returns: Returns,
}

/// The shape of the board that a function gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// `flat`: a list of the cells.
    Flat,
    /// `nested`: a list of the rows, each a list.
    Nested,
    /// `string`: the cells in one string.
    String,
}

/// How a function names its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Returns {
    /// `index`: a number from 0.
    Index,
    /// `cell`: a number from 1, or a name such as `b2`.
    Cell,
    /// `row-col`: a row and a column, from 0.
    RowAndColumn,
    /// `row-col-1`: the same, from 1.
    RowAndColumnFromOne,
}

/// The signs for X, O and an empty cell, written as `X,O,space` or `1,-1,0`.
///
/// `None` and whole numbers are Python's. For an empty cell, `index` is its own number from 0,
/// and `cell` is its number from 1 as a string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signs(String);

/// Why a text is no part of a [`Form`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FormError(&'static str);

impl Default for Form {
    fn default() -> Self {
        Self {
            function: "best_move".into(),
            layout: Layout::Flat,
            signs: Signs("X,O,space".into()),
            returns: Returns::Index,
        }
    }
}

impl Form {
    /// That of the project in CS50's course on AI: `minimax(board)`, with rows of `"X"`, `"O"` and
    /// `None`, returns a row and a column.
    pub fn cs50() -> Self {
        Self {
            function: "minimax".into(),
            layout: Layout::Nested,
            signs: Signs("X,O,None".into()),
            returns: Returns::RowAndColumn,
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Flat => "flat",
            Self::Nested => "nested",
            Self::String => "string",
        })
    }
}

impl FromStr for Layout {
    type Err = FormError;

    fn from_str(text: &str) -> Result<Self, FormError> {
        let all = [Self::Flat, Self::Nested, Self::String];
        named(text, all).ok_or(FormError("give flat, nested or string"))
    }
}

impl fmt::Display for Returns {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Index => "index",
            Self::Cell => "cell",
            Self::RowAndColumn => "row-col",
            Self::RowAndColumnFromOne => "row-col-1",
        })
    }
}

impl FromStr for Returns {
    type Err = FormError;

    fn from_str(text: &str) -> Result<Self, FormError> {
        let all = [
            Self::Index,
            Self::Cell,
            Self::RowAndColumn,
            Self::RowAndColumnFromOne,
        ];
        named(text, all).ok_or(FormError("give index, cell, row-col or row-col-1"))
    }
}

impl fmt::Display for Signs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

impl FromStr for Signs {
    type Err = FormError;

    fn from_str(text: &str) -> Result<Self, FormError> {
        let is_plain = |sign: &str| sign.len() <= MAX_SIGN && !sign.contains(char::is_control);

        match text.split(',').collect::<Vec<_>>()[..] {
            [x, o, empty]
                if x != o
                    && x != empty
                    && o != empty
                    && [x, o, empty].into_iter().all(is_plain) =>
            {
                Ok(Self(text.to_owned()))
            }
            _ => Err(FormError(
                "give three different short signs for X, O and an empty cell, such as X,O,space or \
                 X,O,None or 1,-1,0",
            )),
        }
    }
}

fn named<T: ToString>(text: &str, all: impl IntoIterator<Item = T>) -> Option<T> {
    all.into_iter().find(|it| it.to_string() == text)
}
