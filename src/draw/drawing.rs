//! What every picture is made of: boxes, lines and text, measured in points from the top left.

pub(super) use plotters::style::{RGBColor as Colour, WHITE};

use super::font::{Type, printable};

pub(super) type Point = (f64, f64);

pub(super) const GRID: Colour = Colour(190, 196, 204);

#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) colour: Colour,
    pub(super) width: f64,
    /// The lengths of the dashes and the gaps in turn. A solid line has none.
    pub(super) dashes: &'static [f64],
}

impl Stroke {
    pub(super) const fn new(colour: Colour, width: f64, dashes: &'static [f64]) -> Self {
        Self {
            colour,
            width,
            dashes,
        }
    }
}

pub(super) enum Shape {
    /// Its width and height.
    Box(Point, Colour),
    /// Its corners, its colour and its opacity.
    Area(Vec<Point>, Colour, f64),
    /// Its radius.
    Disc(f64, Colour),
    Line(Vec<Point>, Stroke),
    Text(String, Type),
}

/// A picture, or a part of one. It grows to hold its boxes, its text and its parts.
#[derive(Default)]
pub(super) struct Drawing {
    pub(super) width: i32,
    pub(super) height: i32,
    /// Each shape, the lowest first, with the point from which it is measured.
    pub(super) shapes: Vec<(Point, Shape)>,
}

impl Drawing {
    pub(super) fn fill(&mut self, (x, y): (i32, i32), size: (i32, i32), colour: Colour) {
        self.reach((x + size.0, y + size.1));
        self.shapes
            .push((point((x, y)), Shape::Box(point(size), colour)));
    }

    /// A white box with a border of this colour.
    pub(super) fn outline(&mut self, (x, y): (i32, i32), size: (i32, i32), colour: Colour) {
        self.fill((x, y), size, colour);

        if size.0 > 2 && size.1 > 2 {
            self.fill((x + 1, y + 1), (size.0 - 2, size.1 - 2), WHITE);
        }
    }

    pub(super) fn area(&mut self, corners: Vec<Point>, colour: Colour, opacity: f64) {
        self.shapes
            .push(((0.0, 0.0), Shape::Area(corners, colour, opacity)));
    }

    pub(super) fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.shapes.push((centre, Shape::Disc(radius, colour)));
    }

    pub(super) fn line<N: Into<f64> + Copy>(&mut self, points: &[(N, N)], stroke: Stroke) {
        let points = points.iter().copied().map(point).collect();
        self.shapes.push(((0.0, 0.0), Shape::Line(points, stroke)));
    }

    /// Writes a line of text whose middle is level with `anchor`.
    pub(super) fn write<N: Into<f64>>(&mut self, anchor: (N, N), text: &str, look: Type) {
        let ((x, y), text) = (point(anchor), printable(text));

        if !text.is_empty() {
            self.reach((x as i32 + look.overhang(&text), y as i32 + look.size / 2));
            self.shapes.push(((x, y), Shape::Text(text, look)));
        }
    }

    /// Grows, if need be, as far as this corner.
    pub(super) fn reach(&mut self, (right, bottom): (i32, i32)) {
        self.width = self.width.max(right);
        self.height = self.height.max(bottom);
    }

    pub(super) fn place(&mut self, (left, top): (i32, i32), part: Self) {
        self.reach((left + part.width, top + part.height));

        for ((x, y), shape) in part.shapes {
            self.shapes
                .push(((x + f64::from(left), y + f64::from(top)), shape));
        }
    }

    /// Sets the parts from left to right, in as many rows of this width as they need.
    pub(super) fn rows(parts: impl IntoIterator<Item = Self>, width: i32, gap: (i32, i32)) -> Self {
        let mut rows = Self::default();
        let (mut left, mut top) = (0, 0);

        for part in parts {
            if left > 0 && left + part.width > width {
                (left, top) = (0, rows.height + gap.1);
            }

            let next = left + part.width + gap.0;
            rows.place((left, top), part);
            left = next;
        }
        rows
    }
}

fn point<N: Into<f64>>((x, y): (N, N)) -> Point {
    (x.into(), y.into())
}
