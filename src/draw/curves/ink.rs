//! Smooth lines, markers and text, measured in points.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use rustc_hash::FxHashMap;

use super::look::Look;
use crate::draw::canvas::{Drawn, FONT};

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(super) struct Stroke {
    colour: RGBColor,
    width: f64,
    /// The lengths of the dashes and the gaps in turn. A solid line has none.
    dashes: &'static [f64],
}

impl Stroke {
    pub(super) const fn new(colour: RGBColor, width: f64, dashes: &'static [f64]) -> Self {
        Self {
            colour,
            width,
            dashes,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub(super) size: f64,
    pub(super) style: FontStyle,
    pub(super) colour: RGBColor,
}

impl Type {
    pub(super) fn width(self, text: &str) -> f64 {
        let measured = self.font(1.0).box_size(text);
        measured.map_or(0.0, |(width, _)| f64::from(width))
    }

    fn font(self, scale: f64) -> FontDesc<'static> {
        FontDesc::new(FONT.into(), self.size * scale, self.style)
    }
}

pub(super) struct Ink<'a, B: DrawingBackend> {
    area: &'a DrawingArea<B, Shift>,
    scale: f64,
}

impl<'a, B: DrawingBackend> Ink<'a, B> {
    pub(super) fn new(area: &'a DrawingArea<B, Shift>, scale: u32) -> Self {
        let scale = f64::from(scale);
        Self { area, scale }
    }

    /// Writes a line of text whose middle is level with `at`.
    pub(super) fn text(&self, text: &str, kind: Type, at: Point, anchor: HPos) -> Drawn {
        let font = kind.font(self.scale).color(&kind.colour);
        let style = font.pos(Pos::new(anchor, VPos::Center));

        // In a bitmap, plotters sets text a little too high.
        let drop = if self.is_bitmap() {
            kind.size / 9.0
        } else {
            0.0
        };
        Ok(self
            .area
            .draw_text(text, &style, self.pixel((at.0, at.1 + drop)))?)
    }

    pub(super) fn line(&self, points: &[Point], stroke: Stroke) -> Drawn {
        for dash in dashes(points, stroke.dashes) {
            // In a bitmap, plotters leaves wide lines jagged.
            if self.is_bitmap() && stroke.width > 1.0 {
                self.smooth_line(&dash, stroke)?;
            } else {
                let width = (stroke.width * self.scale).round() as u32;
                let style = stroke.colour.stroke_width(width);
                self.area
                    .draw(&PathElement::new(self.pixels(&dash), style))?;
            }
        }
        Ok(())
    }

    pub(super) fn fill(&self, corners: &[Point], colour: RGBAColor) -> Drawn {
        Ok(self
            .area
            .draw(&Polygon::new(self.pixels(corners), colour))?)
    }

    pub(super) fn marker(&self, look: Look, (x, y): Point) -> Drawn {
        let centre = (x.round(), y.round());
        let fill = if look.is_hollow { WHITE } else { look.colour };

        if look.is_round() && !self.is_bitmap() {
            let circle = |style| Circle::new(self.pixel(centre), 4, style);
            self.area.draw(&circle(fill.filled()))?;
            return Ok(self.area.draw(&circle(look.colour.stroke_width(1)))?);
        }

        let mut corners = look.marker(centre);
        self.fill(&corners, fill.to_rgba())?;

        corners.push(corners[0]);
        self.line(&corners, Stroke::new(look.colour, 1.3, &[]))
    }

    /// Shades each pixel by how much of it the line covers.
    fn smooth_line(&self, points: &[Point], stroke: Stroke) -> Drawn {
        const STEP: f64 = 0.4;

        let radius = stroke.width * self.scale / 2.0 + 0.5;
        let near = |centre: f64| (centre - radius).ceil() as i32..=(centre + radius) as i32;
        let mut cover: FxHashMap<(i32, i32), f64> = FxHashMap::default();

        for pair in points.windows(2) {
            let steps = (distance(pair[0], pair[1]) * self.scale / STEP)
                .ceil()
                .max(1.0);

            for step in 0..=steps as u32 {
                let (x, y) = between(pair[0], pair[1], f64::from(step) / steps);
                let centre = (x * self.scale, y * self.scale);

                for pixel in near(centre.0).flat_map(|x| near(centre.1).map(move |y| (x, y))) {
                    let depth = radius - distance(centre, (pixel.0.into(), pixel.1.into()));
                    let most = cover.entry(pixel).or_default();
                    *most = most.max(depth.min(1.0));
                }
            }
        }

        for (pixel, share) in cover {
            self.area.draw_pixel(pixel, &stroke.colour.mix(share))?;
        }
        Ok(())
    }

    /// Only a bitmap is drawn larger than its size in points.
    fn is_bitmap(&self) -> bool {
        self.scale > 1.0
    }

    fn pixel(&self, (x, y): Point) -> (i32, i32) {
        (
            (x * self.scale).round() as i32,
            (y * self.scale).round() as i32,
        )
    }

    fn pixels(&self, points: &[Point]) -> Vec<(i32, i32)> {
        let mut pixels: Vec<_> = points.iter().map(|&point| self.pixel(point)).collect();
        pixels.dedup();
        pixels
    }
}

/// The pieces of a line that `pattern` leaves inked.
fn dashes(points: &[Point], pattern: &[f64]) -> Vec<Vec<Point>> {
    let (Some(&start), Some(&first)) = (points.first(), pattern.first()) else {
        return vec![points.to_vec()];
    };

    let mut pieces = Vec::new();
    let mut piece = vec![start];
    let (mut from, mut left) = (start, first);

    for &to in &points[1..] {
        while distance(from, to) > left {
            from = between(from, to, left / distance(from, to));
            piece.push(from);
            pieces.push(std::mem::replace(&mut piece, vec![from]));
            left = pattern[pieces.len() % pattern.len()];
        }

        left -= distance(from, to);
        from = to;
        piece.push(to);
    }

    pieces.push(piece);
    pieces.into_iter().step_by(2).collect()
}

fn distance(from: Point, to: Point) -> f64 {
    ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt()
}

fn between(from: Point, to: Point, share: f64) -> Point {
    (
        from.0 + (to.0 - from.0) * share,
        from.1 + (to.1 - from.1) * share,
    )
}
