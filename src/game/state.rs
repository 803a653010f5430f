//! A game at some moment, on any board: what the fronts, the records and the agents see.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::move_list::{self, Move};
use super::position::mover;
use super::text::shortened;
use super::{
    Cell, Cells, DIRECTIONS, Foul, MAX_CELLS, Mark, MoveError, Note, Outcome, Position,
    PositionError, Variant, renju,
};

/// The marks on a board, the order they came in, and whose turn it is.
///
/// Moves change it in place and can be taken back. The exact searches copy the compact
/// [`Position`] instead, which [`small`](Self::small) gives.
#[derive(Clone, Debug)]
pub struct State {
    board: Variant,
    /// A bit for each cell, for X and for O.
    marks: [[u64; MAX_CELLS.div_ceil(64)]; 2],
    moves: Vec<Cell>,
    to_move: Mark,
    winner: Option<Mark>,
}

impl State {
    /// The empty board, with X to move.
    pub fn start(board: Variant) -> Self {
        Self {
            board,
            marks: Default::default(),
            moves: Vec::new(),
            to_move: Mark::X,
            winner: None,
        }
    }

    /// The state with these marks, one entry for each cell in reading order, if a game can reach it.
    ///
    /// Without `to_move`, X is taken to have started unless the marks say otherwise.
    pub fn from_marks(
        board: Variant,
        marks: &[Option<Mark>],
        to_move: Option<Mark>,
    ) -> Result<Self, PositionError> {
        if marks.len() != board.cells().len() {
            return Err(PositionError::CellCount(marks.len(), board.cells().len()));
        }

        // Files hold millions of small boards, whose lines are found faster as sets.
        if let Some(small) = board.small() {
            let [x, o] = board.sides(marks);
            return Position::from_marks(small, x, o, to_move).map(Self::from);
        }

        let [x, o]: [Vec<Cell>; 2] = board.sides(marks);
        let winner = Self::set_up(board, [&x, &o], Mark::X).only_winner();
        let is_full = x.len() + o.len() == marks.len();

        let to_move = mover([x.len(), o.len()], winner, is_full, to_move)?;
        Ok(Self::set_up(board, [&x, &o], to_move))
    }

    /// Reads a list of moves, X first: `h8i9j10`, `h8 i9 j10`, `5 1 9`, or Gomocup's offsets from
    /// the centre, `0,0, 1,1, 2,2`.
    pub fn from_moves(board: Variant, text: &str) -> Result<Self, MoveError> {
        let mut state = Self::start(board);
        state.replay(text).map(|_| state)
    }

    /// Makes the moves of such a list. The note says what had to be assumed.
    pub(crate) fn replay(&mut self, text: &str) -> Result<Option<Note>, MoveError> {
        let (moves, note) = move_list::moves(text, self.board.size());

        for (number, listed) in (1..).zip(&moves) {
            self.play_listed(number, listed)?;
        }
        Ok(note)
    }

    /// Makes the move with this number in a list, and gives its cell. A pass has none.
    pub(crate) fn play_listed(
        &mut self,
        number: usize,
        (text, place): &Move,
    ) -> Result<Option<Cell>, MoveError> {
        let refusal = |reason| MoveError::InList(number, shortened(text, 24), reason);
        let board = self.board;

        let played = match place.map_err(|reason| refusal(reason.into()))? {
            Some((row, column)) => Some(board.cell_at(row, column).ok_or_else(|| {
                let last = board.last_place();
                refusal(format!("it is off the board, which goes from a1 to {last}"))
            })?),
            None => None,
        };
        let made = self.take_turn(played);
        made.map(|()| played).map_err(|it| refusal(it.to_string()))
    }

    /// Plays on a cell, or passes, which only five in a row allows.
    pub fn take_turn(&mut self, played: Option<Cell>) -> Result<(), MoveError> {
        match played {
            Some(cell) => return self.play(cell),
            None if self.is_over() => return Err(MoveError::GameOver),
            None if self.board.five().is_err() => return Err(MoveError::Pass),
            None => self.pass(),
        }
        Ok(())
    }

    /// Any numbers of marks for X and for O, on different cells of the board, as in a puzzle.
    pub(crate) fn set_up(board: Variant, sides: [&[Cell]; 2], to_move: Mark) -> Self {
        let mut state = Self::placed(board, sides.map(|it| it.iter().copied()), to_move);
        state.winner = state.find_winner();
        state.pass_if_stuck();
        state
    }

    /// The marks, as moves that take turns for as long as both sides have any, counted from the last.
    fn placed(
        board: Variant,
        mut sides: [impl ExactSizeIterator<Item = Cell>; 2],
        to_move: Mark,
    ) -> Self {
        let mut state = Self::start(board);
        state.to_move = to_move;
        state.moves.reserve(sides[0].len() + sides[1].len());

        for left in (1..=sides[0].len().max(sides[1].len())).rev() {
            for side in [to_move, to_move.other()] {
                let cells = &mut sides[side as usize];

                if cells.len() == left
                    && let Some(cell) = cells.next()
                {
                    state.flip(cell, side);
                    state.moves.push(cell);
                }
            }
        }
        state
    }

    /// The same as a compact position, if no side of the board is over 8.
    pub fn small(&self) -> Option<Position> {
        let [own, other] = [self.to_move, self.to_move.other()]
            .map(|side| Cells::from_bits(self.marks[side as usize][0]));
        let mut position = Position::from_sides(self.board.small()?, own, other, self.to_move);

        position.last_move_won = self.winner.is_some();
        Some(position)
    }

    /// The game that is played.
    pub fn board(&self) -> Variant {
        self.board
    }

    /// The side whose turn it is, or would be if the game went on.
    pub fn to_move(&self) -> Mark {
        self.to_move
    }

