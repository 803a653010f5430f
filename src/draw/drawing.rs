//! What every picture is made of: areas, lines and text, measured in points from the top left.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, ScaleFont};

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(super) struct Colour(pub(super) u8, pub(super) u8, pub(super) u8);

pub(super) const WHITE: Colour = Colour(255, 255, 255);
pub(super) const GRID: Colour = Colour(190, 196, 204);
pub(super) const INK: Colour = Colour(28, 33, 40);
pub(super) const SOFT_INK: Colour = Colour(84, 92, 104);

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

/// How text is set, in the built-in font.
#[derive(Clone, Copy)]
pub(super) struct Type {
    /// The height of a line.
    pub(super) size: i32,
    pub(super) is_bold: bool,
    pub(super) colour: Colour,
    /// The share of the text's width that lies to the left of its anchor.
    pub(super) anchor: f64,
}

impl Type {
    pub(super) const fn plain(size: i32) -> Self {
        Self {
            size,
            is_bold: false,
            colour: INK,
            anchor: 0.0,
        }
    }

    pub(super) const fn bold(mut self) -> Self {
        self.is_bold = true;
        self
    }

    pub(super) const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub(super) const fn soft(self) -> Self {
        self.coloured(SOFT_INK)
    }

    pub(super) const fn centred(mut self) -> Self {
        self.anchor = 0.5;
        self
    }

    pub(super) const fn right_aligned(mut self) -> Self {
        self.anchor = 1.0;
        self
    }

    pub(super) fn width(self, text: &str) -> i32 {
        self.lay_out(text).1 as i32
    }

    /// Each glyph with its distance from the start, and the width of them all.
    pub(super) fn lay_out(self, text: &str) -> (Vec<(GlyphId, f32)>, f32) {
        let font = self.font().as_scaled(self.size as f32);
        let (mut glyphs, mut width) = (Vec::new(), 0.0);

        for glyph in text.chars().map(|letter| font.glyph_id(letter)) {
            if let Some(&(previous, _)) = glyphs.last() {
                width += font.kern(previous, glyph);
            }
            glyphs.push((glyph, width));
            width += font.h_advance(glyph);
        }
        (glyphs, width)
    }

    pub(super) fn font(self) -> &'static FontRef<'static> {
        static FONTS: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
            let files = [dejavu::sans::regular(), dejavu::sans::bold()];
            files.map(|file| FontRef::try_from_slice(file).expect("it is built in"))
        });
        &FONTS[usize::from(self.is_bold)]
    }
}

pub(super) enum Shape {
    /// A polygon of this colour and opacity.
    Area(Colour, f64),
    /// A line with round ends. With one point only, that is a disc.
    Line(Stroke),
    /// Its one point is on the baseline.
    Text(String, Type),
}

/// A picture, or a part of one. It grows to hold its boxes, its text and its parts.
#[derive(Default)]
pub(super) struct Drawing {
    pub(super) width: i32,
    pub(super) height: i32,
    /// The lowest first.
    pub(super) shapes: Vec<(Vec<Point>, Shape)>,
}

impl Drawing {
    pub(super) fn fill(&mut self, (x, y): (i32, i32), size: (i32, i32), colour: Colour) {
        let (right, bottom) = (x + size.0, y + size.1);
        let corners = [(x, y), (right, y), (right, bottom), (x, bottom)];

        self.reach((right, bottom));
        self.area(corners.map(point).into(), colour, 1.0);
    }

    pub(super) fn outline(&mut self, (x, y): (i32, i32), size: (i32, i32), colour: Colour) {
        self.fill((x, y), size, colour);

        if size.0 > 2 && size.1 > 2 {
            self.fill((x + 1, y + 1), (size.0 - 2, size.1 - 2), WHITE);
        }
    }

    pub(super) fn area(&mut self, corners: Vec<Point>, colour: Colour, opacity: f64) {
        self.shapes.push((corners, Shape::Area(colour, opacity)));
    }

    pub(super) fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.line(&[centre], Stroke::new(colour, 2.0 * radius, &[]));
    }

    pub(super) fn line<N: Into<f64> + Copy>(&mut self, points: &[(N, N)], stroke: Stroke) {
        let points = points.iter().copied().map(point).collect();
        self.shapes.push((points, Shape::Line(stroke)));
    }

    /// Writes a line of text whose middle is level with `anchor`.
    pub(super) fn write<N: Into<f64>>(&mut self, anchor: (N, N), text: &str, look: Type) {
        let ((x, y), text) = (point(anchor), printable(text));
        let overhang = f64::from(look.width(&text)) * (1.0 - look.anchor);
        let baseline = (x, y + 0.29 * f64::from(look.size));

        if !text.is_empty() {
            self.reach((x as i32 + overhang as i32, y as i32 + look.size / 2));
            self.shapes.push((vec![baseline], Shape::Text(text, look)));
        }
    }

    pub(super) fn reach(&mut self, (right, bottom): (i32, i32)) {
        self.width = self.width.max(right);
        self.height = self.height.max(bottom);
    }

    pub(super) fn place(&mut self, (left, top): (i32, i32), mut part: Self) {
        self.reach((left + part.width, top + part.height));

        for (x, y) in part.shapes.iter_mut().flat_map(|(points, _)| points) {
            (*x, *y) = (*x + f64::from(left), *y + f64::from(top));
        }
        self.shapes.extend(part.shapes);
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

/// Whether a line is only level and upright. Such a one is fitted to the pixels, to be crisp.
pub(super) fn is_square(line: &[Point]) -> bool {
    let is_square = |pair: &[Point]| pair[0].0 == pair[1].0 || pair[0].1 == pair[1].1;
    line.windows(2).all(is_square)
}

/// A user's text without the characters that an SVG cannot hold.
pub(super) fn printable(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, " ")
}

fn point<N: Into<f64>>((x, y): (N, N)) -> Point {
    (x.into(), y.into())
}
