//! Openings drawn by lot, so that games differ. They fall anywhere on the board, the rim included.

use rand::RngExt;

use super::net::Net;
use super::pattern::Grid;
use crate::game::random::{self, Generator};
use crate::game::{Cell, DIRECTIONS, State, Variant};

/// How many marks a match's opening has by default.
pub(crate) const MARKS: usize = 4;

/// An opening's marks lie this close to one cell.
const SPREAD: i32 = 3;

/// How many cells are drawn for each mark at most, where the board has little room.
const DRAWS_PER_MARK: usize = 20;

/// At this temperature, the net's scores hardly matter to a draw.
const AT_RANDOM: f32 = 100.0;

/// Of `tries` openings with up to so many marks, the one whose `win_chance` is closest to a half.
pub(crate) fn level(
    board: Variant,
    marks: usize,
    tries: usize,
    generator: &mut Generator,
    mut win_chance: impl FnMut(&State) -> f32,
) -> State {
    let openings = (0..tries).map(|_| scattered(board, marks, generator));
    let fairest = openings.min_by_key(|opening| tilt(win_chance(opening)));
    fairest.unwrap_or_else(|| State::start(board))
}

/// A key that grows with a win chance's distance from a half.
pub(super) fn tilt(win_chance: f32) -> u32 {
    (win_chance - 0.5).abs().to_bits()
}

/// Marks around a random cell. They leave the game open: nobody has a four, and cells are left.
pub(crate) fn scattered(board: Variant, marks: usize, generator: &mut Generator) -> State {
    let cells = board.cells().len();
    let centre = board.cell(generator.random_range(1..=cells as u32) as usize);
    let centre = centre.unwrap_or(board.centre());

    let mut position = State::start(board);
    let mut grid = Grid::new(board);

    for _ in 0..marks * DRAWS_PER_MARK {
        if grid.marks >= marks.min(cells / 2) {
            break;
        }
        let mut offset = || generator.random_range(-SPREAD..=SPREAD) as isize;

        if let Some(cell) = board.shifted(centre, (offset(), offset()))
            && !grid.own().fours.contains(cell)
            && position.play(cell).is_ok()
        {
            grid.play(cell);
        }
    }
    position
}

/// The same with all the marks that swap2 asks for. Its boards have room for them.
pub(crate) fn exactly(board: Variant, marks: usize, generator: &mut Generator) -> State {
    loop {
        let opening = scattered(board, marks, generator);
        if opening.moves().len() == marks {
            return opening;
        }
    }
}

/// X lays an open three, often along the rim, while `net` builds something of its own for O.
/// Good moves keep away from the rim, so without this a net would hardly meet a threat there.
pub(crate) fn drill(board: Variant, net: &Net, generator: &mut Generator) -> State {
    let is_on_rim = |cell: &Cell| {
        let (row, column) = board.row_and_column(*cell);
        [0, board.rows() - 1].contains(&row) || [0, board.columns() - 1].contains(&column)
    };
    let wants_rim = generator.random_bool(0.5);

    // An open three is three of the four inner cells among six.
    let starts = (board.cells()).flat_map(|cell| DIRECTIONS.map(|way| (cell, way)));
    let inner_cells = starts.filter_map(|(start, (down, right))| {
        board.shifted(start, (5 * down, 5 * right))?;
        let inner = [1, 2, 3, 4].map(|steps| board.shifted(start, (steps * down, steps * right)));
        Some(inner).filter(|inner| !wants_rim || inner.iter().flatten().all(is_on_rim))
    });

    let mut marks = random::one_of(&inner_cells.collect::<Vec<_>>(), generator).unwrap_or_default();
    marks[generator.random_range(0..4_u32) as usize] = None;
    let mut position = State::start(board);

    for mark in marks.into_iter().flatten() {
        let is_careful = generator.random_bool(0.7);
        let temperature = if is_careful { 1.0 } else { AT_RANDOM };
        let reply = net.sample(&position, temperature, generator);
        let reply = reply.filter(|_| !position.moves().is_empty());

        // Where O has stepped in the way, the game goes on from there.
        let mut moves = reply.into_iter().chain([mark]);
        if moves.any(|cell| position.play(cell).is_err()) {
            break;
        }
    }
    position
}
