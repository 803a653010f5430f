//! Drawing one panel.

use plotters::prelude::{Color, DrawingBackend, FontStyle};
use plotters::style::text_anchor::HPos;

use super::Series;
use super::axis::Axis;
use super::ink::{Ink, Point, Type};
use super::level::{Level, levels, spread_out};
use super::look::{self, DARK, GREY, LOOKS};
use super::panel::{Panel, Unit};
use super::trace::{Spread, trace};
use crate::draw::canvas::Drawn;
use crate::game::Mark;
use crate::train::References;

pub(super) const WIDTH: f64 = 400.0;
pub(super) const HEIGHT: f64 = 334.0;

/// The edges of the plot within the panel. The right margin holds the references' names.
const LEFT: f64 = 50.0;
const RIGHT: f64 = 312.0;
const TOP: f64 = 78.0;
const BOTTOM: f64 = 256.0;

const TITLE: Type = Type {
    size: 19.0,
    style: FontStyle::Bold,
    colour: DARK,
};
const NOTE: Type = Type {
    size: 15.0,
    style: FontStyle::Normal,
    colour: GREY,
};
const RESULT: Type = Type {
    colour: DARK,
    ..NOTE
};

pub(super) struct Chart {
    panel: &'static Panel,
    curves: Vec<Curve>,
    levels: Vec<Level>,
    games: Axis,
    values: Axis,
    series: usize,
}

struct Curve {
    series: usize,
    side: Option<Mark>,
    course: Vec<Spread>,
}

impl Chart {
    pub(super) fn new(
        panel: &'static Panel,
        series: &[Series],
        references: Option<&References>,
    ) -> Self {
        let mut curves = Vec::new();
        for (index, series) in series.iter().enumerate() {
            for &(metric, side) in panel.metrics {
                let course = trace(&series.logs, metric);
                curves.push(Curve {
                    series: index,
                    side,
                    course,
                });
            }
        }
        curves.retain(|curve| !curve.course.is_empty());

        let levels = references.map_or_else(Vec::new, |references| levels(panel, references));
        let values: Vec<f64> = curves
            .iter()
            .flat_map(|curve| &curve.course)
            .flat_map(|spread| [spread.low, spread.high])
            .chain(levels.iter().map(|level| level.value))
            .collect();

        Self {
            panel,
            curves,
            levels,
            games: Axis::for_games(series),
            values: Axis::for_values(&values, panel.unit),
            series: series.len(),
        }
    }

    pub(super) fn draw<B: DrawingBackend>(&self, ink: &Ink<B>) -> Drawn {
        self.draw_heading(ink)?;
        self.draw_axes(ink)?;

        for curve in &self.curves {
            self.draw_band(ink, curve)?;
        }
        self.draw_levels(ink)?;

        for curve in &self.curves {
            self.draw_curve(ink, curve)?;
        }
        Ok(())
    }

    pub(super) fn has_levels(&self) -> bool {
        !self.levels.is_empty()
    }

    fn x(&self, games: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * self.games.share_of(games)
    }

    fn y(&self, value: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * self.values.share_of(value)
    }

    /// The title, what it means, and a line that tells the sides apart and gives the result.
    fn draw_heading<B: DrawingBackend>(&self, ink: &Ink<B>) -> Drawn {
        let scale = if self.values.is_logarithmic() {
            " (log scale)"
        } else {
            ""
        };

        ink.text(
            &format!("{}{scale}", self.panel.title),
            TITLE,
            (0.0, 10.0),
            HPos::Left,
        )?;
        ink.text(self.panel.explanation, NOTE, (0.0, 32.0), HPos::Left)?;

        let mut x = 0.0;
        for &(_, side) in self.panel.metrics {
            let mut text = self.result(side).unwrap_or_default();

            if let Some(mark) = side {
                let colour = if self.series == 1 {
                    LOOKS[0].colour
                } else {
                    DARK
                };
                ink.line(
                    &[(x, 52.0), (x + 19.0, 52.0)],
                    look::stroke_for(side, colour),
                )?;
                text = format!("as {mark}: {text}")
                    .trim_end_matches([':', ' '])
                    .to_owned();
                x += 25.0;
            }

            if !text.is_empty() {
                ink.text(&text, RESULT, (x, 52.0), HPos::Left)?;
            }
            x += RESULT.width(&text) + 18.0;
        }
        Ok(())
    }

