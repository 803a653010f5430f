//! Text as editors and spreadsheets save it. Every reader of the project comes through here.

mod clean;
mod fields;
mod lines;

pub(crate) use clean::ascii_twin;
pub(super) use clean::{bare, bare_name, column_named, excerpt, plain, unquoted};
pub(super) use fields::{Fields, Separator};
pub use lines::text;
pub(super) use lines::{LOST_LETTER, Line, Lines, MAX_BYTES, bytes, decode};
