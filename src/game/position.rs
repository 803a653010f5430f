//! A position that can arise in play on a small board, and its notation: `xo./.x./...`.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::{Board, BoardError, Cell, Cells, Foul, Mark, Outcome, Symmetry, Variant};

/// The marks on a board and the side to move. Only positions that play can reach exist.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    /// The marks of the side to move. Keeping them relative lets X and O share all code.
    own: Cells,
    other: Cells,
    to_move: Mark,
    pub(super) last_move_won: bool,
}

/// Why a text is no position, or why no game can reach a set of marks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum PositionError {
    #[error("cell {0} is off the board or holds both marks")]
    BadCell(Cell),
    #[error("there are {0} cells, but the board has {1}")]
    CellCount(usize, usize),
    #[error("the counts are off: X has {x} and O has {o}, but the sides take turns")]
    Counts { x: usize, o: usize },
    #[error("both X and O have won, but the first line ends the game")]
    BothWon,
    #[error("play went on after {0} had won")]
    PlayAfterWin(Mark),
    #[error("{0} cannot be the side to move, since it has one mark more")]
    WrongTurn(Mark),
    #[error("{0:?} is not a mark: write x, o, or . for an empty cell")]
    Character(char),
    #[error("the rows differ in length: write a position like xo./.x./...")]
    Ragged,
    #[error(transparent)]
    Board(#[from] BoardError),
}

/// Why a move cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum MoveError {
    #[error("the game is over")]
    GameOver,
    #[error("that cell is taken")]
    Taken,
    #[error("that cell is off the board")]
    OffBoard,
    #[error("that cell is forbidden: it makes {0}")]
    Forbidden(Foul),
    #[error("only five in a row allows a pass")]
    Pass,
    /// The first move of a list that is wrong: its number, its text, and why.
    #[error("move {0}, {1:?}: {2}")]
    InList(usize, String, String),
}

impl Position {
    /// The empty board, with X to move.
    pub fn start(board: Board) -> Self {
        Self::from_sides(board, Cells::NONE, Cells::NONE, Mark::X)
    }

    /// The position with these marks, if a game can reach it, whichever side started.
    ///
    /// Without `to_move`, X is taken to have started unless the marks say otherwise.
    pub fn from_marks(
        board: Board,
        x: Cells,
        o: Cells,
        to_move: Option<Mark>,
    ) -> Result<Self, PositionError> {
        if let Some(cell) = ((x & o) | ((x | o) - board.cells())).first() {
            return Err(PositionError::BadCell(cell));
        }

        let winner = find_winner(board, x, o);
        let is_won = matches!(winner, Ok(Some(_)));
        let to_move = mover([x.len(), o.len()], winner, x | o == board.cells(), to_move)?;

        let (own, other) = if to_move == Mark::X { (x, o) } else { (o, x) };
        let mut position = Self::from_sides(board, own, other, to_move);
        position.last_move_won = is_won;
        Ok(position)
    }

    /// Reads the notation that a position prints, for a game that `k` in a row wins.
    ///
    /// The rows give the board's size. For `to_move`, see [`from_marks`](Self::from_marks).
    pub fn from_notation(
        text: &str,
        k: usize,
        to_move: Option<Mark>,
    ) -> Result<Self, PositionError> {
        let mark = |letter| match letter {
            'x' => Ok(Some(Mark::X)),
            'o' => Ok(Some(Mark::O)),
            '.' => Ok(None),
            stray => Err(PositionError::Character(stray)),
        };
        let letters = text.chars().filter(|&letter| letter != '/');
        let marks: Vec<_> = letters.map(mark).collect::<Result<_, _>>()?;

        let rows: Vec<&str> = text.split('/').collect();
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(PositionError::Ragged);
        }

