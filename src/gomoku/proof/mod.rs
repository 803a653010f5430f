//! Forced wins: a search that finds them, and a checker that does not trust it.
//!
//! The side that is to win is the *attacker*. The search may leave out any of its moves, and none
//! of the *defender's*. A [`Proof`] is the plan that it found, and `check` replays that plan
//! with nothing but the rules.

mod check;
mod choices;
mod estimate;
mod fours;
mod plan;
mod prover;
mod search;
mod steps;
mod text;
mod tuning;

pub use check::{CheckError, Flaw};
pub use prover::{Finding, Prover};
pub use steps::Proof;
pub use text::ProofError;
