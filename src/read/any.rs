//! Positions on boards of any size, and as lists of moves.

use super::clean::{plain, unquoted};
use super::grid::Grid;
use super::marks::decode;
use super::reader::{MAX_BYTES, Notes};
use super::{ReadError, Reader};
use crate::any::AnyPosition;
use crate::game::{self, Cell};
use crate::gomoku;
use crate::move_list::{self, MoveListError};
use crate::variant::{Rule, Variant};

impl Reader {
    /// Like [`position`](Self::position), for boards of up to 20×20 under `rule`.
    ///
    /// # Errors
    /// If the text is not a board or a list of moves, or no game reaches it.
    pub fn any_position(&self, text: &str, rule: Rule) -> Result<AnyPosition, ReadError> {
        if text.len() > MAX_BYTES {
            return Err(ReadError::TooLong(MAX_BYTES));
        }

        let size = self.size.or_else(|| {
            self.with_grid(text, Notes::default(), |grid, _| grid.size)
                .ok()
        });
        if size.is_some_and(Variant::is_large_size) {
            return self.large_position(text, rule).map(AnyPosition::Large);
        }

        let small = self.position(text)?;
        Variant::new(
            Variant::from(small.board()).size(),
            Some(small.board().k()),
            rule,
        )?;
        Ok(AnyPosition::Small(small))
    }

    fn large_position(&self, text: &str, rule: Rule) -> Result<gomoku::Position, ReadError> {
        let board_of = |size, k| Variant::new(size, k, rule).and_then(gomoku::Board::try_from);
        let board = self.size.map(|size| board_of(size, self.k)).transpose()?;

        let from_grid = |grid: &Grid, notes: Notes| {
            let board = board_of(grid.size, self.k.or(notes.k))?;
            let mut marks = vec![None; grid.cells.len()];
            decode(&grid.cells, self.marks.as_ref(), |index, mark| {
                marks[index] = Some(mark)
            })?;

            Ok(gomoku::Position::from_marks(
                board,
                &marks,
                self.to_move.or(notes.to_move),
            )?)
        };

        self.with_grid(text, Notes::default(), from_grid)
            .flatten()
            .or_else(|fault| {
                let list = plain(text);
                let Some(board) = board.filter(|_| move_list::is_list(unquoted(&list), true))
                else {
                    return Err(fault);
                };

                let position = gomoku::Position::from_moves(board, &list)?;
                self.check_mover(position.to_move())?;
                Ok(position)
            })
    }

    /// Reads a text that is no board, for the reason in `fault`, as a list of moves if it is one.
    pub(super) fn small_moves(
        &self,
        text: &str,
        fault: ReadError,
    ) -> Result<game::Position, ReadError> {
        let list = plain(text);
        if !move_list::is_list(&list, false) {
            return Err(fault);
        }

        let (rows, columns) = self.size.ok_or(ReadError::MovesWithoutSize)?;
        let (position, _) =
            small_game(game::Board::new(rows, columns, self.k.unwrap_or(3))?, &list)?;
        self.check_mover(position.to_move())?;
        Ok(position)
    }

    fn check_mover(&self, mover: game::Mark) -> Result<(), ReadError> {
        if self.to_move == Some(mover.other()) {
            return Err(ReadError::Unclear(format!(
                "X starts a list of moves, so {mover} is to move: leave out --to-move"
            )));
        }
        Ok(())
    }
}

/// The position after a list of moves on a small board, and the moves.
pub(super) fn small_game(
    board: game::Board,
    text: &str,
) -> Result<(game::Position, Vec<Cell>), MoveListError> {
    let mut position = game::Position::start(board);
    let mut moves = Vec::new();

    move_list::replay(text, (board.rows(), board.columns()), |index| {
        moves.push(Cell::from_index(index));
        position
            .try_play(Cell::from_index(index))
            .map(|next| position = next)
    })?;
    Ok((position, moves))
}
