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

mod adam;
mod design;
#[cfg(test)]
mod gradient_check;
mod layout;
mod lookahead;
mod loss;
mod network;
mod nine;
mod rows;
mod score;
mod shared;

pub(crate) use adam::Adam;
pub use design::ShapeError;
pub use layout::Tensor;
pub use lookahead::Lookahead;
pub use loss::Example;
pub(crate) use loss::Target;
pub use network::{GradientError, Init, Net};
pub use score::CellScore;
pub(crate) use score::{TIE, near_best};
