//! The tuned search. It answers one question: can the attacker force a win within `n` moves?
//!
//! Values, distances and sets of good moves are all built from that yes or no, which prunes as
//! hard as alpha-beta with a null window.

use super::lines::OpenLines;
use super::moves::Moves;
use super::table::{Key, Table};
use crate::game::{Board, Cell, Cells, Mark, Position};
use crate::limits::{Deadline, Undecided};

/// More moves than one side has in any game.
pub(crate) const ANY_NUMBER_OF_MOVES: u8 = 32;

/// How much the attacker's lines and the defender's count when each side ranks its moves.
/// The defender's own threats gain it time, so it values them above blocking.
const ATTACKERS_TASTE: (u32, u32) = (2, 1);
const DEFENDERS_TASTE: (u32, u32) = (2, 3);

/// Can `attacker` force a win with at most `moves` more moves of its own?
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) attacker: Mark,
    pub(super) moves: u8,
    /// Pretend that the defender cannot win or threaten. That game is far smaller, and a
    /// defender who holds it also holds the real one.
    pub(super) blocks_only: bool,
}

/// The marks of the side that wants to win, and of the side that wants to stop it.
///
/// A cell that no longer matters is set in both, so positions that differ only there are equal.
#[derive(Clone, Copy)]
struct Duel {
    attacker: u64,
    defender: u64,
}

enum Halt {
    OverBudget,
    Limit(Undecided),
}

pub(super) struct Solver {
    board: Board,
    table: Table,
    nodes: u64,
    last_node: u64,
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
            last_node: 0,
            blocks_only: false,
            attack: OpenLines::new(),
            defence: OpenLines::new(),
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Answers `question` about an unfinished game, unless that takes more than `budget` nodes.
    /// The table keeps the work of a search that was given up.
    pub(super) fn attempt(
        &mut self,
        position: &Position,
        question: Question,
        budget: u64,
        deadline: &Deadline,
    ) -> Result<Option<bool>, Undecided> {
        let Question {
            attacker,
            moves,
            blocks_only,
        } = question;
        let duel = Duel {
            attacker: position.marks(attacker).bits(),
            defender: position.marks(attacker.other()).bits(),
        };

        self.blocks_only = blocks_only;
        self.last_node = self.nodes.saturating_add(budget);
        let search = if position.to_move() == attacker {
            Self::attack
        } else {
            Self::defend
        };

        match search(self, duel, moves, deadline) {
            Ok(wins) => Ok(Some(wins)),
            Err(Halt::OverBudget) => Ok(None),
            Err(Halt::Limit(reason)) => Err(reason),
        }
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
            Moves::ranked(legal.bits(), &self.attack, &self.defence, ATTACKERS_TASTE).collect();
        let left_out = legal - moves.iter().copied().collect::<Cells>();

        moves.extend(left_out);
        moves
    }

    /// The attacker is to move: one winning move is enough.
    fn attack(&mut self, duel: Duel, moves: u8, deadline: &Deadline) -> Result<bool, Halt> {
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

        match self.attack.twins_unless_harmless() {
            None => return Ok(false),
            // A defender who only blocks loses nothing by keeping to its pairs for good.
            Some(twins) if twins != 0 && self.blocks_only => {
                duel = self.survey(
                    Duel {
                        defender: duel.defender | twins,
                        ..duel
                    },
                    moves,
                    0,
                );
            }
            Some(_) => {}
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

        for cell in self.candidates(free, must_block, ATTACKERS_TASTE) {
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
    fn defend(&mut self, duel: Duel, moves: u8, deadline: &Deadline) -> Result<bool, Halt> {
        self.count_node(deadline)?;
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

        for cell in self.candidates(self.free_cells(duel), must_block, DEFENDERS_TASTE) {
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

    fn free_cells(&self, duel: Duel) -> u64 {
        self.board.cells().bits() & !(duel.attacker | duel.defender)
    }

    fn candidates(&self, free: u64, must_block: u64, taste: (u32, u32)) -> Moves {
        if must_block == 0 {
            Moves::ranked(free, &self.attack, &self.defence, taste)
        } else {
            Moves::only(must_block)
        }
    }

    fn count_node(&mut self, deadline: &Deadline) -> Result<(), Halt> {
        self.nodes += 1;

        if self.nodes.is_multiple_of(1024) {
            deadline.check().map_err(Halt::Limit)?;
        }
        if self.nodes > self.last_node {
            Err(Halt::OverBudget)
        } else {
            Ok(())
        }
    }
}
