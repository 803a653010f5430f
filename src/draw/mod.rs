//! Pictures as PNG or SVG: boards, learning curves, search trees, weights and reviews. The font is built in.
//!
//! Each kind of picture builds a `Drawing` of plain shapes, and `render` makes a file of it.

pub mod board;
pub mod curves;
mod drawing;
mod font;
mod paint;
mod render;
pub mod review;
pub mod tree;
pub mod weights;

pub use render::{DrawError, Format};