        let board = Board::new(rows.len(), rows[0].len(), k)?;
        let [x, o] = Variant::from(board).sides(&marks);
        Self::from_marks(board, x, o, to_move)
    }

    /// A position in which, as the caller knows, nobody has a line.
    pub(crate) fn from_sides(board: Board, own: Cells, other: Cells, to_move: Mark) -> Self {
        Self {
            board,
            own,
            other,
            to_move,
            last_move_won: false,
        }
    }

    /// The position that X started and that has these marks of the mover and of its opponent,
    /// if a game can reach it.
    pub(crate) fn from_class_key(board: Board, (own, other): (u64, u64)) -> Option<Self> {
        let (own, other) = (Cells::from_bits(own), Cells::from_bits(other));
        let (x, o) = if own.len() == other.len() {
            (own, other)
        } else {
            (other, own)
        };

        let position = Self::from_marks(board, x, o, None).ok()?;
        (position.sides() == (own, other)).then_some(position)
    }

    /// The board that the game is played on.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The side whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Mark {
        self.to_move
    }

    /// The cells that hold `side`'s mark.
    pub fn marks(&self, side: Mark) -> Cells {
        if side == self.to_move {
            self.own
        } else {
            self.other
        }
    }

    /// The marks of the side to move, then those of its opponent.
    pub(crate) fn sides(&self) -> (Cells, Cells) {
        (self.own, self.other)
    }

    pub(crate) fn mark_at(&self, cell: Cell) -> Option<Mark> {
        let holds = |&side: &Mark| self.marks(side).contains(cell);
        Mark::BOTH.into_iter().find(holds)
    }

    pub(crate) fn empty_cells(&self) -> Cells {
        self.board.cells() - self.own - self.other
    }

    /// The cells that may be played: the empty ones, or none once the game is over.
    #[inline]
    pub fn legal_moves(&self) -> Cells {
        if self.last_move_won {
            Cells::NONE
        } else {
            self.empty_cells()
        }
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.legal_moves().is_empty()
    }

    /// How the game ended, or `None` while it goes on.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        if self.last_move_won {
            Some(Outcome::Win(self.to_move.other()))
        } else {
            self.is_over().then_some(Outcome::Draw)
        }
    }

    /// The empty cells that would complete a line for `side`.
    #[inline]
    pub fn winning_cells(&self, side: Mark) -> Cells {
        let marks = self.marks(side);
        let mut last_gaps = 0;

        for &line in self.board.lines() {
            let gaps = (line - marks).bits();
            let is_one_gap = gaps & gaps.wrapping_sub(1) == 0;
            last_gaps |= if is_one_gap { gaps } else { 0 };
        }
        Cells::from_bits(last_gaps) & self.empty_cells()
    }

    /// The position after the side to move takes `cell`.
    ///
    /// # Panics
    /// If the cell is not one of the [`legal_moves`](Self::legal_moves).
    #[must_use]
    #[inline]
    pub fn play(&self, cell: Cell) -> Self {
        assert!(
            self.legal_moves().contains(cell),
            "cell {cell} is not a legal move"
        );

        let marks = self.own | cell.into();
        let lines = self.board.lines_through(cell);

        Self {
            board: self.board,
            own: self.other,
            other: marks,
            to_move: self.to_move.other(),
            last_move_won: lines.iter().any(|line| line.is_subset(marks)),
        }
    }

    pub(crate) fn after(&self, cell: Cell) -> Option<Self> {
        self.legal_moves().contains(cell).then(|| self.play(cell))
    }

    /// A key that sorts positions by their number of marks, and then in some fixed order.
    pub(crate) fn fewest_marks_first(&self) -> (usize, u64, u64) {
        let marks = (self.own | self.other).len();
        (marks, self.own.bits(), self.other.bits())
    }

    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Self {
        assert!(symmetry.board == self.board, "another board's symmetry");

        Self {
            own: symmetry.map_cells(self.own),
            other: symmetry.map_cells(self.other),
            ..*self
        }
    }

    /// The one orientation that this position shares with all its turned and mirrored images.
    pub fn canonical(&self) -> Self {
        let (own, other) = self.class_key();
        Self {
            own: Cells::from_bits(own),
            other: Cells::from_bits(other),
            ..*self
        }
    }

    /// Like [`sides`](Self::sides), but a mark whose lines are all blocked is given to both sides.
    /// Who owns such a mark makes no difference to the rest of the game.
    pub(crate) fn sides_sharing_dead_marks(&self) -> (Cells, Cells) {
        let mut open = 0;

        for &line in self.board.lines() {
            let is_open = (line & self.own).is_empty() | (line & self.other).is_empty();
            open |= if is_open { line.bits() } else { 0 };
        }

        let dead = (self.own | self.other) - Cells::from_bits(open);
        (self.own | dead, self.other | dead)
    }

    /// The same for all of a position's images, and for those with X and O swapped.
    pub(crate) fn class_key(&self) -> (u64, u64) {
        let tables = self.board.symmetry_tables();
        tables.least_image(self.own.bits(), self.other.bits())
    }
}

/// The side to move after X and O have made so many marks, if a game can reach that.
pub(super) fn mover(
    [x, o]: [usize; 2],
    winner: Result<Option<Mark>, PositionError>,
    is_full: bool,
    given: Option<Mark>,
) -> Result<Mark, PositionError> {
    if x.abs_diff(o) > 1 {
        return Err(PositionError::Counts { x, o });
    }

    let winner = winner?;
    let mover = match x.cmp(&o) {
        Ordering::Less => Mark::X,
        Ordering::Equal => winner.map(Mark::other).or(given).unwrap_or(Mark::X),
        Ordering::Greater => Mark::O,
    };

    if winner == Some(mover) {
        Err(PositionError::PlayAfterWin(mover))
    } else if given == Some(mover.other()) && winner.is_none() && !is_full {
        Err(PositionError::WrongTurn(mover.other()))
    } else {
        Ok(mover)
    }
}

fn find_winner(board: Board, x: Cells, o: Cells) -> Result<Option<Mark>, PositionError> {
    // The winning move lies on every completed line, or an earlier move had already won.
    let winning_moves = |marks| {
        let completed = board.lines().iter().filter(|line| line.is_subset(marks));
        completed.copied().reduce(|shared, line| shared & line)
    };

    let (winner, moves) = match (winning_moves(x), winning_moves(o)) {
        (None, None) => return Ok(None),
        (Some(_), Some(_)) => return Err(PositionError::BothWon),
        (Some(moves), None) => (Mark::X, moves),
        (None, Some(moves)) => (Mark::O, moves),
    };

    if moves.is_empty() {
        return Err(PositionError::PlayAfterWin(winner));
    }
    Ok(Some(winner))
}

/// Reads the notation for a game of three in a row.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::from_notation(text, 3, None)
    }
}

impl serde::Serialize for Position {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Variant::from(self.board).write_rows(formatter, &|cell| self.mark_at(cell))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mover, k) = (self.to_move.letter(), self.board.k());
        write!(formatter, "Position({self} {mover}, k{k})")
    }
}
