//! The rules: boards, cells, positions and their notation.
//!
//! ```
//! use dooz::game::{Mark, Outcome, Position};
//!
//! let position: Position = "xx./oo./...".parse()?;
//! let corner = position.board().cell(3).ok_or("no such cell")?;
//!
//! assert_eq!(position.play(corner).outcome(), Some(Outcome::Win(Mark::X)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cell;
mod layers;
mod mark;
pub(crate) mod move_list;
mod note;
mod position;
pub(crate) mod random;
mod record;
pub(crate) mod renju;
mod rule;
pub(crate) mod sgf;
mod state;
mod swap2;
pub mod text;
mod variant;

pub use board::Board;
pub(crate) use board::Symmetry;
pub use cell::{Cell, CellIter, Cells};
pub(crate) use layers::next_layer;
pub use layers::{Distinct, all_positions, listable};
pub use mark::{Mark, Outcome};
pub use note::Note;
pub use position::{MoveError, Position, PositionError};
pub use record::{Forfeit, Record};
pub use rule::{Foul, Rule, UnknownRule};
pub use state::State;
pub use swap2::{Swap2, Swap2Error};
pub use variant::{BoardChoice, BoardError, Variant, VariantError, parse_size};
pub(crate) use variant::{DIRECTIONS, FIVE, MAX_CELLS, MAX_SIDE, MAX_SMALL_SIDE};
