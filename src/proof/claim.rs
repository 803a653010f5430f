//! What "unbeatable" asks of a player, and the only ways in which a proof of that avoids work.
//!
//! Each shortcut holds for the player at hand, whatever it does later. What perfect play could do
//! from a position says nothing here.

use crate::game::{Board, Mark, Outcome, Position, Variant};
use crate::limits::{Limits, Undecided};
use crate::player::Nature;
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

    /// The claim that fits any board, if that is within reach.
    pub(crate) fn within(board: Variant, limits: Limits) -> Option<Self> {
        Self::for_board(board.small()?, &mut Oracle::new(limits)).ok()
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

/// Positions with the same key have the same future, so one can stand for all.
pub(super) fn key(position: &Position, nature: Nature) -> (u64, u64) {
    let (own, other) = if nature.ignores_dead_marks {
        position.sides_sharing_dead_marks()
    } else {
        position.sides()
    };

    if nature.is_symmetric() {
        let tables = position.board().symmetry_tables();
        tables.least_image(own.bits(), other.bits())
    } else {
        (own.bits(), other.bits())
    }
}

/// Whether every way to finish this game keeps the claim of the player who has `side`.
pub(super) fn is_settled(position: &Position, side: Mark, claim: Claim, nature: Nature) -> bool {
    let is_players_turn = position.to_move() == side;

    if nature.wins_or_blocks && is_players_turn && !position.winning_cells(side).is_empty() {
        return true;
    }
    if claim == Claim::WinsAsX || nature.may_forfeit {
        return false;
    }

    let moves_left = (position.empty_cells().len() + usize::from(!is_players_turn)) / 2;
    let (marks, blockers) = (position.marks(side.other()), position.marks(side));
    let (mut all_gaps, mut shared_gaps, mut threats) = (0, 0, 0);

    // Only the lines that the opponent can complete before the board is full are a danger.
    for &line in position.board().lines() {
        let gaps = line - marks;
        if (line & blockers).is_empty() && gaps.len() <= moves_left {
            shared_gaps |= all_gaps & gaps.bits();
            all_gaps |= gaps.bits();
            threats += u32::from(gaps.len() == 1);
        }
    }

    // A player who blocks every threat loses only to two at once, and one move makes two
    // threats only where two open lines share an empty cell.
    let can_block = threats <= u32::from(is_players_turn);
    all_gaps == 0 || nature.wins_or_blocks && can_block && shared_gaps == 0
}
