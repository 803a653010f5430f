//! The tuned search. It answers one question: can the attacker force a win within `n` moves?
//!
//! Values, distances and sets of good moves are all built from that yes or no, which prunes as
//! hard as alpha-beta with a null window.

use super::duel::{Duel, Moves, OpenLines};
use super::table::{Key, Table};
use crate::game::{Board, Cell, Cells, Mark, Position};
use crate::limits::{Deadline, Undecided};

/// More moves than one side has in any game.
pub(crate) const ANY_NUMBER_OF_MOVES: u8 = 32;

pub(super) struct Solver {
    board: Board,
    table: Table,
    nodes: u64,
    /// Pretend that the defender cannot win or threaten. That game is far smaller, and a
    /// defender who holds it also holds the real one.
    blocks_only: bool,
    attack: OpenLines,
    defence: OpenLines,
}

impl Solver {
    pub(super) fn new(board: Board, bytes: usize) -> Self {
        Self {
            board,
            table: Table::new(bytes),
            nodes: 0,
            blocks_only: false,
            attack: OpenLines::new(),
            defence: OpenLines::new(),
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether `side` can force a win with at most `moves` more moves of its own.
    pub(super) fn wins_within(
        &mut self,
        position: &Position,
        side: Mark,
        moves: u8,
        deadline: &Deadline,
    ) -> Result<bool, Undecided> {
        if let Some(outcome) = position.outcome() {
            return Ok(outcome.score_for(side) > 0);
        }

        let duel = Duel {
            attacker: position.marks(side).bits(),
            defender: position.marks(side.other()).bits(),
        };
        let search = if position.to_move() == side {
            Self::attack
        } else {
            Self::defend
        };

        self.blocks_only = true;
        if !search(self, duel, moves, deadline)? {
            return Ok(false);
        }

        self.blocks_only = false;
        search(self, duel, moves, deadline)
    }

    /// The legal moves, the most promising for the side to move first.
    pub(super) fn promising_moves(&mut self, position: &Position) -> Vec<Cell> {
        let (own, other) = position.sides();
        self.blocks_only = false;
        self.survey(
            Duel {
                attacker: own.bits(),
                defender: other.bits(),
            },
            u8::MAX,
            u8::MAX,
        );

        let legal = position.legal_moves();
        let mut moves: Vec<Cell> =
            Moves::ranked(legal.bits(), &self.attack, &self.defence).collect();
        let left_out = legal - moves.iter().copied().collect::<Cells>();

        moves.extend(left_out);
        moves
    }

    /// The attacker is to move: one winning move is enough.
    fn attack(&mut self, duel: Duel, moves: u8, deadline: &Deadline) -> Result<bool, Undecided> {
        self.count_node(deadline)?;
        let mut duel = self.survey(duel, moves, moves.saturating_sub(1));

        if self.attack.wins != 0 {
            return Ok(true);
        }

        let must_block = self.defence.wins;
        if self.attack.are_too_few_to_win() || must_block.count_ones() > 1 {
            return Ok(false);
        }

        let allowed = if must_block == 0 {
            u64::MAX
        } else {
            must_block
        };
        if self.attack.forks() & allowed != 0 {
            return Ok(true);
        }
        if moves <= 2 {
            return Ok(false);
        }

        if self.blocks_only {
            duel = self.drop_twins(duel, moves);
            if self.attack.are_too_few_to_win() {
                return Ok(false);
            }
        }

        let free = self.free_cells(duel);
        let moves = moves.min(free.count_ones().div_ceil(2) as u8);
        let key = Key {
            marks: self
                .board
                .symmetry_tables()
                .least_image(duel.attacker, duel.defender),
            blocks_only: self.blocks_only,
        };
        if let Some(known) = self.table.look_up(key, moves) {
            return Ok(known);
        }

        let nodes_before = self.nodes;
        let mut wins = false;

        for cell in self.candidates(free, must_block) {
            let after = Duel {
                attacker: duel.attacker | cell.bit(),
                ..duel
            };
            if self.defend(after, moves - 1, deadline)? {
                wins = true;
                break;
            }
        }

        self.table
            .store(key, moves, wins, self.nodes - nodes_before);
        Ok(wins)
    }

    /// The defender is to move: the attacker must win against every reply.
    fn defend(&mut self, duel: Duel, moves: u8, deadline: &Deadline) -> Result<bool, Undecided> {
        self.count_node(deadline)?;
        let duel = self.survey(duel, moves, moves);

        if self.defence.wins != 0 || self.attack.span == 0 {
            return Ok(false);
        }

        let must_block = self.attack.wins;
        if must_block.count_ones() > 1 {
            return Ok(true);
        }

        for cell in self.candidates(self.free_cells(duel), must_block) {
            let after = Duel {
                defender: duel.defender | cell.bit(),
                ..duel
            };
            if !self.attack(after, moves, deadline)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Finds each side's open lines, and writes off every cell that is on none of them.
    /// An extra mark never hurts, so nobody needs those cells as waiting moves.
    fn survey(&mut self, duel: Duel, attacker_moves: u8, defender_moves: u8) -> Duel {
        self.attack
            .scan(self.board, duel.attacker, duel.defender, attacker_moves);

        if self.blocks_only {
            self.defence.clear();
        } else {
            self.defence
                .scan(self.board, duel.defender, duel.attacker, defender_moves);
        }

        let dead = self.board.cells().bits() & !(self.attack.span | self.defence.span);
        Duel {
            attacker: duel.attacker | dead,
            defender: duel.defender | dead,
        }
    }

    /// Writes off the lines that the defender stops by answering a cell with its twin.
    fn drop_twins(&mut self, mut duel: Duel, moves: u8) -> Duel {
        loop {
            let twins = self.attack.twins();
            if twins == 0 {
                return duel;
            }
            duel = self.survey(
                Duel {
                    defender: duel.defender | twins,
                    ..duel
                },
                moves,
                0,
            );
        }
    }

    fn free_cells(&self, duel: Duel) -> u64 {
        self.board.cells().bits() & !(duel.attacker | duel.defender)
    }

    fn candidates(&self, free: u64, must_block: u64) -> Moves {
        if must_block == 0 {
            Moves::ranked(free, &self.attack, &self.defence)
        } else {
            Moves::only(must_block)
        }
    }

    fn count_node(&mut self, deadline: &Deadline) -> Result<(), Undecided> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(4096) {
            deadline.check()
        } else {
            Ok(())
        }
    }
}
