//! Which moves a proof has to look at. Every defence that is left out is left out here.

use super::fours;
use crate::game::Mark;
use crate::gomoku::pattern::{CellSet, Grid};

/// How things stand for the side to move. The attacker succeeds by winning, and the defender by
/// anything else.
pub(super) enum Choices {
    Succeeds,
    Fails,
    /// It has these moves. If it must block a four or stop a line of fours, they are those that do.
    Open(CellSet),
}

pub(super) fn choices(grid: &mut Grid, attacker: Mark) -> Choices {
    let defends = grid.to_move() != attacker;
    let to_block = grid.other().fives;

    if !grid.own().fives.is_empty() || defends && grid.free().is_empty() {
        Choices::Succeeds
    } else if to_block.len() > 1 || grid.free().is_empty() {
        Choices::Fails
    } else if to_block.len() == 1 {
        Choices::Open(to_block)
    } else if fours::winning_line(grid).is_some() {
        Choices::Succeeds
    } else if let Some(line) = fours::threat(grid) {
        Choices::Open(fours::spoilers(grid, &line))
    } else if defends || grid.near().is_empty() {
        Choices::Open(grid.free())
    } else {
        Choices::Open(grid.near())
    }
}
