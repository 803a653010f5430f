//! The first moves of a match's games: from a list, or drawn so that they leave the game to the players.

use rustc_hash::FxHashMap;

use crate::formats::store;
use crate::game::random::{self, Generator};
use crate::game::{Board, Cell, Cells, Position, Variant};
use crate::gomoku::{Engine, SearchLimits, opening};
use crate::limits::{Limits, Undecided};
use crate::player::Start;
use crate::solve::{Oracle, Value};

/// What the solver may spend on one position. It counts nodes and not seconds, so that a seed
/// gives the same openings on every machine.
const SOLVER_NODES: u64 = 500_000;

/// After so many positions that were out of reach, the solver is asked no more.
const MAX_FAILURES: usize = 12;

/// Up to this many cells, the solver judges all moves at once.
const MAX_QUICK_CELLS: usize = 20;

/// The engine takes the most level of this many openings, each judged by a search of so many nodes.
const ENGINE_TRIES: usize = 16;
const ENGINE_NODES: u64 = 1000;

pub(super) struct Openings<'a> {
    pub(super) board: Variant,
    pub(super) seed: u64,
    /// These are taken in turn. If there are none, so many moves are drawn.
    pub(super) listed: &'a [Vec<Cell>],
    pub(super) moves: usize,
    /// Swap2 goes on from the opening, so a drawn one need not be level.
    pub(super) has_swap2: bool,
    /// Without it, the built-in engine judges what is level.
    pub(super) solver: Option<Solver>,
}

/// A game that has its number, and its opening unless the engine is still to judge so many marks.
pub(super) struct Deal {
    /// Where the solver was asked: whether each move is known to keep the board's value.
    pub(super) is_level: Option<bool>,
    number: u32,
    opening: Vec<Cell>,
    to_judge: Option<(Variant, usize)>,
    rng: Generator,
}

impl Openings<'_> {
    /// The solver learns as it goes, so games are dealt in order, whatever the threads.
    pub(super) fn deal(&mut self, number: u32) -> Result<Deal, Undecided> {
        let mut deal = Deal {
            is_level: None,
            number,
            opening: Vec::new(),
            to_judge: None,
            rng: Start::rng_of_pair(self.seed, number),
        };

        match (self.listed.len(), &mut self.solver) {
            (0, None) if self.has_swap2 => {
                let offer = opening::exactly(self.board, self.moves, &mut deal.rng);
                deal.opening = offer.moves().to_vec();
            }
            (0, None) => deal.to_judge = Some((self.board, self.moves)),
            (0, Some(_)) if self.moves == 0 => {}
            (0, Some(solver)) => solver.draw(self.moves, &mut deal)?,
            (count, _) => deal.opening = self.listed[number as usize / 2 % count].clone(),
        }
        Ok(deal)
    }
}

impl Deal {
    /// The engine's judgement is slow and needs no order, so it comes on the game's own thread.
    pub(super) fn start(mut self) -> Start {
        if let Some((board, marks)) = self.to_judge {
            let mut engine = Engine::new(store::net_for(board));

            let level = opening::level(board, marks, ENGINE_TRIES, &mut self.rng, |opening| {
                let result =
                    (marks > 0).then(|| engine.think(opening, SearchLimits::nodes(ENGINE_NODES)));
                result.flatten().map_or(0.0, |result| result.win_chance)
            });
            self.opening = level.moves().to_vec();
        }
        Start::new(self.number, self.opening, self.rng)
    }
}

pub(super) struct Solver {
    board: Board,
    oracle: Oracle,
    values: FxHashMap<(u64, u64), Option<Value>>,
    failures: usize,
}

impl Solver {
    pub(super) fn new(board: Board, limits: Limits) -> Self {
        let mut oracle = Oracle::new(limits);
        if board.cells().len() > MAX_QUICK_CELLS {
            oracle.set_nodes(SOLVER_NODES);
        }

        Self {
            board,
            oracle,
            values: FxHashMap::default(),
            failures: 0,
        }
    }

    /// The opening never completes a line, and keeps the board's value as far as the solver can tell.
    fn draw(&mut self, moves: usize, deal: &mut Deal) -> Result<(), Undecided> {
        let mut position = Position::start(self.board);
        let mut value = self.value(&position)?;

        while deal.opening.len() < moves
            && let Some((cell, is_level)) = self.draw_move(&position, value, &mut deal.rng)?
        {
            deal.opening.push(cell);
            position = position.play(cell);
            value = value.filter(|_| is_level).map(Value::opposite);
            deal.is_level = Some(value.is_some());
        }
        Ok(())
    }

    /// A move, and whether it is known to keep `value`. Where that cannot be told it may be any
    /// cell, so that a player who is blind to the rim cannot hide that.
    fn draw_move(
        &mut self,
        position: &Position,
        value: Option<Value>,
        rng: &mut Generator,
    ) -> Result<Option<(Cell, bool)>, Undecided> {
        let is_quiet = |&cell: &Cell| !position.play(cell).is_over();
        let mut untried: Cells = position.legal_moves().iter().filter(is_quiet).collect();

        if self.board.cells().len() <= MAX_QUICK_CELLS {
            let optimal = untried & self.oracle.optimal_moves(position)?;
            return Ok(random::choose(optimal, rng).map(|cell| (cell, true)));
        }

        while let Some(cell) = random::choose(untried, rng) {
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
