//! The first moves of a match's games, drawn by lot so that the games differ.

use rustc_hash::FxHashMap;

use crate::game::random::{self, Generator};
use crate::game::{Board, Cell, Cells, Position};
use crate::limits::{Limits, Undecided};
use crate::solve::{Oracle, Value};

/// What the solver may spend on one position. It counts nodes and not seconds, so that a seed
/// gives the same openings on every machine.
const NODES_FOR_A_POSITION: u64 = 500_000;

/// After so many positions that were out of reach, the solver is asked no more.
const MAX_FAILURES: usize = 12;

/// Up to this many cells, the solver judges all moves at once.
const MAX_QUICK_CELLS: usize = 20;

pub(super) struct Opening {
    pub(super) moves: Vec<Cell>,
    /// Whether each move is known to keep the board's value.
    pub(super) is_level: bool,
}

pub(super) struct Openings {
    board: Board,
    length: usize,
    oracle: Oracle,
    values: FxHashMap<(u64, u64), Option<Value>>,
    failures: usize,
}

impl Openings {
    pub(super) fn new(board: Board, length: usize, limits: &Limits) -> Self {
        let mut oracle = Oracle::new(limits.clone());
        if board.cells().len() > MAX_QUICK_CELLS {
            oracle.set_nodes(NODES_FOR_A_POSITION);
        }

        Self {
            board,
            length,
            oracle,
            values: FxHashMap::default(),
            failures: 0,
        }
    }

    /// An opening that leaves the game to the players. It never completes a line, and it keeps the
    /// board's value as far as the solver can tell.
    pub(super) fn draw(&mut self, generator: &mut Generator) -> Result<Opening, Undecided> {
        let mut position = Position::start(self.board);
        let mut moves = Vec::new();
        let mut value = None;

        while moves.len() < self.length {
            if moves.is_empty() {
                value = self.value(&position)?;
            }
            let Some((cell, is_level)) = self.draw_move(&position, value, generator)? else {
                break;
            };

            moves.push(cell);
            position = position.play(cell);
            value = value.filter(|_| is_level).map(Value::opposite);
        }

        let is_level = moves.is_empty() || value.is_some();
        Ok(Opening { moves, is_level })
    }

    /// A move, and whether it is known to keep `value`. Where that cannot be told it may be any
    /// cell, so that a player who is blind to the rim cannot hide that.
    fn draw_move(
        &mut self,
        position: &Position,
        value: Option<Value>,
        generator: &mut Generator,
    ) -> Result<Option<(Cell, bool)>, Undecided> {
        let is_quiet = |&cell: &Cell| !position.play(cell).is_over();
        let mut untried: Cells = position.legal_moves().iter().filter(is_quiet).collect();

        if self.board.cells().len() <= MAX_QUICK_CELLS {
            let optimal = untried & self.oracle.optimal_moves(position)?;
            return Ok(random::choose(optimal, generator).map(|cell| (cell, true)));
        }

        while let Some(cell) = random::choose(untried, generator) {
            // A side that is lost has nothing to give away.
            let Some(value @ (Value::Win | Value::Draw)) = value else {
                return Ok(Some((cell, value.is_some())));
            };

            match self.value(&position.play(cell))? {
                Some(reply) if reply.opposite() == value => return Ok(Some((cell, true))),
                None if self.failures >= MAX_FAILURES => return Ok(Some((cell, false))),
                _ => untried = untried - cell.into(),
            }
        }
        Ok(None)
    }

    fn value(&mut self, position: &Position) -> Result<Option<Value>, Undecided> {
        let key = position.class_key();

        if !self.values.contains_key(&key) && self.failures < MAX_FAILURES {
            let value = match self.oracle.value(position) {
                Err(Undecided::Stopped) => return Err(Undecided::Stopped),
                value => value.ok(),
            };
            self.failures += usize::from(value.is_none());
            self.values.insert(key, value);
        }
        Ok(self.values.get(&key).copied().flatten())
    }
}
