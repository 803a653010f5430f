//! Hands a drawing's shapes to plotters, for either format.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{Pos, VPos};
use rustc_hash::FxHashMap;

use super::drawing::{Drawing, Point, Shape, Stroke};

type Painted = Result<(), Box<dyn Error>>;

/// Paints on white, with `scale` pixels to the point. Only a bitmap has more than one.
pub(super) fn paint<B>(drawing: &Drawing, backend: B, scale: u32) -> Painted
where
    B: DrawingBackend<ErrorType: 'static>,
{
    let area = backend.into_drawing_area();
    area.fill(&WHITE)?;

    for &(origin, ref shape) in &drawing.shapes {
        let brush = Brush {
            area: &area,
            scale: scale.into(),
            origin,
        };
        brush.paint(shape)?;
    }
    Ok(area.present()?)
}

struct Brush<'a, B: DrawingBackend> {
    area: &'a DrawingArea<B, Shift>,
    scale: f64,
    origin: Point,
}

impl<B: DrawingBackend<ErrorType: 'static>> Brush<'_, B> {
    fn paint(&self, shape: &Shape) -> Painted {
        match shape {
            Shape::Box(size, colour) => self.fill((0.0, 0.0), *size, *colour)?,
            Shape::Area(corners, colour, opacity) => {
                self.area
                    .draw(&Polygon::new(self.pixels(corners), colour.mix(*opacity)))?;
            }
            Shape::Disc(radius, colour) if self.is_bitmap() => {
                self.smooth_line(&[(0.0, 0.0); 2], Stroke::new(*colour, 2.0 * radius, &[]))?;
            }
            Shape::Disc(radius, colour) => {
                self.area.draw(&Circle::new(
                    self.pixel((0.0, 0.0)),
                    radius.round(),
                    colour.filled(),
                ))?;
            }
            Shape::Line(points, stroke) => {
                for dash in dashes(points, stroke.dashes) {
                    self.line(&dash, *stroke)?;
                }
            }
            Shape::Text(text, look) => {
                // Plotters centres the font's whole height, so letters sit high; more so in a bitmap.
                let drop = f64::from(look.size) / if self.is_bitmap() { 7.0 } else { 16.0 };
                let style = look.font(self.scale).color(&look.colour);
                let style = style.pos(Pos::new(look.anchor, VPos::Center));

                self.area.draw_text(text, &style, self.pixel((0.0, drop)))?;
            }
        }
        Ok(())
    }

    fn fill(&self, from: Point, to: Point, colour: RGBColor) -> Painted {
        let corners = [self.pixel(from), self.pixel(to)];
        Ok(self.area.draw(&Rectangle::new(corners, colour.filled()))?)
    }

    fn line(&self, points: &[Point], stroke: Stroke) -> Painted {
        let is_square = |pair: &[Point]| pair[0].0 == pair[1].0 || pair[0].1 == pair[1].1;

        // Level and upright lines of a whole width are made of boxes, which are crisp.
        if stroke.width.fract() == 0.0 && points.windows(2).all(is_square) {
            points
                .windows(2)
                .try_for_each(|pair| self.bar(pair[0], pair[1], stroke))
        } else if self.is_bitmap() {
            self.smooth_line(points, stroke)
        } else {
            let style = stroke.colour.stroke_width(stroke.width.round() as u32);
            Ok(self
                .area
                .draw(&PathElement::new(self.pixels(points), style))?)
        }
    }

    fn bar(&self, from: Point, to: Point, stroke: Stroke) -> Painted {
        // A solid line juts out at its ends, and so fills its corners.
        let span = |from: f64, to: f64| {
            let juts_out = from == to || stroke.dashes.is_empty();
            let extra = if juts_out { stroke.width / 2.0 } else { 0.0 };
            (from.min(to) - extra, from.max(to) + extra)
        };

        let ((left, right), (top, bottom)) = (span(from.0, to.0), span(from.1, to.1));
        self.fill((left, top), (right, bottom), stroke.colour)
    }

    /// Shades each pixel by how much of it the line covers. Plotters leaves wide lines jagged.
    fn smooth_line(&self, points: &[Point], stroke: Stroke) -> Painted {
        const STEP: f64 = 0.4;

        let radius = stroke.width * self.scale / 2.0 + 0.5;
        let near = |centre: f64| (centre - radius).ceil() as i32..=(centre + radius) as i32;
        let mut cover: FxHashMap<(i32, i32), f64> = FxHashMap::default();

        for pair in points.windows(2) {
            let (from, to) = (self.scaled(pair[0]), self.scaled(pair[1]));
            let steps = (distance(from, to) / STEP).ceil().max(1.0);

            for step in 0..=steps as u32 {
                let centre = between(from, to, f64::from(step) / steps);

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

    fn is_bitmap(&self) -> bool {
        self.scale > 1.0
    }

    fn scaled(&self, (x, y): Point) -> Point {
        (
            (self.origin.0 + x) * self.scale,
            (self.origin.1 + y) * self.scale,
        )
    }

    fn pixel(&self, point: Point) -> (i32, i32) {
        let (x, y) = self.scaled(point);
        (x.round() as i32, y.round() as i32)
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
