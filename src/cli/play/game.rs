//! One game's moves, and the running score.

use crate::game::{Cell, Mark, Outcome, Position, Record, State, Variant};

use crate::cli::board_view::label;

/// A move, with the positions around it.
#[derive(Clone)]
pub(super) struct Move {
    pub(super) before: State,
    pub(super) cell: Cell,
    pub(super) after: State,
}

impl Move {
    pub(super) fn side(&self) -> Mark {
        self.before.to_move()
    }

    /// The cell as the board's drawing labels it.
    pub(super) fn name(&self) -> String {
        label(self.before.board(), self.cell)
    }
}

pub(super) struct Game {
    pub(super) board: Variant,
    /// The person's side.
    pub(super) person: Mark,
    /// Where this game began, and where a rematch does.
    opening: Record,
    moves: Vec<Move>,
}

impl Game {
    /// The game after the moves of `opening`. Unless told otherwise, the person is to move.
    pub(super) fn new(opening: &Record, person: Option<Mark>) -> Self {
        let mut game = Self {
            board: opening.board(),
            person: Mark::X,
            opening: opening.clone(),
            moves: Vec::new(),
        };

        for &cell in &opening.moves {
            game.play(cell);
        }
        game.person = person.unwrap_or(game.position().to_move());
        game
    }

    pub(super) fn rematch(&self, person: Mark) -> Self {
        Self::new(&self.opening, Some(person))
    }

    /// The game so far, unless nothing has happened since the opening.
    pub(super) fn record(&self, opponent: &str) -> Option<Record> {
        let mut record = Record::new(self.opening.start.clone(), self.cells());

        record.players[self.person as usize] = "you".into();
        record.players[self.person.other() as usize] = opponent.into();
        (!self.opening.moves.starts_with(&record.moves)).then_some(record)
    }

    pub(super) fn position(&self) -> State {
        let last = self.moves.last();
        last.map_or_else(|| self.opening.start.clone(), |made| made.after.clone())
    }

    pub(super) fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        self.moves.iter().map(|made| made.cell).collect()
    }

    /// The start and the moves, if the board is a small one.
    pub(super) fn small_moves(&self) -> Option<(Position, Vec<Cell>)> {
        Some((self.opening.start.small()?, self.cells()))
    }

    pub(super) fn opponents_last_move(&self) -> Option<&Move> {
        self.moves.iter().rfind(|made| made.side() != self.person)
    }

    /// Makes a move, if it is legal.
    pub(super) fn play(&mut self, cell: Cell) -> Option<Move> {
        let before = self.position();
        let after = before.after(cell)?;

        self.moves.push(Move {
            before,
            cell,
            after,
        });
        self.moves.last().cloned()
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
