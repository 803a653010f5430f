//! Text as editors and spreadsheets save it. Every reader of the project comes through here.

mod clean;
mod decode;
mod fields;
mod lines;
mod number;

pub(super) use clean::{ascii_twin, bare, bare_name, column_named, excerpt, plain, unquoted};
pub(super) use decode::{LOST_LETTER, bytes, decode};
pub use decode::{TextError, text};
pub(super) use fields::{Fields, Separator};
pub(super) use lines::{Line, Lines, MAX_BYTES};
pub(super) use number::DecimalSign;