    /// Where a lone series started and ended.
    fn result(&self, side: Option<Mark>) -> Option<String> {
        let curve = self
            .curves
            .iter()
            .find(|curve| curve.side == side && self.series == 1)?;
        let show = |spread: &Spread| self.panel.unit.show(spread.median);

        match &curve.course[..] {
            [] => None,
            [only] => Some(show(only)),
            [first, .., last] => Some(format!("{} → {}", show(first), show(last))),
        }
    }

    fn draw_axes<B: DrawingBackend>(&self, ink: &Ink<B>) -> Drawn {
        let base = BOTTOM + 9.0;

        for &tick in &self.values.ticks {
            let y = self.y(tick);
            ink.line(&[(LEFT, y), (RIGHT, y)], look::GRID)?;
            ink.text(
                &self.panel.unit.tick(tick),
                NOTE,
                (LEFT - 8.0, y),
                HPos::Right,
            )?;
        }

        ink.line(&[(LEFT, base), (RIGHT, base)], look::BASELINE)?;
        for &tick in &self.games.ticks {
            let x = self.x(tick);
            ink.line(&[(x, base), (x, base + 4.0)], look::BASELINE)?;
            ink.text(
                &Unit::Count.tick(tick),
                NOTE,
                (x, base + 15.0),
                HPos::Center,
            )?;
        }

        let label = if self.games.is_logarithmic() {
            "games played (log scale)"
        } else {
            "games played"
        };
        ink.text(
            label,
            NOTE,
            (RIGHT.midpoint(LEFT), base + 34.0),
            HPos::Center,
        )
    }

    fn draw_band<B: DrawingBackend>(&self, ink: &Ink<B>, curve: &Curve) -> Drawn {
        if curve.course.iter().all(|spread| spread.low == spread.high) {
            return Ok(());
        }

        let corner = |games, value| (self.x(games), self.y(value));
        let upper = curve.course.iter().map(|at| corner(at.games, at.high));
        let lower = curve.course.iter().map(|at| corner(at.games, at.low));

        let outline: Vec<Point> = upper.chain(lower.rev()).collect();
        ink.fill(&outline, LOOKS[curve.series].colour.mix(look::BAND_OPACITY))
    }

    fn draw_levels<B: DrawingBackend>(&self, ink: &Ink<B>) -> Drawn {
        let heights: Vec<f64> = self
            .levels
            .iter()
            .map(|level| self.y(level.value))
            .collect();

        for ((level, &y), label_y) in self
            .levels
            .iter()
            .zip(&heights)
            .zip(spread_out(&heights, BOTTOM))
        {
            let name = match level.side {
                Some(side) => format!("{}, {side}", level.name),
                None => level.name.to_owned(),
            };

            ink.line(&[(LEFT, y), (RIGHT, y)], level.stroke)?;
            ink.line(&[(RIGHT + 6.0, y), (RIGHT + 12.0, label_y)], look::BASELINE)?;
            ink.text(&name, NOTE, (RIGHT + 15.0, label_y), HPos::Left)?;
        }
        Ok(())
    }

    fn draw_curve<B: DrawingBackend>(&self, ink: &Ink<B>, curve: &Curve) -> Drawn {
        const MARKER_GAP: f64 = 64.0;

        let look = LOOKS[curve.series];
        let points: Vec<Point> = (curve.course.iter())
            .map(|spread| (self.x(spread.games), self.y(spread.median)))
            .collect();
        let end = points[points.len() - 1];
        ink.line(&points, look.stroke(curve.side))?;

        // Each series starts its markers further on, so that lines that coincide show them all.
        if self.series > 1 {
            let mut next = LEFT + MARKER_GAP * (curve.series as f64 + 0.5) / self.series as f64;

            for pair in points.windows(2) {
                let [(from_x, from_y), (to_x, to_y)] = [pair[0], pair[1]];
                while next < to_x.min(end.0 - MARKER_GAP / 4.0) {
                    let share = (next - from_x) / (to_x - from_x);
                    if share >= 0.0 {
                        ink.marker(look, (next, from_y + (to_y - from_y) * share))?;
                    }
                    next += MARKER_GAP;
                }
            }
        }
        ink.marker(look, end)
    }
}
