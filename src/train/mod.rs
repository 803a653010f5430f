//! Learning by play.

mod census;
mod log;

pub use census::References;
pub use log::{Log, Metric, Point};
