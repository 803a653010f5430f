//! The first moves of a match's games, drawn by lot so that the games differ.

use crate::game::{Board, Cell, Cells, Position};
use crate::limits::{Limits, Undecided};
use crate::random::{self, Generator};
use crate::solve::OraclePool;

/// Up to this many cells, one careless move can lose the game, and the oracle is quick to tell.
const MAX_SOLVED_CELLS: usize = 20;

pub(super) struct Openings {
    board: Board,
    length: usize,
    oracles: OraclePool,
}

impl Openings {
    pub(super) fn new(board: Board, length: usize, limits: &Limits) -> Self {
        Self {
            board,
            length,
            oracles: OraclePool::new(limits.clone()),
        }
    }

    /// An opening that leaves the game to the players: it never completes a line.
    pub(super) fn draw(&self, generator: &mut Generator) -> Result<Vec<Cell>, Undecided> {
        let mut position = Position::start(self.board);
        let mut moves = Vec::new();

        while moves.len() < self.length {
            let fair = self.fair_moves(&position)?.iter();
            let quiet = fair.filter(|&cell| !position.play(cell).is_over());
            let Some(cell) = random::choose(quiet.collect(), generator) else {
                break;
            };

            moves.push(cell);
            position = position.play(cell);
        }
        Ok(moves)
    }

    /// Optimal moves on a small board. On a large one, where a mark on the rim is all but wasted,
    /// the cells off the rim.
    fn fair_moves(&self, position: &Position) -> Result<Cells, Undecided> {
        if self.board.cells().len() <= MAX_SOLVED_CELLS {
            return self.oracles.ask(|oracle| oracle.optimal_moves(position));
        }

        let is_inner = |&cell: &Cell| {
            let (row, column) = self.board.row_and_column(cell);
            (1..self.board.rows() - 1).contains(&row)
                && (1..self.board.columns() - 1).contains(&column)
        };
        Ok(position.legal_moves().iter().filter(is_inner).collect())
    }
}
