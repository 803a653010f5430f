//! The perceptron for five in a row: line patterns in, a score for each cell and a value out.
//!
//! 1. Each of a free cell's four lines has a shape, and each shape a row of weights. Each mark close
//!    by on none of those lines has a row too. The rows' sum, squared, gives the cell's features,
//!    once in the mover's view and once in the other side's.
//! 2. The features of all cells add up to a summary of the board, which gives the value.
//! 3. A cell's score is the paper's rules, plus its features weighed as the summary sees fit.

#[cfg(test)]
mod checks;
mod head;
mod loss;
mod network;
mod plain;
mod sums;
mod units;
mod vector;
mod weights;
mod worth;

pub(crate) use head::{Summary, chance};
pub(crate) use loss::Example;
pub use network::{CellScore, Matrix, Net};
pub(crate) use plain::Plain;
pub(crate) use sums::{SCORE_ONE, Sums};
pub(crate) use weights::PARAMETERS;
pub use worth::Worth;
