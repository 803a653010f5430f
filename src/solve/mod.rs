//! Perfect play: the exact value of a position, and the moves that keep it.
//!
//! An [`Oracle`] answers for any board. Near the end of a game, and everywhere on 3×3, it
//! visits every continuation once. Elsewhere it asks a tuned search.
//!
//! ```
//! use dooz::solve::{Oracle, Value};
//!
//! let verdict = Oracle::default().verdict(&"o../xxo/.x.".parse()?)?;
//!
//! assert_eq!(verdict.value(), Value::Draw);
//! assert_eq!(verdict.optimal().to_string(), "2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exhaustive;
mod gaps;
mod judge;
mod lines;
mod moves;
mod oracle;
mod pairing;
mod portfolio;
mod solver;
mod table;
mod verdict;

pub use judge::{Advice, Judge, Review, Slip};
pub use oracle::Oracle;
pub(crate) use oracle::OraclePool;
pub(crate) use solver::ANY_NUMBER_OF_MOVES;
pub use verdict::{Solution, Value, Verdict};
