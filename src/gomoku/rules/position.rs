//! The marks on a board, and whose turn it is.

use super::{Board, Cell, DIRECTIONS, FIVE};
use crate::game::variant::Rule;
use crate::game::{Mark, Outcome};

/// A game of five in a row at some moment. Moves change it in place, and can be taken back.
#[derive(Clone, Debug)]
pub struct Position {
    board: Board,
    marks: Vec<Option<Mark>>,
    moves: Vec<Cell>,
    to_move: Mark,
    winning_line: Vec<Cell>,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The cell belongs to a larger board.
    #[error("it is off the board")]
    OffBoard,
    /// The cell holds a mark.
    #[error("that cell is taken")]
    Taken,
    /// Somebody has won, or the board is full.
    #[error("the game is over by then")]
    GameOver,
}

/// Why no game reaches these marks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// There is not one entry for each cell.
    #[error("there are {0} cells, but the board has {1}")]
    CellCount(usize, usize),
    /// The sides, with these numbers of marks, have not taken turns.
    #[error("X has {0} marks and O has {1}, but the sides take turns")]
    Unbalanced(usize, usize),
    /// This side has made more moves than the other, so it is not to move.
    #[error("{0} has more marks, so it is not to move")]
    WrongTurn(Mark),
    /// This side has won, and the other has moved since.
    #[error("{0} has five in a row, but the game went on")]
    PlayedOn(Mark),
}

impl Position {
    /// The empty board, with X to move.
    pub fn start(board: Board) -> Self {
        Self {
            board,
            marks: vec![None; board.cells().len()],
            moves: Vec::new(),
            to_move: Mark::X,
            winning_line: Vec::new(),
        }
    }

    /// The position with these marks, one entry for each cell in reading order.
    ///
    /// The side with fewer marks is to move. With equal numbers it is `to_move`, or else X.
    ///
    /// # Errors
    /// If the sides have not taken turns, or the game went on after a win.
    pub fn from_marks(
        board: Board,
        marks: &[Option<Mark>],
        to_move: Option<Mark>,
    ) -> Result<Self, PositionError> {
        if marks.len() != board.cells().len() {
            return Err(PositionError::CellCount(marks.len(), board.cells().len()));
        }

        let holds = |cell: Cell, side| marks[cell.index()] == Some(side);
        let cells_of = |side| board.cells().filter(|&cell| holds(cell, side)).collect();
        let [x, o]: [Vec<Cell>; 2] = Mark::BOTH.map(cells_of);

        let mover = match x.len() as isize - o.len() as isize {
            0 => to_move.unwrap_or(Mark::X),
            1 => Mark::O,
            -1 => Mark::X,
            _ => return Err(PositionError::Unbalanced(x.len(), o.len())),
        };
        if to_move == Some(mover.other()) {
            return Err(PositionError::WrongTurn(mover.other()));
        }

        let position = Self::set_up(board, [&x, &o], mover);
        let is_in_line = |&cell: &Cell| !position.line_through(cell, mover).is_empty();

        if [x, o][mover as usize].iter().any(is_in_line) {
            return Err(PositionError::PlayedOn(mover));
        }
        Ok(position)
    }

    /// Any numbers of marks for X and for O, on different cells of the board.
    pub(crate) fn set_up(board: Board, sides: [&[Cell]; 2], to_move: Mark) -> Self {
        let mut position = Self::start(board);
        position.to_move = to_move;

        // From the last move back, the sides take turns for as long as both have marks.
        for back in 0..sides[0].len().max(sides[1].len()) {
            for side in [to_move.other(), to_move] {
                if let Some(&cell) = sides[side as usize].iter().nth_back(back) {
                    position.marks[cell.index()] = Some(side);
                    position.moves.push(cell);
                }
            }
        }
        position.moves.reverse();
        position.winning_line = position.any_winning_line();
        position
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The side whose turn it is, or would be if the game went on.
    pub fn to_move(&self) -> Mark {
        self.to_move
    }

    /// The mark on `cell`, if there is one.
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        self.marks.get(cell.index()).copied().flatten()
    }

    /// The moves so far. Marks that were given without an order come in one that takes turns.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Each move with the side that made it.
    pub(crate) fn stones(&self) -> impl Iterator<Item = (Cell, Mark)> {
        let with_mark = |&cell| Some((cell, self.mark_at(cell)?));
        self.moves.iter().filter_map(with_mark)
    }

    /// The free cells, or none if the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        let is_legal = |&cell: &Cell| self.mark_at(cell).is_none() && !self.is_over();
        self.board.cells().filter(is_legal)
    }

    /// Whether somebody has won, or the board is full.
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.winning_line.first() {
            Some(&cell) => self.mark_at(cell).map(Outcome::Win),
            None => (self.moves.len() == self.marks.len()).then_some(Outcome::Draw),
        }
    }

    /// The cells of the line that won, in reading order. Until then there are none.
    pub fn winning_line(&self) -> &[Cell] {
        &self.winning_line
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If the move is not legal. The position then stays as it is.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        match self.marks.get(cell.index()) {
            None => return Err(MoveError::OffBoard),
            Some(_) if self.is_over() => return Err(MoveError::GameOver),
            Some(Some(_)) => return Err(MoveError::Taken),
            Some(None) => {}
        }

        self.winning_line = self.line_through(cell, self.to_move);
        self.marks[cell.index()] = Some(self.to_move);
        self.moves.push(cell);
        self.to_move = self.to_move.other();
        Ok(())
    }

    /// Takes the last move back and returns it, if there was one.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        self.to_move = self.marks[cell.index()].take()?;

        if self.is_over() {
            self.winning_line = self.any_winning_line();
        }
        Some(cell)
    }

    fn any_winning_line(&self) -> Vec<Cell> {
        let mut lines = self
            .stones()
            .map(|(cell, side)| self.line_through(cell, side));
        lines.find(|line| !line.is_empty()).unwrap_or_default()
    }

    /// The winning line that `side` has with a mark on `cell`, or no cells.
    fn line_through(&self, cell: Cell, side: Mark) -> Vec<Cell> {
        for direction in DIRECTIONS {
            let run = (self.board.rays(cell, direction).into_iter())
                .flat_map(|ray| ray.take_while(|&next| self.mark_at(next) == Some(side)))
                .chain([cell]);

            let wins = match self.board.rule() {
                Rule::Freestyle => run.clone().count() >= FIVE,
                Rule::Standard => run.clone().count() == FIVE,
            };
            if wins {
                let mut line: Vec<Cell> = run.collect();
                line.sort_unstable();
                return line;
            }
        }
        Vec::new()
    }
}

/// The order of the moves makes no difference.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board && self.to_move == other.to_move && self.marks == other.marks
    }
}

impl Eq for Position {}
