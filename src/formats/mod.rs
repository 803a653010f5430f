//! Files and texts as people write them: boards, records of games, logs and models.
//!
//! ```
//! use dooz::formats::{self, Reader};
//!
//! let typed = formats::position("X0-/-X-/---")?;
//! let listed = formats::position("[[1, -1, 0], [0, 1, 0], [0, 0, 0]]")?;
//! let marks = Some("A,B,*".parse()?);
//! let coded = Reader { marks, ..Reader::default() }.position("AB**A****")?;
//!
//! assert_eq!(typed.to_string(), "xo./.x./...");
//! assert_eq!([listed, coded], [typed, typed]);
//! # Ok::<(), formats::ReadError>(())
//! ```

mod boards;
mod error;
mod log;
mod openings;
mod records;
mod sheet;
pub mod store;
pub(crate) mod summary;
pub(crate) mod tree;

pub use boards::{Marks, Reader, Row, Rows, position};
pub use error::ReadError;
pub use log::{LogError, LogFile, logs};
pub use openings::openings;
pub use records::Records;
pub use sheet::{TextError, text};
pub use tree::TreeError;
