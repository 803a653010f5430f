//! How good is a player? A full check, and exact odds.
//!
//! [`check`] proves or refutes that a player is unbeatable, and grades it in every position:
//!
//! ```
//! use dooz::verify::{self, Finding, Requirement};
//! use dooz::{game::Board, limits::Limits, player::Rules};
//!
//! let (board, limits) = (Board::classic(), Limits::default());
//! let report = verify::check(&Rules::new(), board, Requirement::Unbeatable, &limits, |_| {})?;
//!
//! assert_eq!(report.finding(Requirement::Unbeatable), Finding::Refuted);
//! assert_eq!(report.grades().unwrap().optimal(), 4270);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`exact_odds`] weighs every game that two players might play.

mod asking;
mod blunder;
mod check;
mod checker;
pub mod class;
mod exact;
mod finding;
mod grades;
mod mistake;
mod odds;
mod record;
mod report;

pub use blunder::Blunder;
pub use check::{Check, Unfinished, check, usual_time};
pub(crate) use checker::MAX_GRADED_CELLS;
pub use checker::Progress;
pub use exact::{OddsError, exact_odds};
pub use finding::{Finding, Requirement};
pub use grades::Grades;
pub use mistake::{Mistake, MistakeKind, Mistakes};
pub use odds::{Chance, Odds, OddsBySide};
pub use record::Repeats;
pub use report::Report;
