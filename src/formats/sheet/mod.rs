//! Text files as editors and spreadsheets save them. Board files and logs both come through here.

mod decode;
mod fields;
mod lines;
mod number;

pub use decode::{TextError, decode, text};
pub(super) use fields::{Fields, Separator};
pub(super) use lines::{Line, Lines, MAX_BYTES};
pub(super) use number::DecimalSign;
