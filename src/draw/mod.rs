//! Pictures as PNG or SVG: boards, learning curves, search trees, weights and reviews.
//!
//! Each kind of picture builds a `Drawing` of plain shapes, and `render` makes a file of it.

mod bitmap;
pub mod board;
pub mod curves;
mod drawing;
mod render;
pub mod tree;
pub mod weights;

pub use render::{DrawError, Format};
