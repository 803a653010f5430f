//! How good is a player? A full check, exact odds, and the marking of a class.
//!
//! A [`Check`] proves or refutes that a player is unbeatable, and grades it in every position:
//!
//! ```
//! use dooz::game::{Board, Position};
//! use dooz::verify::{Check, Finding, Requirement};
//!
//! let check = Check::new(Position::start(Board::classic()));
//! let report = check.run(&dooz::player::Rules::new(), |_| {});
//!
//! assert_eq!(report.finding(Requirement::Unbeatable), Finding::Refuted);
//! assert_eq!(report.grades.unwrap().optimal, 4270);
//! ```
//!
//! [`exact_odds`] weighs every game that two players might play.

mod answers;
mod check;
pub(crate) mod class;
mod grades;
mod odds;
mod report;

pub use answers::Repeats;
pub use check::{Check, Progress};
pub use grades::{Grades, Mistake, MistakeKind};
pub use odds::{Chance, Odds, OddsBySide, exact_odds};
pub use report::{Blunder, Finding, Report, Requirement};
