//! The tuned search. It answers one question: can the attacker force a win within `n` moves?
//!
//! Values, distances and sets of good moves are all built from that yes or no, which prunes as
//! hard as alpha-beta with a null window.

use super::lines::{Moves, OpenLines, scan};
use super::table::Table;
use crate::game::{Board, Cell, Cells, Mark, Position};
use crate::limits::{Deadline, Undecided};

/// More moves than one side has in any game.
pub(crate) const ANY_NUMBER_OF_MOVES: u8 = 32;

/// How much the attacker's lines and the defender's count when each side ranks its moves.
/// The defender's own threats gain it time, so it values them above blocking.
const ATTACK_ORDERING: (u32, u32) = (2, 1);
const DEFENCE_ORDERING: (u32, u32) = (2, 3);

/// The nodes of the first turn in [`Solver::wins_within`].
const FIRST_TURN: u64 = 400;

/// The marks of the side that wants to win, and of the side that wants to stop it.
///
/// A cell that no longer matters is set in both, so positions that differ only there are equal.
#[derive(Clone, Copy)]
struct Duel {
    attacker: u64,
    defender: u64,
}

impl Duel {
    fn of(position: &Position, attacker: Mark) -> Self {
        Self {
            attacker: position.marks(attacker).bits(),
            defender: position.marks(attacker.other()).bits(),
        }
    }

    fn with(self, attacker: u64, defender: u64) -> Self {
        Self {
            attacker: self.attacker | attacker,
            defender: self.defender | defender,
        }
    }
}

enum Halt {
    TurnOver,
    Limit(Undecided),
}

pub(super) struct Solver {
    pub(super) board: Board,
    pub(super) deadline: Deadline,
    pub(super) nodes: u64,
    table: Table,
    last_node: u64,
    /// Pretend that the defender cannot win or threaten. That game is far smaller, and a
    /// defender who holds it also holds the real one.
    blocks_only: bool,
    attack: OpenLines,
    defence: OpenLines,
}

impl Solver {
    pub(super) fn new(board: Board, bytes: usize, deadline: Deadline) -> Self {
        Self {
            board,
            deadline,
            nodes: 0,
            table: Table::new(bytes),
            last_node: 0,
            blocks_only: false,
            attack: OpenLines::new(),
            defence: OpenLines::new(),
        }
    }

    /// Several searches lead to the same yes or no. Which is cheap depends on the position, so they
    /// take ever longer turns. The table keeps the work of a turn, and each answer is exact.
    pub(super) fn wins_within(
        &mut self,
        position: &Position,
        side: Mark,
        moves: u8,
        most_nodes: u64,
    ) -> Result<bool, Undecided> {
        if let Some(outcome) = position.outcome() {
            return Ok(outcome.score_for(side) > 0);
        }

        let last_node = self.nodes.saturating_add(most_nodes);
        let mut attempt = |attacker, moves, blocks_only, nodes: u64| {
            if self.nodes > last_node {
                return Err(Undecided::Time);
            }
            self.last_node = self.nodes.saturating_add(nodes).min(last_node);
            self.blocks_only = blocks_only;

            let duel = Duel::of(position, attacker);
            let answer = if position.to_move() == attacker {
                self.attack(duel, moves)
            } else {
                self.defend(duel, moves)
            };

            match answer {
                Err(Halt::Limit(reason)) => Err(reason),
                answer => Ok(answer.ok()),
            }
        };

        let mut turn = FIRST_TURN;
        let mut blocking_may_hold = true;
        let mut short_wins = [(side.other(), 1), (side, 1)];

        loop {
            if let Some(wins) = attempt(side, moves, false, turn)? {
                return Ok(wins);
            }

            // A short win for either side settles it, and a deep search is slow to stumble on one.
            for (attacker, length) in &mut short_wins {
                while *length < moves {
                    match attempt(*attacker, *length, false, turn / 4)? {
                        Some(true) => return Ok(*attacker == side),
                        Some(false) => *length += 1,
                        None => break,
                    }
                }
            }

            if blocking_may_hold {
                match attempt(side, moves, true, turn * 8)? {
                    Some(false) => return Ok(false),
                    Some(true) => blocking_may_hold = false,
                    None => {}
                }
            }
            turn = turn.saturating_mul(4).min(u64::MAX / 8);
        }
    }

