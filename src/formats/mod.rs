//! Boards as people write them: typed, drawn, pasted from a program, or saved by a spreadsheet.
//!
//! ```
//! use dooz::formats::{self, Reader};
//!
//! let typed = formats::position("X0-/-X-/---")?;
//! let listed = formats::position("[[1, -1, 0], [0, 1, 0], [0, 0, 0]]")?;
//! let coded = Reader::new()
//!     .with_marks("A,B,*".parse::<formats::Marks>()?)
//!     .position("AB**A****")?;
//!
//! assert_eq!(typed.to_string(), "xo./.x./...");
//! assert_eq!([listed, coded], [typed, typed]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clean;
mod coding;
mod drawing;
mod error;
mod file;
mod grid;
mod likeness;
mod list;
mod log;
mod marks;
mod notes;
mod object;
mod openings;
mod positions;
mod reader;
mod records;
mod sheet;
mod sign;
pub mod store;
pub(crate) mod summary;
pub(crate) mod tree;

pub use error::ReadError;
pub use file::{FileError, Row, Rows};
pub use log::{BadRow, LogError, LogFile, logs};
pub use marks::{Marks, MarksError};
pub use openings::{OpeningsError, gomoku_openings, openings};
pub use reader::{Reader, position};
pub use records::{RecordError, Records};
pub use sheet::{TextError, decode, text};
pub use tree::TreeError;
