//! Drawing one panel. Nothing is told by colour alone: a series also has its marker, and a side or
//! a reference has its dashes.

use std::f64::consts::TAU;

use super::axis::Axis;
use super::panel::{Panel, UNBEATABLE, Unit};
use super::series::{Band, Sample, Series};
use crate::draw::drawing::{Colour, Drawing, Point, SOFT_INK, Stroke, Type, WHITE};
use crate::game::Mark;
use crate::train::References;

/// The margins around the plot. The right one holds the references' names.
const LEFT: f64 = 50.0;
const TOP: f64 = 78.0;
const RIGHT_MARGIN: i32 = 88;
const BOTTOM_MARGIN: i32 = 78;

/// The height of the heading's last line.
const THIRD_LINE: f64 = 52.0;

const RESULT: Type = Type::plain(15);
const NOTE: Type = RESULT.soft();

const GRID: Stroke = Stroke::new(Colour(0xe6, 0xe8, 0xeb), 1.0, &[]);
const BASELINE: Stroke = Stroke::new(Colour(0xa8, 0xae, 0xb5), 1.0, &[]);
pub(super) const RULES: Stroke = Stroke::new(SOFT_INK, 1.0, &[2.0, 3.0]);
pub(super) const CEILING: Stroke = Stroke::new(SOFT_INK, 1.0, &[12.0, 3.0, 2.0, 3.0]);

/// How a series is drawn: its colour, its marker's corners, where the first of those is in turns
/// from the top, and whether the marker is hollow.
#[derive(Clone, Copy)]
pub(super) struct Look(pub(super) Colour, u8, f64, bool);

/// Most of the colours are Okabe and Ito's, which colour-blind readers can tell apart.
pub(super) const LOOKS: [Look; 8] = [
    Look(Colour(0x00, 0x72, 0xb2), 16, 0.0, false),
    Look(Colour(0xd5, 0x5e, 0x00), 4, 0.125, false),
    Look(Colour(0x00, 0x9e, 0x73), 3, 0.0, false),
    Look(Colour(0xcc, 0x79, 0xa7), 4, 0.0, false),
    Look(Colour(0xe6, 0x9f, 0x00), 3, 0.5, false),
    Look(Colour(0x1f, 0x24, 0x2b), 16, 0.0, true),
    Look(Colour(0x56, 0xb4, 0xe9), 4, 0.125, true),
    Look(Colour(0x7b, 0x4f, 0xb3), 3, 0.0, true),
];

impl Look {
    pub(super) fn stroke(self, side: Option<Mark>) -> Stroke {
        let is_dashed = side == Some(Mark::X);
        let dashes: &[f64] = if is_dashed { &[8.0, 4.0] } else { &[] };
        Stroke::new(self.0, 2.4, dashes)
    }

    pub(super) fn mark(self, drawing: &mut Drawing, (x, y): Point) {
        let Self(colour, corners, turn, is_hollow) = self;

        // Fewer corners reach further, so that all markers look equally large.
        let radius = 3.4 + 7.5 / f64::from(corners);
        let outline: Vec<Point> = (0..=corners)
            .map(|corner| TAU * (turn + f64::from(corner) / f64::from(corners)))
            .map(|angle| (x + radius * angle.sin(), y - radius * angle.cos()))
            .collect();

        drawing.area(outline.clone(), if is_hollow { WHITE } else { colour }, 1.0);
        drawing.line(&outline, Stroke::new(colour, 1.3, &[]));
    }
}

/// Many bands overlap, and must not hide the lines.
pub(super) fn band_opacity(series: &[Series]) -> f64 {
    if series.len() > 3 { 0.1 } else { 0.18 }
}

/// A reference line's value, name and stroke.
pub(super) type Level = (f64, String, Stroke);