    /// The mark on `cell`, if there is one.
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&side| self.holds(side, cell))
    }

    /// The moves so far. Marks that were given without an order come in one that takes turns.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub(crate) fn stones(&self) -> impl Iterator<Item = (Cell, Mark)> {
        let with_mark = |&cell| Some((cell, self.mark_at(cell)?));
        self.moves.iter().filter_map(with_mark)
    }

    /// The free cells that are not forbidden, in reading order, or none if the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        self.open_cells().filter(|&cell| self.foul(cell).is_none())
    }

    /// The cells that renju forbids to the side to move, in reading order, and why.
    pub fn forbidden(&self) -> impl Iterator<Item = (Cell, Foul)> {
        (self.open_cells()).filter_map(|cell| Some((cell, self.foul(cell)?)))
    }

    /// Why the side to move may not play on this cell, although it is free.
    pub fn foul(&self, cell: Cell) -> Option<Foul> {
        let applies = self.board.rule().restricts(self.to_move) && self.mark_at(cell).is_none();
        applies.then(|| renju::foul(self.board, &|it| self.mark_at(it), cell))?
    }

    fn open_cells(&self) -> impl Iterator<Item = Cell> {
        let is_open = |&cell: &Cell| self.mark_at(cell).is_none() && !self.is_over();
        self.board.cells().filter(is_open)
    }

    /// Whether somebody has won, or the board is full.
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let is_full = self.moves.len() == self.board.cells().len();
        (self.winner.map(Outcome::Win)).or(is_full.then_some(Outcome::Draw))
    }

    /// The cells of the winner's lines, in reading order. Until somebody wins there are none.
    pub fn winning_line(&self) -> Vec<Cell> {
        let is_in_line = |&cell: &Cell| {
            (self.winner).is_some_and(|side| self.holds(side, cell) && self.wins(side, cell))
        };
        self.board.cells().filter(is_in_line).collect()
    }

    /// Makes a move. One that is not legal leaves the state as it is.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        } else if cell.index() >= self.board.cells().len() {
            return Err(MoveError::OffBoard);
        } else if self.mark_at(cell).is_some() {
            return Err(MoveError::Taken);
        } else if let Some(foul) = self.foul(cell) {
            return Err(MoveError::Forbidden(foul));
        }

        self.winner = self.wins(self.to_move, cell).then_some(self.to_move);
        self.flip(cell, self.to_move);
        self.moves.push(cell);
        self.to_move = self.to_move.other();
        self.pass_if_stuck();
        Ok(())
    }

    /// Gives the turn to the other side, as renju allows.
    pub fn pass(&mut self) {
        self.to_move = self.to_move.other();
        self.pass_if_stuck();
    }

    /// Where every free cell is forbidden, X has to pass. So an unfinished game always has a move.
    fn pass_if_stuck(&mut self) {
        let may_be_stuck = self.board.rule().restricts(self.to_move) && !self.is_over();

        if may_be_stuck && self.legal_moves().next().is_none() {
            self.to_move = Mark::O;
        }
    }

    pub(crate) fn after(&self, cell: Cell) -> Option<Self> {
        let mut after = self.clone();
        after.play(cell).ok().map(|()| after)
    }

    /// Takes the last mark back, with any passes after it, and returns it if there was one.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        self.to_move = self.mark_at(cell)?;
        self.flip(cell, self.to_move);

        self.winner = self.winner.and_then(|_| self.find_winner());
        Some(cell)
    }

    /// Whether a mark of `side` on `cell` is, or would be, part of a winning line.
    pub(crate) fn wins(&self, side: Mark, cell: Cell) -> bool {
        DIRECTIONS.into_iter().any(|direction| {
            let [ahead, behind] = (self.board.rays(cell, direction))
                .map(|ray| ray.take_while(|&next| self.holds(side, next)).count());

            (self.board.rule()).wins_with(side, ahead + 1 + behind, self.board.k())
        })
    }

    fn find_winner(&self) -> Option<Mark> {
        let winning = self.stones().find(|&(cell, side)| self.wins(side, cell));
        winning.map(|(_, side)| side)
    }

    /// The winner, provided that one move can have made all the lines on the board.
    fn only_winner(&self) -> Result<Option<Mark>, PositionError> {
        let Some(winner) = self.winner else {
            return Ok(None);
        };
        if (self.stones()).any(|(cell, side)| side != winner && self.wins(side, cell)) {
            return Err(PositionError::BothWon);
        }

        let can_be_last = |cell| {
            let mut before = self.clone();
            before.flip(cell, winner);
            before.find_winner().is_none()
        };
        let is_reached = self.winning_line().into_iter().any(can_be_last);
        (is_reached.then_some(self.winner)).ok_or(PositionError::PlayAfterWin(winner))
    }

    fn holds(&self, side: Mark, cell: Cell) -> bool {
        self.marks[side as usize][cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    fn flip(&mut self, cell: Cell, side: Mark) {
        self.marks[side as usize][cell.index() / 64] ^= 1 << (cell.index() % 64);
    }
}

impl From<Position> for State {
    fn from(position: Position) -> Self {
        let sides = Mark::BOTH.map(|side| position.marks(side).iter());

        Self {
            winner: position.outcome().and_then(Outcome::winner),
            ..Self::placed(position.board().into(), sides, position.to_move())
        }
    }
}

/// The order of the moves makes no difference.
impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        (self.board, self.to_move, self.marks) == (other.board, other.to_move, other.marks)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.board, self.to_move, self.marks).hash(hasher);
    }
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.write_rows(formatter, &|cell| self.mark_at(cell))
    }
}

impl serde::Serialize for State {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
