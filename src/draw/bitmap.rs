//! Paints a drawing's shapes as pixels.

use ab_glyph::Font;
use rustc_hash::FxHashMap;

use super::drawing::{Colour, Drawing, Point, Shape, Stroke, Type, is_square};

/// Pixels to the point. Small text would be uneven at one.
pub(super) const SCALE: f64 = 2.0;

pub(super) struct Bitmap {
    width: i32,
    pub(super) pixels: Vec<[u8; 3]>,
}

impl Bitmap {
    pub(super) fn of(drawing: &Drawing, (width, height): (u32, u32)) -> Self {
        let mut bitmap = Self {
            width: width as i32,
            pixels: vec![[255; 3]; width as usize * height as usize],
        };

        for (points, shape) in &drawing.shapes {
            let points: Vec<Point> = points.iter().map(|p| (p.0 * SCALE, p.1 * SCALE)).collect();

            match shape {
                Shape::Area(colour, opacity) => bitmap.area(&points, *colour, *opacity),
                Shape::Line(stroke) => bitmap.line(points, *stroke),
                Shape::Text(text, look) => bitmap.text(points[0], text, *look),
            }
        }
        bitmap
    }

    /// In each row, the inside lies between an odd crossing of the outline and the next.
    fn area(&mut self, corners: &[Point], colour: Colour, opacity: f64) {
        let mut crossings = Vec::new();

        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            for y in from.1.min(to.1).round() as i32..from.1.max(to.1).round() as i32 {
                let share = (f64::from(y) + 0.5 - from.1) / (to.1 - from.1);
                crossings.push((y, (from.0 + (to.0 - from.0) * share).round() as i32));
            }
        }
        crossings.sort_unstable();

        for &[(y, left), (_, right)] in crossings.as_chunks().0 {
            (left..right).for_each(|x| self.blend((x, y), colour, opacity));
        }
    }

    /// Shades each pixel by how deep its centre lies within the line.
    fn line(&mut self, mut points: Vec<Point>, stroke: Stroke) {
        let reach = stroke.width * SCALE / 2.0 + 0.5;
        let near = |a: f64, b: f64| (a.min(b) - reach) as i32..=(a.max(b) + reach) as i32;
        let mut cover: FxHashMap<(i32, i32), f64> = FxHashMap::default();

        if is_square(&points) {
            points = points.iter().map(|p| (p.0.round(), p.1.round())).collect();
        }
        let (mut from, mut travelled) = (points.first().copied().unwrap_or_default(), 0.0);

        for to in points {
            let length = (to.0 - from.0).hypot(to.1 - from.1).max(1e-9);
            let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);

            for pixel in near(from.1, to.1).flat_map(|y| near(from.0, to.0).map(move |x| (x, y))) {
                let x = f64::from(pixel.0) + 0.5 - from.0;
                let y = f64::from(pixel.1) + 0.5 - from.1;
                let along = (x * dx + y * dy).clamp(0.0, length);
                let depth = reach - ((x - along * dx).powi(2) + (y - along * dy).powi(2)).sqrt();

                if depth > 0.0 {
                    let in_dash = depth_in_dash(stroke.dashes, (travelled + along) / SCALE);
                    let most = cover.entry(pixel).or_default();
                    *most = most.max(depth.min(in_dash * SCALE + 0.5));
                }
            }
            (from, travelled) = (to, travelled + length);
        }

        for (pixel, share) in cover {
            self.blend(pixel, stroke.colour, share);
        }
    }

    fn text(&mut self, (x, y): Point, text: &str, mut look: Type) {
        look.size *= SCALE as i32;
        let (glyphs, width) = look.lay_out(text);
        let left = (x - f64::from(width) * look.anchor).round() as f32;

        for (glyph, offset) in glyphs {
            let place = (left + offset, y.round() as f32);
            let glyph = glyph.with_scale_and_position(look.size as f32, place);

            if let Some(outline) = look.font().outline_glyph(glyph) {
                let corner = outline.px_bounds().min;

                outline.draw(|x, y, share| {
                    let pixel = (corner.x as i32 + x as i32, corner.y as i32 + y as i32);
                    self.blend(pixel, look.colour, share.into());
                });
            }
        }
    }

    fn blend(&mut self, (x, y): (i32, i32), Colour(red, green, blue): Colour, share: f64) {
        if (0..self.width).contains(&x)
            && y >= 0
            && let Some(pixel) = self.pixels.get_mut((y * self.width + x) as usize)
        {
            for (old, new) in pixel.iter_mut().zip([red, green, blue]) {
                let change = (f64::from(new) - f64::from(*old)) * share.min(1.0);
                *old = (f64::from(*old) + change + 0.5) as u8;
            }
        }
    }
}

/// How far inside a dash a line is at this distance from its start. In a gap, that is negative.
fn depth_in_dash(dashes: &[f64], distance: f64) -> f64 {
    let mut into = distance % dashes.iter().sum::<f64>();

    for (&length, sign) in dashes.iter().zip([1.0, -1.0].iter().cycle()) {
        if into < length {
            return sign * into.min(length - into);
        }
        into -= length;
    }
    f64::INFINITY
}
