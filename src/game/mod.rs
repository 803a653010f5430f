//! The rules: boards, cells, positions and their notation.
//!
//! ```
//! use dooz::game::{Mark, Outcome, Position};
//!
//! let position: Position = "xx./oo./...".parse()?;
//! let corner = position.board().parse_cell("c1")?;
//!
//! assert_eq!(position.play(corner).outcome(), Some(Outcome::Win(Mark::X)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cell;
mod images;
mod layers;
mod mark;
pub(crate) mod move_list;
mod notation;
mod note;
mod position;
pub(crate) mod random;
mod record;
mod state;
mod symmetry;
pub mod text;
mod variant;

pub(crate) use board::MAX_SMALL_SIDE;
pub use board::{Board, BoardError};
pub use cell::{Cell, CellIter, Cells};
pub(crate) use layers::next_layer;
pub use layers::{Distinct, MAX_LISTED_CELLS, all_positions};
pub use mark::{Mark, Outcome};
pub use move_list::MoveListError;
pub use notation::NotationError;
pub use note::Note;
pub use position::{MoveError, Position, PositionError};
pub use record::{Forfeit, Record};
pub use state::State;
pub use symmetry::Symmetry;
pub use variant::{BoardChoice, CellError, MAX_SIDE, Rule, Variant, VariantError, parse_size};
pub(crate) use variant::{DIRECTIONS, FIVE, MAX_CELLS};
