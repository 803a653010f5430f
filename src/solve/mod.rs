//! Perfect play: the exact value of a position, and the moves that keep it.
//!
//! An [`Oracle`] answers for any board. Near the end of a game, and everywhere on 3×3, it
//! visits every continuation once. Elsewhere it asks a tuned search.
//!
//! That search stays small and exact by these ideas:
//!
//! - Wins, forced blocks and forks are seen without search, since they leave no choice.
//! - Cells on no open line are written off, and mirror images share an entry. The game is the same,
//!   and since an extra mark never hurts, nobody needs a waiting move.
//! - A cell is skipped if another lies on all its open lines, and so is at least as good.
//! - If pairs of cells cover the attacker's lines, the defender answers a cell with its partner.
//! - Let a line that lacks *m* marks weigh 2⁻ᵐ. If the attacker's weigh under ½, the defender stops
//!   them all (Erdős and Selfridge).
//! - The full search takes turns with one for short wins, and one in which the defender only
//!   blocks. Each settles the question when it succeeds.
//! - A full table forgets its cheapest entries, which costs time and no exactness.
//!
//! ```
//! use dooz::solve::{Oracle, Value};
//!
//! let verdict = Oracle::default().verdict(&"o../xxo/.x.".parse()?)?;
//!
//! assert_eq!(verdict.value, Value::Draw);
//! assert_eq!(verdict.optimal.to_string(), "2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exhaustive;
mod lines;
mod oracle;
mod pairing;
mod solver;
mod table;
mod verdict;

pub use oracle::Oracle;
pub(crate) use oracle::{FEW_EMPTY_CELLS, OraclePool};
pub(crate) use solver::ANY_NUMBER_OF_MOVES;
pub use verdict::{Solution, Value, Verdict};
