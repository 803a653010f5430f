//! Drawing one panel.

use super::Series;
use super::axis::Axis;
use super::level::{Level, levels, spread_out};
use super::look::{self, LOOKS};
use super::panel::{Panel, Unit};
use super::trace::Spread;
use crate::draw::drawing::{Drawing, Point};
use crate::draw::font::{INK, Type};
use crate::game::Mark;
use crate::train::References;

pub(super) const WIDTH: i32 = 400;
const HEIGHT: i32 = 334;

/// The edges of the plot within the panel. The right margin holds the references' names.
const LEFT: f64 = 50.0;
const RIGHT: f64 = 312.0;
const TOP: f64 = 78.0;
const BOTTOM: f64 = 256.0;

const TITLE: Type = Type::plain(19).bold();
const RESULT: Type = Type::plain(15);
const NOTE: Type = RESULT.soft();

pub(super) struct Chart<'a> {
    panel: &'static Panel,
    curves: Vec<Curve<'a>>,
    levels: Vec<Level>,
    games: Axis,
    values: Axis,
    series: usize,
}

struct Curve<'a> {
    series: usize,
    side: Option<Mark>,
    course: &'a [Spread],
}

impl<'a> Chart<'a> {
    pub(super) fn new(
        panel: &'static Panel,
        series: &'a [Series],
        references: Option<&References>,
    ) -> Self {
        let mut curves = Vec::new();
        for (index, series) in series.iter().enumerate() {
            for &(metric, side) in panel.metrics {
                curves.push(Curve {
                    series: index,
                    side,
                    course: series.course(metric),
                });
            }
        }
        curves.retain(|curve| !curve.course.is_empty());

        let levels = references.map_or_else(Vec::new, |references| levels(panel, references));
        let values: Vec<f64> = curves
            .iter()
            .flat_map(|curve| curve.course)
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

    pub(super) fn draw(&self) -> Drawing {
        let mut drawing = Drawing::default();
        self.draw_heading(&mut drawing);
        self.draw_axes(&mut drawing);

        for curve in &self.curves {
            self.draw_band(&mut drawing, curve);
        }
        self.draw_levels(&mut drawing);

        for curve in &self.curves {
            self.draw_curve(&mut drawing, curve);
        }

        // The panels form a grid, whatever their text.
        (drawing.width, drawing.height) = (WIDTH, HEIGHT);
        drawing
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
    fn draw_heading(&self, drawing: &mut Drawing) {
        let scale = if self.values.is_logarithmic() {
            " (log scale)"
        } else {
            ""
        };

        drawing.write((0.0, 10.0), &format!("{}{scale}", self.panel.title), TITLE);
        drawing.write((0.0, 32.0), self.panel.explanation, NOTE);

        let mut x = 0.0;
        for &(_, side) in self.panel.metrics {
            let mut text = self.result(side).unwrap_or_default();

            if let Some(mark) = side {
                let colour = if self.series == 1 {
                    LOOKS[0].colour
                } else {
                    INK
                };
                drawing.line(
                    &[(x, 52.0), (x + 19.0, 52.0)],
                    look::stroke_for(side, colour),
                );
                text = format!("as {mark}: {text}")
                    .trim_end_matches([':', ' '])
                    .to_owned();
                x += 25.0;
            }

            drawing.write((x, 52.0), &text, RESULT);
            x += f64::from(RESULT.width(&text)) + 18.0;
        }
    }

    /// Where a lone series started and ended.
    fn result(&self, side: Option<Mark>) -> Option<String> {
        let curve = self
            .curves
            .iter()
            .find(|curve| curve.side == side && self.series == 1)?;
        let show = |spread: &Spread| self.panel.unit.show(spread.median);

        match curve.course {
            [] => None,
            [only] => Some(show(only)),
            [first, .., last] => Some(format!("{} → {}", show(first), show(last))),
        }
    }

    fn draw_axes(&self, drawing: &mut Drawing) {
        let base = BOTTOM + 9.0;

        for &tick in &self.values.ticks {
            let y = self.y(tick);
            drawing.line(&[(LEFT, y), (RIGHT, y)], look::GRID);
            drawing.write(
                (LEFT - 8.0, y),
                &self.panel.unit.tick(tick),
                NOTE.right_aligned(),
            );
        }

        drawing.line(&[(LEFT, base), (RIGHT, base)], look::BASELINE);
        for &tick in &self.games.ticks {
            let x = self.x(tick);
            drawing.line(&[(x, base), (x, base + 4.0)], look::BASELINE);
            drawing.write((x, base + 15.0), &Unit::Count.tick(tick), NOTE.centred());
        }

        let label = if self.games.is_logarithmic() {
            "games played (log scale)"
        } else {
            "games played"
        };
        drawing.write((RIGHT.midpoint(LEFT), base + 34.0), label, NOTE.centred());
    }

    fn draw_band(&self, drawing: &mut Drawing, curve: &Curve) {
        if curve.course.iter().all(|spread| spread.low == spread.high) {
            return;
        }

        let corner = |games, value| (self.x(games), self.y(value));
        let upper = curve.course.iter().map(|at| corner(at.games, at.high));
        let lower = curve.course.iter().map(|at| corner(at.games, at.low));

        let outline: Vec<Point> = upper.chain(lower.rev()).collect();
        drawing.area(outline, LOOKS[curve.series].colour, look::BAND_OPACITY);
    }

    fn draw_levels(&self, drawing: &mut Drawing) {
        let height = |level: &Level| self.y(level.value);
        let heights: Vec<f64> = self.levels.iter().map(height).collect();

        for (level, label_y) in self.levels.iter().zip(spread_out(&heights, BOTTOM)) {
            let y = height(level);
            let name = match level.side {
                Some(side) => format!("{}, {side}", level.name),
                None => level.name.to_owned(),
            };

            drawing.line(&[(LEFT, y), (RIGHT, y)], level.stroke);
            drawing.line(&[(RIGHT + 6.0, y), (RIGHT + 12.0, label_y)], look::BASELINE);
            drawing.write((RIGHT + 15.0, label_y), &name, NOTE);
        }
    }

    fn draw_curve(&self, drawing: &mut Drawing, curve: &Curve) {
        const MARKER_GAP: f64 = 64.0;

        let look = LOOKS[curve.series];
        let points: Vec<Point> = (curve.course.iter())
            .map(|spread| (self.x(spread.games), self.y(spread.median)))
            .collect();
        let end = points[points.len() - 1];
        drawing.line(&points, look::stroke_for(curve.side, look.colour));

        // Each series starts its markers further on, so that lines that coincide show them all.
        if self.series > 1 {
            let mut next = LEFT + MARKER_GAP * (curve.series as f64 + 0.5) / self.series as f64;

            for pair in points.windows(2) {
                let [(from_x, from_y), (to_x, to_y)] = [pair[0], pair[1]];
                while next < to_x.min(end.0 - MARKER_GAP / 4.0) {
                    let share = (next - from_x) / (to_x - from_x);
                    if share >= 0.0 {
                        look.mark(drawing, (next, from_y + (to_y - from_y) * share));
                    }
                    next += MARKER_GAP;
                }
            }
        }
        look.mark(drawing, end);
    }
}
