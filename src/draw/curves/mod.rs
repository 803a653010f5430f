//! Learning curves: a panel for each thing that the logs measure, and a line for each series.
//!
//! ```
//! use dooz::draw::Format;
//! use dooz::draw::curves::{self, Series};
//!
//! let file = dooz::formats::logs("games,sharp\n0,0.8\n100,0.95\n200,1\n".as_bytes())?;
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
use crate::train::log::Metric;
pub use series::Series;
pub use trace::Band;

/// The most series in one picture. Each has a colour and a marker of its own.
pub const MAX_SERIES: usize = look::LOOKS.len();

/// The most characters in a title.
pub const MAX_TITLE: usize = 120;

/// What may be chosen about a picture.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The title, in place of one that names the board.
    pub title: Option<String>,
    /// The panels, in this order. If there are none, it has all that the logs measure.
    ///
    /// A panel is named as its column in a log: `loss`, `random_win_o`, or `random_win` for both
    /// sides. `unbeatable` is the share of the seeds that have come so far.
    pub panels: Vec<String>,
    /// How several seeds are shown.
    pub band: Band,
}

/// The bytes of a picture in which all of `series` overlay.
///
/// # Errors
/// If there is no series or more than [`MAX_SERIES`], or one of them holds no measurement.
pub fn draw(series: &[Series], format: Format) -> Result<Vec<u8>, DrawError> {
    draw_with(series, &Options::default(), format)
}

/// The same as [`draw`], with a choice of title, panels and band.
///
/// # Errors
/// As for [`draw`], or if no series measures a chosen panel, or the title passes [`MAX_TITLE`].
pub fn draw_with(
    series: &[Series],
    options: &Options,
    format: Format,
) -> Result<Vec<u8>, DrawError> {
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

    let title = options.title.as_deref();
    if title.is_some_and(|title| title.chars().count() > MAX_TITLE) {
        return Err(DrawError::Data(format!(
            "a title may have up to {MAX_TITLE} characters: shorten it"
        )));
    }

    let panels = match &options.panels[..] {
        [] => panel::usual_panels(series),
        names => panel::named_panels(names, series)?,
    };
    render(&figure::draw(series, &panels, options.band, title), format)
}
