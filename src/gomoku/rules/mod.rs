//! The rules: boards, cells, positions and their notation.

mod board;
mod notation;
mod position;

pub use board::{Board, Cell};
pub(crate) use board::{DIRECTIONS, FIVE, MAX_CELLS};
pub use notation::CellError;
pub use position::{MoveError, Position, PositionError};