    pub(super) fn promising_moves(&mut self, position: &Position) -> Vec<Cell> {
        self.blocks_only = false;
        self.survey(Duel::of(position, position.to_move()), u8::MAX, u8::MAX);

        let legal = position.legal_moves();
        let mut moves: Vec<Cell> =
            Moves::ranked(legal.bits(), &self.attack, &self.defence, ATTACK_ORDERING).collect();
        let left_out = legal - moves.iter().copied().collect::<Cells>();

        moves.extend(left_out);
        moves
    }

    /// The attacker is to move: one winning move is enough.
    fn attack(&mut self, duel: Duel, moves: u8) -> Result<bool, Halt> {
        self.count_node()?;
        let mut duel = self.survey(duel, moves, moves.saturating_sub(1));

        if self.attack.wins != 0 {
            return Ok(true);
        }

        let must_block = self.defence.wins;
        if self.attack.are_too_few_to_win() || must_block.count_ones() > 1 {
            return Ok(false);
        }

        let forks = self.attack.forks();
        if forks & must_block != 0 || forks != 0 && must_block == 0 {
            return Ok(true);
        }
        if moves <= 2 {
            return Ok(false);
        }

        match self.attack.twins_unless_harmless() {
            None => return Ok(false),
            // A defender who only blocks loses nothing by keeping to its pairs for good.
            Some(twins) if twins != 0 && self.blocks_only => {
                duel = self.survey(duel.with(0, twins), moves, 0);
            }
            Some(_) => {}
        }

        let free = self.free_cells(duel);
        let moves = moves.min(free.count_ones().div_ceil(2) as u8);
        let symmetries = self.board.symmetry_tables();
        let marks = symmetries.least_image(duel.attacker, duel.defender);
        let key = (marks, self.blocks_only);
        if let Some(known) = self.table.look_up(key, moves) {
            return Ok(known);
        }

        let nodes_before = self.nodes;
        let mut wins = false;

        for cell in self.candidates(free, must_block, ATTACK_ORDERING) {
            if self.defend(duel.with(cell.bit(), 0), moves - 1)? {
                wins = true;
                break;
            }
        }

        self.table
            .store(key, moves, wins, self.nodes - nodes_before);
        Ok(wins)
    }

    /// The defender is to move: the attacker must win against every reply.
    fn defend(&mut self, duel: Duel, moves: u8) -> Result<bool, Halt> {
        self.count_node()?;
        let duel = self.survey(duel, moves, moves);

        if self.defence.wins != 0 || self.attack.span == 0 {
            return Ok(false);
        }

        let must_block = self.attack.wins;
        if must_block.count_ones() > 1 {
            return Ok(true);
        }
        if must_block == 0 && moves <= 2 && self.attack.forks() == 0 {
            return Ok(false);
        }

        for cell in self.candidates(self.free_cells(duel), must_block, DEFENCE_ORDERING) {
            if !self.attack(duel.with(0, cell.bit()), moves)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Finds each side's open lines, and writes off every cell that is on none of them.
    /// An extra mark never hurts, so nobody needs those cells as waiting moves.
    fn survey(&mut self, duel: Duel, attacker_moves: u8, defender_moves: u8) -> Duel {
        let (lines, Duel { attacker, defender }) = (self.board.lines(), duel);
        scan(&mut self.attack, lines, attacker, defender, attacker_moves);

        if self.blocks_only {
            self.defence.clear();
        } else {
            scan(&mut self.defence, lines, defender, attacker, defender_moves);
        }

        let dead = self.board.cells().bits() & !(self.attack.span | self.defence.span);
        duel.with(dead, dead)
    }

    fn free_cells(&self, duel: Duel) -> u64 {
        self.board.cells().bits() & !(duel.attacker | duel.defender)
    }

    fn candidates(&self, free: u64, must_block: u64, factors: (u32, u32)) -> Moves {
        if must_block == 0 {
            Moves::ranked(free, &self.attack, &self.defence, factors)
        } else {
            Moves::only(must_block)
        }
    }

    fn count_node(&mut self) -> Result<(), Halt> {
        self.nodes += 1;

        if self.nodes.is_multiple_of(1024) {
            self.deadline.check().map_err(Halt::Limit)?;
        }
        if self.nodes > self.last_node {
            Err(Halt::TurnOver)
        } else {
            Ok(())
        }
    }
}
