//! One game's moves, and the running score.

use dooz::game::{Board, Cell, Mark, Outcome, Position};

/// A move, with the position that it was made in.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) before: Position,
    pub(super) cell: Cell,
}

impl Move {
    pub(super) fn side(&self) -> Mark {
        self.before.to_move()
    }

    pub(super) fn after(&self) -> Position {
        self.before.play(self.cell)
    }
}

pub(super) struct Game {
    pub(super) board: Board,
    /// The person's side.
    pub(super) person: Mark,
    moves: Vec<Move>,
}

impl Game {
    pub(super) fn new(board: Board, person: Mark) -> Self {
        Self {
            board,
            person,
            moves: Vec::new(),
        }
    }

    pub(super) fn position(&self) -> Position {
        self.moves
            .last()
            .map_or(Position::start(self.board), Move::after)
    }

    pub(super) fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        self.moves.iter().map(|made| made.cell).collect()
    }

    pub(super) fn opponents_last_move(&self) -> Option<Move> {
        let mut moves = self.moves.iter().copied();
        moves.rfind(|made| made.side() != self.person)
    }

    /// Makes a legal move.
    pub(super) fn play(&mut self, cell: Cell) -> Move {
        let before = self.position();
        let made = Move { before, cell };

        self.moves.push(made);
        made
    }

    /// Takes back the person's last move and any reply. Returns that move, if there was one.
    pub(super) fn undo(&mut self) -> Option<Move> {
        let is_persons = |made: &Move| made.side() == self.person;
        let index = self.moves.iter().rposition(is_persons)?;

        self.moves.drain(index..).next()
    }
}

/// The results of the finished games.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub(super) struct Score {
    pub(super) you: u64,
    pub(super) opponent: u64,
    pub(super) draws: u64,
}

impl Score {
    /// The count that this outcome belongs to.
    pub(super) fn count_of(&mut self, outcome: Outcome, person: Mark) -> &mut u64 {
        match outcome {
            Outcome::Win(winner) if winner == person => &mut self.you,
            Outcome::Win(_) => &mut self.opponent,
            Outcome::Draw => &mut self.draws,
        }
    }
}
