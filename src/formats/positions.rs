//! From cells, or from a list of moves, to a position on a board of any size.

use super::clean::{plain, unquoted};
use super::coding::decode;
use super::grid::{Grid, Size};
use super::notes::Notes;
use super::{Marks, ReadError, Reader};
use crate::game::move_list::{self, MoveListError};
use crate::game::{self, Board, Cell, Mark, Position, State, Variant};

impl Reader {
    /// The position that the cells stand for.
    pub(super) fn build(&self, grid: &Grid, notes: Notes) -> Result<State, ReadError> {
        let to_move = self.to_move.or(notes.to_move);

        // The size is checked first and k last, so that a stray word is blamed for its letters.
        if self.is_large(grid.size) {
            let board = self.variant(grid.size, notes.k)?.five()?;
            let marks = decode(&grid.cells, self.marks.as_ref())?;
            let position = State::from_marks(board, &marks, to_move)?;
            return Ok(position);
        }

        Board::new(grid.size.0, grid.size.1, 1)?;
        let marks = decode(&grid.cells, self.marks.as_ref())?;
        let [x, o] = Mark::BOTH.map(|side| {
            let indices = (0..marks.len()).filter(|&index| marks[index] == Some(side));
            indices.map(Cell::from_index).collect()
        });

        self.on_small_board(grid.size, notes, |board| {
            Ok(Position::from_marks(board, x, o, to_move)?)
        })
    }

    /// Whether a text that is no board was meant as a list of moves.
    pub(super) fn is_game(&self, text: &str) -> bool {
        let text = plain(text);

        // Ones and twos alone are more likely a board that lacks a cell.
        let moves = move_list::distinct(&text).unwrap_or_default();
        let is_numbered = !moves.contains(&"0") && moves.iter().any(|it| !["1", "2"].contains(it));
        let expects_numbers = match self.size {
            Some(size) => self.is_large(size) || is_numbered,
            None => is_numbered && moves.len() > 2,
        };

        move_list::is_list(unquoted(&text), expects_numbers)
    }

    /// The position after a list of moves.
    pub(super) fn game(&self, list: &str, notes: Notes) -> Result<State, ReadError> {
        let size = self.size.ok_or(ReadError::MovesWithoutSize)?;
        let list = plain(list);

        let position = if self.is_large(size) {
            let board = self.variant(size, notes.k)?.five()?;
            State::from_moves(board, &list)?
        } else {
            self.on_small_board(size, notes, |board| Ok(small_game(board, &list)?.0))?
        };

        let mover = position.to_move();
        if self.to_move == Some(mover.other()) {
            return Err(ReadError::Unclear(format!(
                "X starts a list of moves, so {mover} is to move: leave out --to-move"
            )));
        }
        Ok(position)
    }

    /// Whether a board of this size is read, and is one of five in a row.
    pub(super) fn is_large(&self, size: Size) -> bool {
        self.rule.is_some() && Variant::is_large_size(size)
    }

    /// Whether cells of this shape are likely one board. A list of boards looks like an oblong one.
    pub(super) fn is_likely(&self, size: Size) -> bool {
        let is_in_range = size.0.max(size.1) <= game::MAX_SIDE;
        let is_settled = size.0 == size.1 || self.size.is_some();

        !Variant::is_large_size(size) || self.is_large(size) && is_in_range && is_settled
    }

    fn variant(&self, size: Size, noted_k: Option<usize>) -> Result<Variant, ReadError> {
        let rule = self.rule.unwrap_or_default();
        Ok(Variant::new(size, self.k.or(noted_k), rule)?)
    }

    /// What `set_up` makes of the board. Where k was not given, its refusal names one that fits.
    fn on_small_board(
        &self,
        (rows, columns): Size,
        notes: Notes,
        set_up: impl Fn(Board) -> Result<Position, ReadError>,
    ) -> Result<State, ReadError> {
        let given = self.k.or(notes.k);
        let board = Board::new(rows, columns, given.unwrap_or(3))?;
        self.variant((rows, columns), notes.k)?;

        set_up(board).map(State::from).map_err(|cause| {
            let fits = |&k: &usize| Board::new(rows, columns, k).is_ok_and(|it| set_up(it).is_ok());

            match (4..=game::MAX_SMALL_SIDE).find(|k| given.is_none() && fits(k)) {
                Some(k) => ReadError::OtherK {
                    cause: Box::new(cause),
                    k,
                },
                None => cause,
            }
        })
    }

    /// Names a coding under which refused cells make sense, unless they look like a slip.
    pub(super) fn naming_marks(&self, cause: ReadError, grid: &Grid, notes: Notes) -> ReadError {
        let fitting = Marks::candidates(grid.cells.iter().copied())
            .into_iter()
            .filter_map(|marks| {
                let reader = self.clone().with_marks(marks.clone());
                Some((reader.build(grid, notes).ok()?, marks))
            })
            .min_by_key(|(position, _)| !x_started(position));

        match fitting {
            Some((_, marks)) if self.marks.is_none() => ReadError::OtherCoding {
                cause: Box::new(cause),
                marks: Box::new(marks),
            },
            _ => cause,
        }
    }
}

/// How many marks X has, and how many O has.
pub(super) fn mark_counts(position: &State) -> [usize; 2] {
    let marks = position
        .board()
        .cells()
        .filter_map(|cell| position.mark_at(cell));

    Mark::BOTH.map(|side| marks.clone().filter(|&mark| mark == side).count())
}

pub(super) fn x_started(position: &State) -> bool {
    let [x, o] = mark_counts(position);
    x > o || x == o && position.to_move() == Mark::X
}

/// The position after a list of moves on a small board, and the moves.
pub(super) fn small_game(board: Board, text: &str) -> Result<(Position, Vec<Cell>), MoveListError> {
    let mut position = Position::start(board);
    let mut moves = Vec::new();

    move_list::replay(text, (board.rows(), board.columns()), |index| {
        moves.push(Cell::from_index(index));
        position
            .try_play(Cell::from_index(index))
            .map(|next| position = next)
    })?;
    Ok((position, moves))
}
