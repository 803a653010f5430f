//! The perceptron. A cell's score is the paper's rules plus what the network has learned.
//!
//! On 3×3 the learned part reads the nine cells. On other boards its weights are shared by all
//! cells, so that what it learns in one place holds in every other.
//!
//! ```
//! use dooz::net::{Init, Net};
//! use dooz::{game::Board, player::Player};
//!
//! let untrained = Net::new(Board::classic(), 16, 1, Init::Rules, 1)?;
//!
//! assert_eq!(untrained.choices(&"xx./.o./...".parse()?)?.to_string(), "3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(test)]
pub(crate) mod gradient_check;
mod layers;
mod layout;
mod learning;
mod lookahead;
mod network;
pub(crate) mod nine;
mod product;
mod score;
mod shared;
pub(crate) mod vector;

pub use layout::{Matrix, NetError};
pub use learning::Example;
pub(crate) use learning::{Adam, Target, mean_gradient};
pub use lookahead::Lookahead;
pub use network::{Init, Net};
pub use score::CellScore;
pub(crate) use score::{TIE, by_cell, near_best};
