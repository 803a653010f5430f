//! Pictures as PNG or SVG: learning curves, search trees and weights. The font is built in.

mod canvas;
pub mod curves;
pub mod tree;
pub mod weights;

pub use canvas::{DrawError, Format};
