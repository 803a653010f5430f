//! The only ways in which a proof avoids work. Each holds for the player at hand, whatever it
//! does later. What perfect play could do from a position says nothing here.

use super::Claim;
use crate::game::{Mark, Position};
use crate::player::Nature;

/// Positions with the same key have the same future, so one can stand for all.
pub(super) fn key(position: &Position, nature: Nature) -> (u64, u64) {
    let (own, other) = if nature.ignores_dead_marks {
        position.sides_sharing_dead_marks()
    } else {
        position.sides()
    };

    if nature.is_symmetric() {
        position
            .board()
            .symmetry_tables()
            .least_image(own.bits(), other.bits())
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

    let danger = Danger::from(position, side.other());
    if danger.gaps == 0 {
        return true;
    }

    // A player who blocks every threat loses only to two at once, and one move makes two
    // threats only where two open lines share an empty cell.
    let can_block = danger.threats <= u32::from(is_players_turn);
    nature.wins_or_blocks && can_block && danger.shared_gaps == 0
}

/// The lines that an opponent can still complete before the board is full.
struct Danger {
    gaps: u64,
    shared_gaps: u64,
    threats: u32,
}

impl Danger {
    fn from(position: &Position, opponent: Mark) -> Self {
        let moves_first = usize::from(position.to_move() == opponent);
        let moves_left = (position.empty_cells().len() + moves_first) / 2;
        let (marks, blockers) = (position.marks(opponent), position.marks(opponent.other()));
        let mut danger = Self {
            gaps: 0,
            shared_gaps: 0,
            threats: 0,
        };

        for &line in position.board().lines() {
            let gaps = line - marks;
            if (line & blockers).is_empty() && gaps.len() <= moves_left {
                danger.shared_gaps |= danger.gaps & gaps.bits();
                danger.gaps |= gaps.bits();
                danger.threats += u32::from(gaps.len() == 1);
            }
        }
        danger
    }
}
