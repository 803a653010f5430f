//! The three rules of five in a row.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Mark;
use super::text::shortened;

/// Whether a line of more than five wins, and whether X has forbidden moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five in a row win, for both sides.
    Standard,
    /// O wins with five or more. X wins with exactly five, and may make no [`Foul`].
    Renju,
}

/// Why X may not play on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Foul {
    /// Six or more in a row.
    #[error("an overline")]
    Overline,
    /// Two fours at once, which may lie on one line.
    #[error("two fours")]
    DoubleFour,
    /// Two threes at once, each of which an allowed move would make a straight four.
    #[error("two threes")]
    DoubleThree,
}

impl Rule {
    pub(crate) const ALL: [Self; 3] = [Self::Freestyle, Self::Standard, Self::Renju];

    /// Whether `length` marks of `side` in a row win, where `k` are needed.
    pub(crate) fn wins_with(self, side: Mark, length: usize, k: usize) -> bool {
        match (self, side) {
            (Self::Freestyle, _) | (Self::Renju, Mark::O) => length >= k,
            (Self::Standard, _) | (Self::Renju, Mark::X) => length == k,
        }
    }

    /// The sides that play a game of their own. Where both play the same, X stands for them.
    pub(crate) fn distinct_sides(self) -> &'static [Mark] {
        &Mark::BOTH[..=usize::from(self == Self::Renju)]
    }

    /// Whether some moves are forbidden to `side`.
    #[inline(always)]
    pub(crate) fn restricts(self, side: Mark) -> bool {
        self == Self::Renju && side == Mark::X
    }
}

/// A name that is none of the rules'.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "dooz does not play the rule {0:?}: \
     give freestyle (five or more win), standard (exactly five) or renju"
)]
pub struct UnknownRule(String);

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
        })
    }
}

impl FromStr for Rule {
    type Err = UnknownRule;

    fn from_str(text: &str) -> Result<Self, UnknownRule> {
        let is_named = |rule: &Self| rule.to_string().eq_ignore_ascii_case(text.trim());
        let rule = Self::ALL.into_iter().find(is_named);
        rule.ok_or_else(|| UnknownRule(shortened(text, 24)))
    }
}
