//! Which moves a proof has to look at. Every defence that is left out is left out here.

use super::tuning::VCF;
use crate::game::{Cell, Mark, Rule};
use crate::gomoku::pattern::{CellSet, Grid, Threat};

/// What a search is to find.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) attacker: Mark,
    pub(super) by: Means,
}

/// What each of the attacker's moves must be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Means {
    /// A four, and none of those is left out: a VCF.
    Fours,
    /// A four, or the threat of a VCF: a VCT.
    Threats,
    AnyMove,
}

/// How things stand for the side to move. The attacker succeeds by winning, and the defender by
/// anything else.
pub(super) enum Choices {
    Succeeds,
    Fails,
    /// It has these legal moves. If it must block a four or stop a VCF, they are those that do.
    Open {
        moves: CellSet,
        may_pass: bool,
    },
}

pub(super) fn choices(grid: &mut Grid, goal: Goal) -> Choices {
    let defends = grid.to_move != goal.attacker;
    let (to_block, fours) = (grid.other().fives, grid.own().fours);
    let needs_four = goal.by == Means::Fours && !defends;
    let mut may_pass = false;

    let moves = if !grid.own().fives.is_empty() || defends && grid.free().is_empty() {
        return Choices::Succeeds;
    } else if to_block.len() > 1 {
        return Choices::Fails;
    } else if to_block.len() == 1 && needs_four {
        to_block & fours
    } else if to_block.len() == 1 {
        to_block
    } else if VCF.find(grid, &mut 0).is_some() {
        return Choices::Succeeds;
    } else if needs_four {
        fours
    } else if let Some(line) = threat(grid) {
        spoilers(grid, &line)
    } else if defends && goal.by == Means::Threats {
        return Choices::Succeeds;
    } else if defends || grid.near().is_empty() {
        // Against a four or a VCF a pass loses, so this is the one place where it needs a search.
        may_pass = defends && grid.rule == Rule::Renju;
        grid.free()
    } else {
        grid.near()
    };

    match grid.legal(moves) {
        moves if moves.is_empty() && !may_pass => Choices::Fails,
        moves => Choices::Open { moves, may_pass },
    }
}

/// The VCF by which the other side would win, if the side to move passed.
pub(super) fn threat(grid: &mut Grid) -> Option<Vec<Cell>> {
    grid.pass();
    let line = VCF.find(grid, &mut 0);
    grid.pass();
    line
}

/// The marks after which the other side's `line` no longer wins.
fn spoilers(grid: &mut Grid, line: &[Cell]) -> CellSet {
    let suspects = suspects(grid, line) & grid.free();
    let spoils = |&cell: &Cell| {
        grid.play(cell);
        let holds = still_wins(grid, line);
        grid.undo();
        !holds
    };
    suspects.into_iter().filter(spoils).collect()
}

/// To spoil the other side's `line`, a mark must take a cell that the line needs, or make a four at
/// some moment, perhaps with the help of the blocks. Any other mark leaves every move forced.
///
/// Under renju it may also change what is forbidden, from any distance. That matters to two kinds
/// of line, and for those every cell is a suspect: O's that ends in a forbidden block, and X's with
/// a four that is allowed only because a three is false. O's marks give X no other new foul.
fn suspects(grid: &mut Grid, line: &[Cell]) -> CellSet {
    let mut suspects = grid.own().fours | line.iter().copied().collect();
    let mut rests_on_fouls = false;

    grid.pass();
    for turn in line.chunks(2) {
        rests_on_fouls |= has_false_three(grid, turn[0]);
        grid.play(turn[0]);

        if let Some(&block) = turn.get(1) {
            grid.play(block);
            suspects = suspects | new_fours(grid);
        }
    }
    suspects = suspects | grid.other().fives;
    rests_on_fouls |= grid.other().fives.len() == 1;
    line.iter().for_each(|_| grid.undo());
    grid.pass();

    if rests_on_fouls {
        grid.free()
    } else {
        suspects
    }
}

/// Whether this legal move would be two threes, if all its threes were true.
fn has_false_three(grid: &Grid, cell: Cell) -> bool {
    let lines = grid.windows.patterns(cell).into_iter();
    let threes = lines.filter(|line| line.threats[grid.to_move as usize].is_open_three());

    grid.rule.restricts(grid.to_move) && threes.count() > 1
}

/// The cells that make a four in line with the last move, for its side. The forbidden ones count
/// too, since a mark may have been put there while that was still allowed.
fn new_fours(grid: &Grid) -> CellSet {
    let frame = &grid.frames[grid.marks];
    let is_four = |threat| threat >= Threat::Four || threat == Threat::Foul;

    (frame.changes().iter())
        .filter(|change| is_four(change.after.threats[frame.side as usize]))
        .map(|change| change.cell)
        .collect()
}

/// Whether this line of fours and blocks wins for the side to move.
pub(super) fn still_wins(grid: &mut Grid, line: &[Cell]) -> bool {
    if !grid.free().contains(line[0]) || grid.is_forbidden(line[0]) {
        return false;
    }

    grid.play(line[0]);
    let fives = grid.other().fives;

    let wins = match line[1..] {
        _ if fives.is_empty() || !grid.own().fives.is_empty() => false,
        _ if fives.len() > 1 || grid.legal(fives).is_empty() => true,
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
