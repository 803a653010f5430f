//! Verifies a player by its name, on a board of any size.
//!
//! ```
//! use dooz::{arena::audit::Audit, game::Board, arena::loader::Loader, verify::Requirement};
//!
//! let mut audit = Audit::new(Board::classic().into(), Requirement::Unbeatable, None);
//! audit.run(&Loader::default(), &"rules".parse()?, |_| {})?;
//!
//! assert_eq!(audit.to_json()["losing_side"], "o");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod json;
mod run;

pub use run::{Audit, AuditError};
