//! Which game is played: the board's size, the length of a line, and whether a longer one wins.
//!
//! ```
//! use dooz::game::variant::{Rule, Variant};
//!
//! let gomoku = Variant::new((15, 15), None, Rule::Standard)?;
//!
//! assert_eq!(gomoku.to_string(), "15x15 k5 standard");
//! assert_eq!(gomoku.small(), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::game::move_list;
use crate::game::text::shortened;
use crate::game::{self, Board, BoardError};

/// The longest side of any board.
pub const MAX_SIDE: usize = 20;

/// Whether a line of more than five wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five in a row win, for both sides.
    Standard,
}

/// A game that dooz plays. With a side over 8 it is five in a row, in [`gomoku`](crate::gomoku).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) k: usize,
    pub(crate) rule: Rule,
}

/// What was asked of a game. The rest is left to a model, a position or a default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardChoice {
    /// The rows and the columns.
    pub size: Option<(usize, usize)>,
    /// How many marks in a row win.
    pub k: Option<usize>,
    /// Whether a longer line wins too.
    pub rule: Option<Rule>,
}

/// Why a game is not one that dooz plays.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// Too few or too many rows or columns.
    #[error("a {0}x{1} board is out of range: rows and columns go from 1 to {MAX_SIDE}")]
    Size(usize, usize),
    /// A large board with this k.
    #[error(
        "k = {0} is out of range: with a side over 8 the game is five in a row, so leave k out"
    )]
    NotFive(usize),
    /// The board is not for five in a row.
    #[error("{0} is not five in a row: that needs k = 5, and a side of at least 5")]
    NoRoom(Variant),
    /// The standard rule on a small board.
    #[error("the standard rule needs a side over 8: on smaller boards a longer line wins too")]
    SmallStandard,
    /// A rule of this name is not played.
    #[error(
        "dooz does not play the rule {0:?}: \
         give freestyle (five or more win) or standard (exactly five)"
    )]
    UnknownRule(String),
    /// A text is no size.
    #[error("write the size as ROWSxCOLS, such as 4x5, with sides from 1 to {MAX_SIDE}")]
    NoSize,
    /// A text is no game's name.
    #[error("write the board as in \"4x5 k4\"")]
    NoName,
    /// A small board is out of range.
    #[error(transparent)]
    Small(#[from] BoardError),
}

impl Variant {
    /// The game on so many rows and columns. Unless given, k is 3 up to 8×8 and 5 beyond.
    ///
    /// # Errors
    /// If a side is not from 1 to 20, or k or the rule does not go with the size.
    pub fn new(size: (usize, usize), k: Option<usize>, rule: Rule) -> Result<Self, VariantError> {
        let (rows, columns) = size;
        if rows.min(columns) == 0 || rows.max(columns) > MAX_SIDE {
            return Err(VariantError::Size(rows, columns));
        }

        match (Self::is_large_size(size), k, rule) {
            (true, None | Some(5), _) => Ok(Self {
                rows,
                columns,
                k: 5,
                rule,
            }),
            (true, Some(k), _) => Err(VariantError::NotFive(k)),
            (false, _, Rule::Standard) => Err(VariantError::SmallStandard),
            (false, _, Rule::Freestyle) => Ok(Board::new(rows, columns, k.unwrap_or(3))?.into()),
        }
    }

    /// Whether so many rows and columns are more than a small board has.
    pub fn is_large_size((rows, columns): (usize, usize)) -> bool {
        rows.max(columns) > game::MAX_SIDE
    }

