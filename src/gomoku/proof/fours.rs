//! Lines of fours: finding one, and finding every move that spoils it.
//!
//! A *line* is a four and its block, again and again, and at last a four that cannot be blocked.

use super::tuning::MAX_FOURS_TRIED;
use crate::game::Cell;
use crate::gomoku::pattern::{CellSet, Grid, Threat};

/// A line that wins for the side to move, where neither side can make five at once.
pub(super) fn winning_line(grid: &mut Grid) -> Option<Vec<Cell>> {
    let mut tries = MAX_FOURS_TRIED;
    let mut line = backwards_line(grid, grid.own().fours, &mut tries)?;

    line.reverse();
    Some(line)
}

/// The line by which the other side would win, if the side to move passed.
pub(super) fn threat(grid: &mut Grid) -> Option<Vec<Cell>> {
    grid.pass();
    let line = winning_line(grid);
    grid.pass();
    line
}

/// The moves after which the other side's `line` no longer wins.
///
/// To spoil it, a mark must take a cell that the line needs, or make a four at some moment,
/// perhaps with the help of the blocks. Any other mark leaves every move of the line forced.
pub(super) fn spoilers(grid: &mut Grid, line: &[Cell]) -> CellSet {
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

/// Tries each of the `fours`, and gives the line that wins from its last move to its first.
fn backwards_line(grid: &mut Grid, fours: CellSet, tries: &mut u32) -> Option<Vec<Cell>> {
    if let Some(last) = (fours & grid.own().double_fours).first() {
        return Some(vec![last]);
    }

    for four in fours {
        if *tries == 0 || !builds_on(grid, four) {
            continue;
        }
        *tries -= 1;

        grid.play(four);
        let line = grid.other().fives.first().and_then(|block| {
            grid.play(block);
            let line = backwards_line(grid, next_fours(grid), tries);
            grid.undo();
            Some([line?, vec![block, four]].concat())
        });
        grid.undo();

        if line.is_some() {
            return line;
        }
    }
    None
}

/// Whether a four on `cell` also makes a three, from which the next four can come.
fn builds_on(grid: &Grid, cell: Cell) -> bool {
    let lines = grid.windows().patterns(cell);
    let threats = lines.map(|line| line.threats[grid.to_move() as usize]);

    threats.iter().filter(|&&it| it >= Threat::Three).count() > 1
}

/// The fours that may follow a block. If the block made a four itself, they must stop that one.
fn next_fours(grid: &Grid) -> CellSet {
    let (fours, to_block) = (grid.own().fours, grid.other().fives);

    match to_block.len() {
        0 => fours,
        1 => fours & to_block,
        _ => CellSet::default(),
    }
}
