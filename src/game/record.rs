//! A game on any board, and its form as CSV.

use super::move_list::PASS;
use super::text::csv_field;
use super::{Cell, Foul, Note, Outcome, State, Variant};

/// A game, whatever its board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The position before the first move: the empty board, unless marks were set up.
    pub start: State,
    /// The names of X and of O. One that is not known is empty.
    pub players: [String; 2],
    /// The legal moves, in order. `None` is a pass. A forbidden move is in `forfeit`.
    pub moves: Vec<Option<Cell>>,
    /// How many of the first moves were the opening's.
    pub opening: usize,
    /// Whether the sides were chosen by swap2.
    pub swap2: bool,
    /// How it ended, if it did.
    pub outcome: Option<Outcome>,
    /// Why the loser lost, if it was not by the other's line.
    pub forfeit: Option<Forfeit>,
    /// What had to be assumed in reading it.
    pub notes: Vec<Note>,
}

/// How a player lost a game that the board had not ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Forfeit {
    /// It was too slow.
    #[error("{0}")]
    OnTime(String),
    /// It crashed, or gave no legal move.
    #[error("{0}")]
    ByFault(String),
    /// It played on a cell that renju forbids. That move comes after the record's last.
    #[error("it played a forbidden move, which makes {1}")]
    Forbidden(Cell, Foul),
    /// It gave up.
    #[error("it resigned")]
    Resignation,
}

impl Forfeit {
    pub(crate) fn unexplained() -> Self {
        Self::ByFault("the record does not say why".into())
    }
}

impl Record {
    /// The line above the rows that [`to_csv`](Self::to_csv) writes.
    pub(crate) const CSV_HEADER: &str = "x,o,result,opening,moves,board\n";

    /// A game between unknown players. The moves are followed for as long as they are legal.
    pub fn new(start: State, cells: Vec<Cell>) -> Self {
        let mut end = start.clone();
        let legal = cells.into_iter().take_while(|&cell| end.play(cell).is_ok());

        Self {
            start,
            players: Default::default(),
            moves: legal.map(Some).collect(),
            opening: 0,
            swap2: false,
            outcome: end.outcome(),
            forfeit: None,
            notes: Vec::new(),
        }
    }

    /// The game that led from `start` to `end`. Where a side did not take its turn, it passed.
    pub fn between(start: State, end: &State) -> Self {
        let (mut state, mut moves) = (start.clone(), Vec::new());

        for (cell, side) in end.stones().skip(start.moves().len()) {
            if state.to_move() != side {
                state.pass();
                moves.push(None);
            }
            moves.extend(state.play(cell).map(|()| Some(cell)));
        }
        moves.extend((state.to_move() != end.to_move()).then_some(None));

        Self {
            moves,
            outcome: end.outcome(),
            ..Self::new(start, Vec::new())
        }
    }

    pub(crate) fn board(&self) -> Variant {
        self.start.board()
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> Vec<State> {
        let mut state = self.start.clone();
        let after = |&played: &Option<Cell>| state.take_turn(played).ok().map(|()| state.clone());

        let later = self.moves.iter().map_while(after);
        std::iter::once(self.start.clone()).chain(later).collect()
    }

    /// The position after the last legal move.
    pub fn end(&self) -> State {
        self.positions().pop().unwrap_or(self.start.clone())
    }

    /// The move that lost the game by being forbidden, and why it was.
    pub fn forbidden_move(&self) -> Option<(Cell, Foul)> {
        match self.forfeit {
            Some(Forfeit::Forbidden(cell, foul)) => Some((cell, foul)),
            _ => None,
        }
    }

    /// All that was played: the legal moves, and then a forbidden one.
    pub fn played(&self) -> Vec<Option<Cell>> {
        let forbidden = self.forbidden_move().map(|(cell, _)| Some(cell));
        self.moves.iter().copied().chain(forbidden).collect()
    }

    /// The game as one row of CSV, with its moves as cell numbers.
    pub fn to_csv(&self) -> String {
        let [x, o] = self.players.each_ref().map(|name| csv_field(name));
        let result = Outcome::word(self.outcome);

        let written = |played: Option<Cell>| played.map_or(PASS.into(), |cell| cell.to_string());
        let moves: Vec<String> = self.played().into_iter().map(written).collect();

        let (opening, moves, board) = (self.opening, moves.join(" "), self.board());
        format!("{x},{o},{result},{opening},{moves},{board}\n")
    }
}
