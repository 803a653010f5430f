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
mod ink;
mod level;
mod look;
mod panel;
mod trace;

use super::canvas::{self, printable};
use super::{DrawError, Format};
use crate::train::{Log, Metric};
use figure::Figure;

/// The most series in one picture. Each has a colour and a marker of its own.
pub const MAX_SERIES: usize = look::LOOKS.len();

/// The runs that one line stands for.
#[derive(Clone, Debug)]
pub struct Series {
    label: String,
    logs: Vec<Log>,
}

impl Series {
    /// A series with this name in the legend.
    ///
    /// Several logs, such as the seeds of one recipe, are drawn as a median and a band. A run that
    /// ended before the others keeps its last values.
    pub fn new(label: impl AsRef<str>, mut logs: Vec<Log>) -> Self {
        logs.retain(|log| !log.points().is_empty());

        Self {
            label: printable(label.as_ref()),
            logs,
        }
    }

    fn measures(&self, metric: Metric) -> bool {
        let mut points = self.logs.iter().flat_map(Log::points);
        points.any(|point| point.get(metric).is_some())
    }

    /// The games by which twenty of the points, or else half of them, had been measured.
    fn early_games(&self) -> u64 {
        let early = |log: &Log| log.points()[(log.points().len() / 2).min(20)].games();
        self.logs.iter().map(early).max().unwrap_or(0)
    }

    fn games(&self) -> u64 {
        let ends = self.logs.iter().filter_map(|log| log.points().last());
        ends.map(|point| point.games()).max().unwrap_or(0)
    }
}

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

    canvas::register_fonts();
    canvas::render(&Figure::new(series), format)
}
