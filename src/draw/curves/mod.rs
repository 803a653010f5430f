//! Learning curves: a panel for each thing that the logs measure, and a line for each series.
//!
//! ```
//! use dooz::draw::Format;
//! use dooz::draw::curves::{self, Series};
//!
//! let file = dooz::read::logs("games,sharp\n0,0.8\n100,0.95\n200,1\n".as_bytes())?;
//! let svg = curves::draw(&[Series::new("my run", file.into_logs())], Format::Svg)?;
//!
//! assert!(String::from_utf8(svg)?.contains("Sharp moves"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod axis;
mod chart;
mod figure;
mod level;
mod look;
mod panel;
mod series;
mod trace;

use super::render::{DrawError, Format, render};
use crate::log::Metric;
pub use series::Series;

/// The most series in one picture. Each has a colour and a marker of its own.
pub const MAX_SERIES: usize = look::LOOKS.len();

/// The bytes of a picture in which all of `series` overlay.
///
/// # Errors
/// If there is no series or more than [`MAX_SERIES`], or one of them holds no measurement.
pub fn draw(series: &[Series], format: Format) -> Result<Vec<u8>, DrawError> {
    if !(1..=MAX_SERIES).contains(&series.len()) {
        return Err(DrawError::Data(format!(
            "a picture holds from 1 to {MAX_SERIES} logs, not {}",
            series.len()
        )));
    }

    for series in series {
        if !Metric::ALL.iter().any(|&metric| series.measures(metric)) {
            let label = &series.label;
            return Err(DrawError::Data(format!("{label} holds nothing to draw")));
        }
    }

    render(&figure::draw(series), format)
}