/// The paper's rules and the ceiling of sharp play, the highest first.
pub(super) fn levels(panel: Panel, References { ceiling, rules, .. }: &References) -> Vec<Level> {
    let mut levels = Vec::new();

    for (name, point, stroke) in [("ceiling", ceiling, CEILING), ("rules", rules, RULES)] {
        let value = |(metric, side)| Some((point.get(metric)?, side));

        match panel.metrics().filter_map(value).collect::<Vec<_>>()[..] {
            [(x, Some(first)), (o, Some(second))] if x != o => {
                levels.push((x, format!("{name}, {first}"), stroke));
                levels.push((o, format!("{name}, {second}"), stroke));
            }
            [(value, _), ..] => levels.push((value, name.into(), stroke)),
            [] => {}
        }
    }
    levels.sort_by(|first, second| second.0.total_cmp(&first.0));
    levels
}

pub(super) struct Chart<'a> {
    panel: Panel,
    series: &'a [Series],
    band: Band,
    games: Axis,
    values: Axis,
    right: f64,
    bottom: f64,
}

impl<'a> Chart<'a> {
    pub(super) fn draw(
        panel: Panel,
        series: &'a [Series],
        band: Band,
        levels: &[Level],
        size: (i32, i32),
    ) -> Drawing {
        let lines = series.iter().flat_map(|series| panel.lines(series));
        let samples = lines.flat_map(|(_, samples)| samples);

        // A mean less its deviation can come close to zero, which would waste a logarithmic axis.
        let lowest = usize::from(band == Band::Deviation && panel.unit() != Unit::Share);
        let values: Vec<f64> = (samples.flat_map(|at| &at.bands[band as usize][lowest..]))
            .chain(levels.iter().map(|(value, ..)| value))
            .copied()
            .chain((panel == UNBEATABLE).then_some(1.0))
            .collect();

        let crowded_end = panel.crowded_end().filter(|_| series.len() > 1);
        let stretched = crowded_end.and_then(|end| Axis::stretched(&values, end));

        let chart = Self {
            panel,
            series,
            band,
            games: Axis::for_games(series),
            values: stretched.unwrap_or_else(|| Axis::for_values(&values, panel.unit())),
            right: f64::from(size.0 - RIGHT_MARGIN),
            bottom: f64::from(size.1 - BOTTOM_MARGIN),
        };

        let mut drawing = Drawing::default();
        chart.draw_heading(&mut drawing);
        chart.draw_axes(&mut drawing);
        chart.draw_bands(&mut drawing);
        chart.draw_levels(&mut drawing, levels);
        (0..series.len()).for_each(|index| chart.draw_lines(&mut drawing, index));

        // The panels form a grid, whatever their text.
        (drawing.width, drawing.height) = size;
        drawing
    }

    fn x(&self, games: f64) -> f64 {
        LEFT + (self.right - LEFT) * self.games.share_of(games)
    }

    fn y(&self, value: f64) -> f64 {
        self.bottom - (self.bottom - TOP) * self.values.share_of(value)
    }

    /// Where the band's low edge, the line and the high edge are.
    fn points(&self, sample: &Sample) -> [Point; 3] {
        sample.bands[self.band as usize].map(|value| (self.x(sample.games), self.y(value)))
    }

    fn draw_heading(&self, drawing: &mut Drawing) {
        let mut title = self.panel.title().to_owned();

        if let [metric] = self.panel.0
            && let Some((_, side @ ("x" | "o"))) = metric.column().rsplit_once('_')
        {
            title += &format!(", as {}", side.to_uppercase());
        }
        if self.values.is_mirrored {
            let note = "axis stretched near 100%";
            drawing.write((self.right, THIRD_LINE), note, NOTE.right_aligned());
        } else {
            title += self.values.remark();
        }

        drawing.write((0, 10), &title, Type::plain(19).bold());
        drawing.write((0, 32), self.panel.explanation(), NOTE);

        match self.series {
            [only] => self.draw_results(drawing, only),
            _ => self.draw_absentees(drawing),
        }
    }

    /// Where a lone series started and ended, for each side.
    fn draw_results(&self, drawing: &mut Drawing, series: &Series) {
        let show = |at: &Sample| self.panel.unit().show(at.bands[self.band as usize][1]);
        let mut x = 0.0;

        for (side, samples) in self.panel.lines(series) {
            let mut text = match samples {
                [first, .., last] => format!("{} → {}", show(first), show(last)),
                _ => show(&samples[0]),
            };

            if let Some(mark) = side {
                let ends = [(x, THIRD_LINE), (x + 19.0, THIRD_LINE)];
                drawing.line(&ends, LOOKS[0].stroke(side));
                text = format!("as {mark}: {text}");
                x += 25.0;
            }

            drawing.write((x, THIRD_LINE), &text, RESULT);
            x += f64::from(RESULT.width(&text)) + 18.0;
        }
    }