    /// The rows and the columns.
    pub fn size(self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// How many marks in a row win.
    pub fn k(self) -> usize {
        self.k
    }

    /// Whether a longer line wins too.
    pub fn rule(self) -> Rule {
        self.rule
    }

    /// The column letter and row number of the cell with this number: `b1` for 2.
    pub fn coordinate(self, cell: usize) -> String {
        let index = cell.saturating_sub(1);
        move_list::name((index / self.columns, index % self.columns))
    }

    /// What people call the cell with this number: the number up to nine cells, else its coordinate.
    pub fn cell_name(self, cell: usize) -> String {
        if self.rows * self.columns <= 9 {
            cell.to_string()
        } else {
            self.coordinate(cell)
        }
    }

    /// The command line's flags for this game, each with a space before it. 3×3 needs none.
    pub fn flags(self) -> String {
        let size = format!(" --size {}x{}", self.rows, self.columns);

        match (self.small(), self.rule) {
            (Some(small), _) if small == Board::classic() => String::new(),
            (Some(_), _) => format!("{size} -k {}", self.k),
            (None, Rule::Freestyle) => size,
            (None, rule) => format!("{size} --rule {rule}"),
        }
    }

    /// The same game as a small board, if it is one.
    pub fn small(self) -> Option<Board> {
        let board = Board::new(self.rows, self.columns, self.k).ok();
        board.filter(|_| self.rule == Rule::Freestyle)
    }
}

impl BoardChoice {
    /// A choice of these parts.
    pub fn new(size: Option<(usize, usize)>, k: Option<usize>, rule: Option<Rule>) -> Self {
        Self { size, k, rule }
    }

    /// The game that is asked for. What is left open is `fallback`'s, as far as it fits the size.
    ///
    /// # Errors
    /// As for [`Variant::new`].
    pub fn or(self, fallback: Variant) -> Result<Variant, VariantError> {
        let size = self.size.unwrap_or(fallback.size());
        let is_large = Variant::is_large_size(size);

        let k = self.k.or((!is_large).then_some(fallback.k));
        let rule = self.rule.or(is_large.then_some(fallback.rule));
        Variant::new(size, k, rule.unwrap_or_default())
    }
}

impl From<Variant> for BoardChoice {
    fn from(board: Variant) -> Self {
        Self::new(Some(board.size()), Some(board.k), Some(board.rule))
    }
}

impl TryFrom<Variant> for Board {
    type Error = BoardError;

    fn try_from(board: Variant) -> Result<Self, BoardError> {
        Self::new(board.rows, board.columns, board.k)
    }
}

impl From<Board> for Variant {
    fn from(board: Board) -> Self {
        Self {
            rows: board.rows(),
            columns: board.columns(),
            k: board.k(),
            rule: Rule::Freestyle,
        }
    }
}

/// Prints as `3x3 k3`, `15x15 k5` or `15x15 k5 standard`.
impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{} k{}", self.rows, self.columns, self.k)?;

        match self.rule {
            Rule::Freestyle => Ok(()),
            rule => write!(formatter, " {rule}"),
        }
    }
}

/// Reads the name that a game prints.
impl FromStr for Variant {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, VariantError> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (size, k, rule) = match words[..] {
            [size, k] => (size, k, Rule::Freestyle),
            [size, k, rule] => (size, k, rule.parse()?),
            _ => return Err(VariantError::NoName),
        };

        match (parse_size(size), k.strip_prefix('k').map(str::parse)) {
            (Ok(size), Some(Ok(k))) => Self::new(size, Some(k), rule),
            _ => Err(VariantError::NoName),
        }
    }
}

/// Reads `4x5` as rows and columns. One number gives both.
///
/// # Errors
/// If the text is neither. The range is checked by [`Variant::new`].
pub fn parse_size(text: &str) -> Result<(usize, usize), VariantError> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));

    let size = rows.trim().parse().ok().zip(columns.trim().parse().ok());
    size.ok_or(VariantError::NoSize)
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
        })
    }
}

impl FromStr for Rule {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, VariantError> {
        match text.trim().to_lowercase().as_str() {
            "freestyle" => Ok(Self::Freestyle),
            "standard" => Ok(Self::Standard),
            _ => Err(VariantError::UnknownRule(shortened(text, 24))),
        }
    }
}
