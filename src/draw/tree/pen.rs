//! Boxes, straight lines and text, measured in points.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::draw::canvas::{Drawn, FONT};

pub(super) type Point = (i32, i32);

/// A line of text, with its looks.
#[derive(Clone)]
pub(super) struct Label {
    text: String,
    size: i32,
    style: FontStyle,
    colour: RGBColor,
}

impl Label {
    pub(super) fn new(text: &str, size: i32, colour: RGBColor) -> Self {
        Self {
            text: with_minus_signs(text),
            size,
            style: FontStyle::Normal,
            colour,
        }
    }

    pub(super) fn bold(self) -> Self {
        Self {
            style: FontStyle::Bold,
            ..self
        }
    }

    pub(super) fn width(&self) -> i32 {
        let measured = self.font(1).box_size(&self.text);
        measured.map_or(0, |(width, _)| width as i32)
    }

    pub(super) fn height(&self) -> i32 {
        self.size + 2
    }

    fn font(&self, scale: i32) -> FontDesc<'static> {
        FontDesc::new(FONT.into(), f64::from(self.size * scale), self.style)
    }
}

/// Sets the hyphen of a negative number as a minus sign.
fn with_minus_signs(text: &str) -> String {
    let starts_number = |before: &str, after: &str| {
        !before.ends_with(char::is_alphanumeric)
            && after.starts_with(|next: char| next.is_ascii_digit() || next == '∞')
    };

    text.char_indices()
        .map(|(at, character)| match character {
            '-' if starts_number(&text[..at], &text[at + 1..]) => '−',
            other => other,
        })
        .collect()
}

/// How a line is drawn.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) colour: RGBColor,
    pub(super) width: i32,
    pub(super) is_dashed: bool,
}

impl Stroke {
    pub(super) const fn solid(colour: RGBColor, width: i32) -> Self {
        Self {
            colour,
            width,
            is_dashed: false,
        }
    }
}

pub(super) struct Pen<'a, B: DrawingBackend> {
    pub(super) area: &'a DrawingArea<B, Shift>,
    pub(super) scale: i32,
}

impl<B: DrawingBackend> Pen<'_, B> {
    pub(super) fn fill(&self, from: Point, to: Point, colour: RGBColor) -> Drawn {
        let corners = [self.pixel(from), self.pixel(to)];
        Ok(self.area.draw(&Rectangle::new(corners, colour.filled()))?)
    }

    /// A level or upright line. It is made of filled boxes, which are crisp in both formats.
    pub(super) fn line(&self, from: Point, to: Point, stroke: Stroke) -> Drawn {
        const DASH: i32 = 4;

        let (before, after) = (stroke.width / 2, (stroke.width + 1) / 2);
        let (left, top) = (from.0.min(to.0) - before, from.1.min(to.1) - before);
        let (right, bottom) = (from.0.max(to.0) + after, from.1.max(to.1) + after);

        if !stroke.is_dashed {
            return self.fill((left, top), (right, bottom), stroke.colour);
        }

        let is_level = from.1 == to.1;
        let span = if is_level { left..right } else { top..bottom };

        for start in span.clone().step_by(2 * DASH as usize) {
            let end = span.end.min(start + DASH);

            if is_level {
                self.fill((start, top), (end, bottom), stroke.colour)?;
            } else {
                self.fill((left, start), (right, end), stroke.colour)?;
            }
        }
        Ok(())
    }

    pub(super) fn frame(&self, from: Point, to: Point, stroke: Stroke) -> Drawn {
        let corners = [from, (to.0, from.1), to, (from.0, to.1), from];

        corners
            .windows(2)
            .try_for_each(|side| self.line(side[0], side[1], stroke))
    }

    /// Writes a label with its middle at this point.
    pub(super) fn centre(&self, label: &Label, at: Point) -> Drawn {
        self.write(label, at, HPos::Center)
    }

    /// Writes a label with the middle of its left edge at this point.
    pub(super) fn start(&self, label: &Label, at: Point) -> Drawn {
        self.write(label, at, HPos::Left)
    }

    fn write(&self, label: &Label, at: Point, anchor: HPos) -> Drawn {
        if label.text.is_empty() {
            return Ok(());
        }

        // Plotters centres the font's whole height, so digits and capitals sit high; more so in
        // a bitmap, which is the one format that is scaled.
        let (x, y) = self.pixel(at);
        let drop = label.size * self.scale / if self.scale > 1 { 6 } else { 12 };

        let style = label.font(self.scale).color(&label.colour);
        let style = style.pos(Pos::new(anchor, VPos::Center));
        Ok(self
            .area
            .draw_text(&label.text, &style, (x + self.scale / 2, y + drop))?)
    }

    fn pixel(&self, (x, y): Point) -> Point {
        (x * self.scale, y * self.scale)
    }
}
