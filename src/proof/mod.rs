//! The prover: it follows every move that a player might make, against every reply.
//!
//! ```
//! use dooz::{game::Board, limits::Limits, player::Rules, proof};
//!
//! let proof = proof::prove(&Rules::new(), Board::classic(), &Limits::default(), |_| {})?;
//! let refutation = proof.refutation().expect("the paper's rules can be beaten");
//!
//! assert_eq!(refutation.moves().len(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claim;
mod prove;
mod sweep;

pub use claim::Claim;
pub(crate) use prove::{CutShort, LostCause, prove_from};
pub use prove::{Progress, Proof, Refutation, prove};
pub(crate) use sweep::Sweep;
