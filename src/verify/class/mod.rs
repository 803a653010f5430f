//! Marks a folder of bots. A bot's failure costs it that position, and nothing more.
//!
//! ```no_run
//! use dooz::verify::class::{Exam, Submissions};
//!
//! let class = Submissions::find("class".as_ref(), "best_move", None)?;
//!
//! for marks in Exam::default().mark_all(&class, |_| {})? {
//!     println!("{}: {} optimal moves", marks.bot(), marks.optimal());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This is no sandbox: a bot runs with the rights of whoever marks it.

mod candidate;
mod exam;
mod kind;
mod marks;
mod scratch;
mod submissions;

pub use exam::{Exam, ExamError};
pub use marks::{Failures, Marks};
pub use submissions::{FindError, Submissions};
