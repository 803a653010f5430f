//! Drawing one panel.

use super::Series;
use super::axis::Axis;
use super::level::{Level, levels, spread_out};
use super::look::{self, LOOKS};
use super::panel::{Panel, Unit};
use super::trace::{Band, Spread};
use crate::draw::drawing::{Drawing, Point};
use crate::draw::font::Type;
use crate::game::Mark;
use crate::train::References;

/// The margins around the plot. The right one holds the references' names.
const LEFT: f64 = 50.0;
const TOP: f64 = 78.0;
const RIGHT_MARGIN: i32 = 88;
const BOTTOM_MARGIN: i32 = 78;

const TITLE: Type = Type::plain(19).bold();
const RESULT: Type = Type::plain(15);
const NOTE: Type = RESULT.soft();

pub(super) struct Chart<'a> {
    panel: Panel,
    curves: Vec<Curve>,
    levels: Vec<Level>,
    games: Axis,
    values: Axis,
    series: &'a [Series],
    size: (i32, i32),
}

struct Curve {
    series: usize,
    side: Option<Mark>,
    course: Vec<Spread>,
}

impl<'a> Chart<'a> {
    pub(super) fn new(
        panel: Panel,
        series: &'a [Series],
        band: Band,
        references: Option<&References>,
        size: (i32, i32),
    ) -> Self {
        let mut curves = Vec::new();
        for (index, series) in series.iter().enumerate() {
            let mut add = |side, course| {
                curves.push(Curve {
                    series: index,
                    side,
                    course,
                })
            };

            if panel.counts_seeds() {
                add(None, series.unbeatable.clone());
            }
            for &(metric, side) in panel.metrics {
                add(
                    side.filter(|_| panel.metrics.len() > 1),
                    series.course(metric, band),
                );
            }
        }
        curves.retain(|curve| !curve.course.is_empty());

        // A mean less its deviation can come close to zero, which would waste a logarithmic axis.
        let ends_of = |spread: &Spread| match (band, panel.unit) {
            (Band::Deviation, Unit::Loss | Unit::Count) => [spread.middle, spread.high],
            _ => [spread.low, spread.high],
        };

        let levels = references.map_or_else(Vec::new, |references| levels(&panel, references));
        let values: Vec<f64> = curves
            .iter()
            .flat_map(|curve| &curve.course)
            .flat_map(ends_of)
            .chain(levels.iter().map(|level| level.value))
            .chain(panel.counts_seeds().then_some(1.0))
            .collect();

        let crowded_end = panel.crowded_end().filter(|_| series.len() > 1);
        let stretched = crowded_end.and_then(|end| Axis::stretched(&values, end));

        Self {
            panel,
            curves,
            levels,
            games: Axis::for_games(series),
            values: stretched.unwrap_or_else(|| Axis::for_values(&values, panel.unit)),
            series,
            size,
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
        (drawing.width, drawing.height) = self.size;
        drawing
    }

    pub(super) fn has_levels(&self) -> bool {
        !self.levels.is_empty()
    }

    fn right(&self) -> f64 {
        f64::from(self.size.0 - RIGHT_MARGIN)
    }

    fn bottom(&self) -> f64 {
        f64::from(self.size.1 - BOTTOM_MARGIN)
    }

    fn x(&self, games: f64) -> f64 {
        LEFT + (self.right() - LEFT) * self.games.share_of(games)
    }

    fn y(&self, value: f64) -> f64 {
        self.bottom() - (self.bottom() - TOP) * self.values.share_of(value)
    }

    /// The title, what it means, and a line on the series.
    fn draw_heading(&self, drawing: &mut Drawing) {
        let scale = if self.values.is_logarithmic() && !self.values.is_mirrored() {
            " (log scale)"
        } else {
            ""
        };

        let side = match self.panel.metrics {
            [(_, Some(side))] => format!(", as {side}"),
            _ => String::new(),
        };

        drawing.write(
            (0.0, 10.0),
            &format!("{}{side}{scale}", self.panel.title),
            TITLE,
        );
        drawing.write((0.0, 32.0), self.panel.explanation, NOTE);

        if self.values.is_mirrored() {
            drawing.write(
                (self.right(), 52.0),
                "axis stretched near 100%",
                NOTE.right_aligned(),
            );
        }

        match self.series {
            [_] => self.draw_results(drawing),
            _ => self.draw_absentees(drawing),
        }
    }

    /// Where a lone series started and ended, for each side.
    fn draw_results(&self, drawing: &mut Drawing) {
        let show = |spread: &Spread| self.panel.unit.show(spread.middle);
        let mut x = 0.0;

        for curve in &self.curves {
            let mut text = match &curve.course[..] {
                [] => continue,
                [only] => show(only),
                [first, .., last] => format!("{} → {}", show(first), show(last)),
            };

            if let Some(mark) = curve.side {
                let stroke = look::stroke_for(curve.side, LOOKS[0].colour);
                drawing.line(&[(x, 52.0), (x + 19.0, 52.0)], stroke);
                text = format!("as {mark}: {text}");
                x += 25.0;
            }

            drawing.write((x, 52.0), &text, RESULT);
            x += f64::from(RESULT.width(&text)) + 18.0;
        }
    }

    /// The markers of the series that have no line here, so that nobody looks for it under another.
    fn draw_absentees(&self, drawing: &mut Drawing) {
        const HEADING: &str = "Not measured for";

        let looks = self.series.iter().zip(LOOKS);
        let absent = looks.filter(|(series, _)| !self.panel.is_measured_by(series));

        for (place, (_, look)) in (0..).zip(absent) {
            if place == 0 {
                drawing.write((0.0, 52.0), HEADING, NOTE);
            }
            look.mark(
                drawing,
                (f64::from(NOTE.width(HEADING) + 14 + 18 * place), 53.0),
            );
        }
    }

    fn draw_axes(&self, drawing: &mut Drawing) {
        let (right, base) = (self.right(), self.bottom() + 9.0);

        for &tick in &self.values.ticks {
            let y = self.y(tick);
            drawing.line(&[(LEFT, y), (right, y)], look::GRID);
            drawing.write(
                (LEFT - 8.0, y),
                &self.panel.unit.tick(tick),
                NOTE.right_aligned(),
            );
        }

        drawing.line(&[(LEFT, base), (right, base)], look::BASELINE);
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
        drawing.write((right.midpoint(LEFT), base + 34.0), label, NOTE.centred());
    }

    fn draw_band(&self, drawing: &mut Drawing, curve: &Curve) {
        if curve.course.iter().all(|spread| spread.low == spread.high) {
            return;
        }

        let corner = |games, value| (self.x(games), self.y(value));
        let upper = curve.course.iter().map(|at| corner(at.games, at.high));
        let lower = curve.course.iter().map(|at| corner(at.games, at.low));

        let outline: Vec<Point> = upper.chain(lower.rev()).collect();
        drawing.area(
            outline,
            LOOKS[curve.series].colour,
            look::band_opacity(self.series.len()),
        );
    }

    fn draw_levels(&self, drawing: &mut Drawing) {
        let right = self.right();
        let height = |level: &Level| self.y(level.value);
        let heights: Vec<f64> = self.levels.iter().map(height).collect();

        for (level, label_y) in self.levels.iter().zip(spread_out(&heights, self.bottom())) {
            let y = height(level);
            let name = match level.side {
                Some(side) => format!("{}, {side}", level.name),
                None => level.name.to_owned(),
            };

            drawing.line(&[(LEFT, y), (right, y)], level.stroke);
            drawing.line(&[(right + 6.0, y), (right + 12.0, label_y)], look::BASELINE);
            drawing.write((right + 15.0, label_y), &name, NOTE);
        }
    }

    fn draw_curve(&self, drawing: &mut Drawing, curve: &Curve) {
        let count = self.series.len() as f64;
        let gap = (16.0 * count).max(64.0);

        let look = LOOKS[curve.series];
        let points: Vec<Point> = (curve.course.iter())
            .map(|spread| (self.x(spread.games), self.y(spread.middle)))
            .collect();
        let end = points[points.len() - 1];
        drawing.line(&points, look::stroke_for(curve.side, look.colour));

        // Each series starts its markers further on, so that lines that coincide show them all.
        if self.series.len() > 1 {
            let mut next = LEFT + gap * (curve.series as f64 + 0.5) / count;

            for pair in points.windows(2) {
                let [(from_x, from_y), (to_x, to_y)] = [pair[0], pair[1]];
                while next < to_x.min(end.0 - 16.0) {
                    let share = (next - from_x) / (to_x - from_x);
                    if share >= 0.0 {
                        look.mark(drawing, (next, from_y + (to_y - from_y) * share));
                    }
                    next += gap;
                }
            }
        }
        look.mark(drawing, end);
    }
}
