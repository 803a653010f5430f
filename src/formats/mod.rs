//! Files and texts as people write them: boards, records of games, logs, recipes and models.
//!
//! ```
//! use dooz::formats::Reader;
//!
//! let typed = Reader::default().position("X0-/-X-/---")?;
//! let listed = Reader::default().position("[[1, -1, 0], [0, 1, 0], [0, 0, 0]]")?;
//! let marks = Some("A,B,*".parse()?);
//! let coded = Reader { marks, ..Reader::default() }.position("AB**A****")?;
//!
//! assert_eq!(typed.to_string(), "xo./.x./...");
//! assert_eq!([listed, coded], [typed, typed]);
//! # Ok::<(), dooz::formats::ReadError>(())
//! ```

mod boards;
mod error;
mod log;
mod proofs;
mod recipes;
mod records;
mod sheet;
pub mod store;
pub(crate) mod summary;
pub(crate) mod tree;

pub use boards::{Marks, Reader, Row};
pub use error::ReadError;
pub use log::logs;
pub use proofs::proof;
pub use recipes::{recipe, recipe_names};
pub use records::{Records, openings};
pub(crate) use sheet::ascii_twin;
pub use sheet::text;
pub use tree::TreeError;
