//! Boards as people write them: typed, drawn, printed by a program, or saved by a spreadsheet.
//!
//! One board goes from text to cells (`grid`, `drawing`, `list`), from cells to marks (`marks`),
//! or from a list of `stones` to marks, and from marks to a state (`reader`). A file is cut into entries (`source`), whose layout
//! (`table`) is chosen (`survey`) among those that the first allow (`candidates`),
//! and is then read as a stream (`rows`).

mod candidates;
mod drawing;
mod grid;
mod list;
mod marks;
mod reader;
mod rows;
mod source;
mod stated;
mod stones;
mod survey;
mod table;

pub use marks::Marks;
pub(super) use marks::resembles_board;
pub use reader::Reader;
pub(super) use reader::{Noted, set_up};
pub use rows::Row;
pub(super) use stated::{BOARD_NAMES, LIST_NAMES};
