//! Which moves a proof has to look at. Every defence that is left out is left out here.

use super::tuning::VCF;
use crate::game::{Cell, Mark};
use crate::gomoku::pattern::{CellSet, Grid};

/// How things stand for the side to move. The attacker succeeds by winning, and the defender by
/// anything else.
pub(super) enum Choices {
    Succeeds,
    Fails,
    /// It has these moves. If it must block a four or stop a VCF, they are those that do.
    Open(CellSet),
}

pub(super) fn choices(grid: &mut Grid, attacker: Mark) -> Choices {
    let defends = grid.to_move != attacker;
    let to_block = grid.other().fives;

    if !grid.own().fives.is_empty() || defends && grid.free().is_empty() {
        Choices::Succeeds
    } else if to_block.len() > 1 || grid.free().is_empty() {
        Choices::Fails
    } else if to_block.len() == 1 {
        Choices::Open(to_block)
    } else if VCF.find(grid, &mut 0).is_some() {
        Choices::Succeeds
    } else if let Some(line) = threat(grid) {
        Choices::Open(spoilers(grid, &line))
    } else if defends || grid.near().is_empty() {
        Choices::Open(grid.free())
    } else {
        Choices::Open(grid.near())
    }
}

/// The VCF by which the other side would win, if the side to move passed.
pub(super) fn threat(grid: &mut Grid) -> Option<Vec<Cell>> {
    grid.pass();
    let line = VCF.find(grid, &mut 0);
    grid.pass();
    line
}

/// The moves after which the other side's `line` no longer wins.
///
/// To spoil it, a mark must take a cell that the line needs, or make a four at some moment,
/// perhaps with the help of the blocks. Any other mark leaves every move of the line forced.
fn spoilers(grid: &mut Grid, line: &[Cell]) -> CellSet {
    let mut suspects: CellSet = line.iter().copied().collect();

    grid.pass();
    for turn in line.chunks(2) {
        suspects = suspects | grid.other().fours;
        turn.iter().for_each(|&cell| grid.play(cell));
    }
    suspects = suspects | grid.other().fives;
    line.iter().for_each(|_| grid.undo());
    grid.pass();

    let suspects = suspects & grid.free();
    let spoils = |&cell: &Cell| {
        grid.play(cell);
        let holds = still_wins(grid, line);
        grid.undo();
        !holds
    };
    suspects.into_iter().filter(spoils).collect()
}

fn still_wins(grid: &mut Grid, line: &[Cell]) -> bool {
    if !grid.free().contains(line[0]) {
        return false;
    }

    grid.play(line[0]);
    let fives = grid.other().fives;

    let wins = match line[1..] {
        _ if !grid.own().fives.is_empty() => false,
        [] => fives.len() > 1,
        [block, ..] if fives.contains(block) => {
            grid.play(block);
            let wins = still_wins(grid, &line[2..]);
            grid.undo();
            wins
        }
        _ => false,
    };
    grid.undo();
    wins
}
