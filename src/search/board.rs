//! Tic-tac-toe, on any board, as a [`Game`].

use std::collections::BTreeMap;

use super::{Game, Rng, Side};
use crate::game::{Cell, Cells, Mark, Outcome, Position, Variant};

/// Each further mark on an open line makes it count this many times as much.
const GROWTH: i64 = 3;

/// The game from a position on. The side to move there is MAX, and moves go in reading order.
///
/// A finished game is worth +1 if MAX won, −1 if MIN won, and 0 if it is drawn.
#[derive(Clone, Debug)]
pub struct BoardGame {
    pub(crate) start: Position,
    /// The mark that MAX plays.
    pub(crate) max: Mark,
    /// The moves are listed one tier after the other.
    tiers: Vec<Cells>,
    bonus_per_empty_cell: f64,
    /// A power of ten that no count of open lines reaches.
    heuristic_scale: i64,
}

impl BoardGame {
    /// The game that starts at this position.
    pub fn new(start: Position) -> Self {
        let board = start.board();
        let most = board.lines().len() as i64 * line_weight(board.k() - 1);

        Self {
            start,
            max: start.to_move(),
            tiers: vec![start.empty_cells()],
            bonus_per_empty_cell: 0.0,
            heuristic_scale: 10_i64.pow(most.max(1).ilog10() + 1),
        }
    }

    /// The same game, but a win counts 0.01 more for each cell left empty. A search then wins as
    /// soon as it can, and loses as late as it can. The cells on the most lines come first, since
    /// good moves early make for more cuts.
    pub(crate) fn for_a_player(start: Position) -> Self {
        let mut tiers = BTreeMap::new();
        for cell in start.empty_cells() {
            let lines = start.board().lines_through(cell).len();
            tiers.entry(lines).or_insert(Cells::NONE).insert(cell);
        }

        Self {
            tiers: tiers.into_values().rev().collect(),
            bonus_per_empty_cell: 0.01,
            ..Self::new(start)
        }
    }

    /// A heuristic for a game that is not over: MAX's open lines minus MIN's.
    ///
    /// A line that holds the marks of only one side counts 1, 3, 9, … for 1, 2, 3, … marks. The
    /// total is divided by a power of ten (100 on 3×3), so that it stays between a loss and a win.
    pub fn open_lines(&self, position: &Position) -> f64 {
        let max_marks = position.marks(self.max);
        let min_marks = position.marks(self.max.other());

        let worth = |&line: &Cells| match (line & max_marks, line & min_marks) {
            (marks, Cells::NONE) => line_weight(marks.len()),
            (Cells::NONE, marks) => -line_weight(marks.len()),
            _ => 0,
        };

        let total: i64 = position.board().lines().iter().map(worth).sum();
        total as f64 / self.heuristic_scale as f64
    }

    fn worth_of_win(&self, winner: Mark, empty_cells: usize) -> f64 {
        let worth = 1.0 + self.bonus_per_empty_cell * empty_cells as f64;
        if winner == self.max { worth } else { -worth }
    }
}

fn line_weight(marks: usize) -> i64 {
    GROWTH.pow(marks as u32) / GROWTH
}

impl Game for BoardGame {
    type State = Position;
    type Action = Cell;

    fn initial_state(&self) -> Position {
        self.start
    }

    #[inline]
    fn to_move(&self, position: &Position) -> Side {
        if position.to_move() == self.max {
            Side::Max
        } else {
            Side::Min
        }
    }

    #[inline]
    fn actions(&self, position: &Position) -> impl Iterator<Item = Cell> {
        let legal = position.legal_moves();
        self.tiers.iter().flat_map(move |&tier| legal & tier)
    }

    #[inline]
    fn result(&self, position: &Position, cell: &Cell) -> Position {
        position.play(*cell)
    }

    #[inline]
    fn is_terminal(&self, position: &Position) -> bool {
        position.is_over()
    }

    fn utility(&self, position: &Position) -> f64 {
        match position.outcome() {
            Some(Outcome::Win(winner)) => self.worth_of_win(winner, position.empty_cells().len()),
            _ => 0.0,
        }
    }

    /// Draws the empty cells from a bag, which is faster than listing the moves at every turn.
    fn playout(&self, position: &Position, rng: &mut Rng) -> f64 {
        if position.is_over() {
            return self.utility(position);
        }

        let mut bag = [Cell::from_index(0); 64];
        let mut left = 0;
        for cell in position.empty_cells() {
            bag[left] = cell;
            left += 1;
        }

        let board = position.board();
        let mut mover = position.to_move();
        let (mut own, mut other) = position.sides();

        while left > 0 {
            let drawn = rng.below(left);
            let cell = bag[drawn];
            left -= 1;
            bag[drawn] = bag[left];

            own.insert(cell);
            let lines = board.lines_through(cell);
            if lines.iter().any(|line| line.is_subset(own)) {
                return self.worth_of_win(mover, left);
            }

            (own, other, mover) = (other, own, mover.other());
        }
        0.0
    }

    fn position(&self, position: &Position) -> Option<Position> {
        Some(*position)
    }

    fn action_number(&self, cell: &Cell) -> usize {
        cell.number()
    }

    fn action_name(&self, cell: &Cell) -> String {
        Variant::from(self.start.board()).cell_name(*cell)
    }
}
