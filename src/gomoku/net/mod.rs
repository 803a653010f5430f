//! The perceptron for five in a row: line patterns in, a policy and a value out. It is an NNUE:
//! a move updates the first layer, and does not compute it again.
//!
//! 1. Each of a free cell's four lines has a shape, and each shape a row of weights. Each mark close
//!    by on none of those lines has a row too. The rows' sum, squared, gives the cell's features,
//!    once in the mover's view and once in the other side's.
//! 2. The features of all cells add up to a summary of the board, which gives the value.
//! 3. The policy is a score for each cell: the paper's rules, plus its features weighed as the summary sees fit.
//! 4. For the policy a cell has further features, from what the cells on its lines relay to it.

mod accumulator;
#[cfg(test)]
mod checks;
mod float;
mod gradient;
mod head;
mod network;
mod policy;
mod relay;
mod units;
mod weights;

pub(crate) use accumulator::Accumulator;
pub(crate) use float::{Example, FloatNet};
pub(crate) use head::{Summary, chance};
pub use network::Net;
pub(crate) use network::Worth;
pub(crate) use policy::POLICY_ONE;
pub(crate) use weights::{LAYOUT, PARAMETERS, clamp_gates, fill_in_for_standard, paces};
