//! What "unbeatable" asks of a player.

use crate::game::{Board, Mark, Outcome, Position};
use crate::limits::Undecided;
use crate::solve::{Oracle, Value};

/// The most that a player can promise from the empty board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Claim {
    /// On a drawn board: it never loses, as X or as O.
    NeverLoses,
    /// On a board that the first player wins: it always wins as X.
    WinsAsX,
}

impl Claim {
    /// The claim that fits `board`.
    ///
    /// # Errors
    /// If the board's value is out of the oracle's reach.
    pub fn for_board(board: Board, oracle: &mut Oracle) -> Result<Self, Undecided> {
        // The second player never wins by force, since the first could steal its strategy.
        Ok(match oracle.value(&Position::start(board))? {
            Value::Win => Self::WinsAsX,
            Value::Draw | Value::Loss => Self::NeverLoses,
        })
    }

    /// Its name for programs: `never_loses` or `wins_as_x`.
    pub fn word(self) -> &'static str {
        match self {
            Self::NeverLoses => "never_loses",
            Self::WinsAsX => "wins_as_x",
        }
    }

    /// The sides that the claim speaks of.
    pub fn sides(self) -> &'static [Mark] {
        match self {
            Self::NeverLoses => &Mark::BOTH,
            Self::WinsAsX => &[Mark::X],
        }
    }

    /// Whether a game that the player had as `side` keeps the promise.
    pub(crate) fn allows(self, outcome: Outcome, side: Mark) -> bool {
        match self {
            Self::NeverLoses => outcome.score_for(side) >= 0,
            Self::WinsAsX => outcome.score_for(side) > 0,
        }
    }
}
