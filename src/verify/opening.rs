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

    /// Optimal moves on a small board. On a large one any cell, so that a player who is blind to
    /// the rim cannot hide that.
    fn fair_moves(&self, position: &Position) -> Result<Cells, Undecided> {
        if self.board.cells().len() <= MAX_SOLVED_CELLS {
            return self.oracles.ask(|oracle| oracle.optimal_moves(position));
        }
        Ok(position.legal_moves())
    }
}