    /// The markers of the series that have no line here, so that nobody looks for it under another.
    fn draw_absentees(&self, drawing: &mut Drawing) {
        const HEADING: &str = "Not measured for";

        let looks = self.series.iter().zip(LOOKS);
        let absent = looks.filter(|(series, _)| self.panel.lines(series).is_empty());

        for (place, (_, look)) in (0..).zip(absent) {
            if place == 0 {
                drawing.write((0.0, THIRD_LINE), HEADING, NOTE);
            }
            let x = NOTE.width(HEADING) + 14 + 18 * place;
            look.mark(drawing, (x.into(), THIRD_LINE + 1.0));
        }
    }

    fn draw_axes(&self, drawing: &mut Drawing) {
        let (right, base) = (self.right, self.bottom + 9.0);

        for &tick in &self.values.ticks {
            let (y, label) = (self.y(tick), self.panel.unit().tick(tick));
            drawing.line(&[(LEFT, y), (right, y)], GRID);
            drawing.write((LEFT - 8.0, y), &label, NOTE.right_aligned());
        }

        drawing.line(&[(LEFT, base), (right, base)], BASELINE);
        for &tick in &self.games.ticks {
            let x = self.x(tick);
            drawing.line(&[(x, base), (x, base + 4.0)], BASELINE);
            drawing.write((x, base + 15.0), &Unit::Count.tick(tick), NOTE.centred());
        }

        let label = format!("games played{}", self.games.remark());
        drawing.write((right.midpoint(LEFT), base + 34.0), &label, NOTE.centred());
    }

    fn draw_bands(&self, drawing: &mut Drawing) {
        for (series, Look(colour, ..)) in self.series.iter().zip(LOOKS) {
            for (_, samples) in self.panel.lines(series) {
                let edge = |edge: usize| samples.iter().map(move |at| self.points(at)[edge]);

                if edge(0).ne(edge(2)) {
                    let outline = edge(2).chain(edge(0).rev()).collect();
                    drawing.area(outline, colour, band_opacity(self.series));
                }
            }
        }
    }

    /// Each name moves down to clear the one above, and up to leave room for those below.
    fn draw_levels(&self, drawing: &mut Drawing, levels: &[Level]) {
        const LINE: f64 = 15.0;
        let (right, mut name_y) = (self.right, f64::MIN);

        for (index, (value, name, stroke)) in levels.iter().enumerate() {
            let (y, below) = (self.y(*value), (levels.len() - 1 - index) as f64);
            name_y = y.max(name_y + LINE).min(self.bottom - below * LINE);

            drawing.line(&[(LEFT, y), (right, y)], *stroke);
            drawing.line(&[(right + 6.0, y), (right + 12.0, name_y)], BASELINE);
            drawing.write((right + 15.0, name_y), name, NOTE);
        }
    }

    fn draw_lines(&self, drawing: &mut Drawing, index: usize) {
        let (look, count) = (LOOKS[index], self.series.len() as f64);
        let gap = (16.0 * count).max(64.0);

        for (side, samples) in self.panel.lines(&self.series[index]) {
            let points: Vec<Point> = samples.iter().map(|at| self.points(at)[1]).collect();
            let end = points[points.len() - 1];
            drawing.line(&points, look.stroke(side));

            // Each series starts its markers further on, so that lines that coincide show them all.
            let mut next = LEFT + gap * (index as f64 + 0.5) / count;

            for (sample, point) in samples.iter().zip(points) {
                if count > 1.0 && sample.is_measured && (next..end.0 - 16.0).contains(&point.0) {
                    look.mark(drawing, point);
                    next += gap * ((point.0 - next) / gap + 1.25).floor();
                }
            }
            look.mark(drawing, end);
        }
    }
}
