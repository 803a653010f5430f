//! A part of the picture: boxes and text, measured in points from its own top left corner.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::draw::canvas::{Drawn, FONT};

pub(super) type Point = (i32, i32);

pub(super) const INK: RGBColor = RGBColor(28, 33, 40);
pub(super) const SOFT_INK: RGBColor = RGBColor(84, 92, 104);
pub(super) const GRID: RGBColor = RGBColor(190, 196, 204);
pub(super) const POSITIVE: RGBColor = RGBColor(33, 113, 181);
pub(super) const NEGATIVE: RGBColor = RGBColor(217, 95, 14);

/// How a text is set.
#[derive(Clone, Copy)]
pub(super) struct Type {
    size: i32,
    style: FontStyle,
    colour: RGBColor,
    anchor: HPos,
}

impl Type {
    pub(super) const fn plain(size: i32) -> Self {
        Self {
            size,
            style: FontStyle::Normal,
            colour: INK,
            anchor: HPos::Left,
        }
    }

    pub(super) const fn bold(mut self) -> Self {
        self.style = FontStyle::Bold;
        self
    }

    pub(super) const fn soft(mut self) -> Self {
        self.colour = SOFT_INK;
        self
    }

    pub(super) const fn centred(mut self) -> Self {
        self.anchor = HPos::Center;
        self
    }

    pub(super) const fn right_aligned(mut self) -> Self {
        self.anchor = HPos::Right;
        self
    }
}

enum Shape {
    Box(Point, RGBColor),
    Text(String, Type),
}

/// It grows to hold its boxes. Text takes up height only, so leave it room with [`Self::widen`].
#[derive(Default)]
pub(super) struct Panel {
    pub(super) width: i32,
    pub(super) height: i32,
    shapes: Vec<(Point, Shape)>,
}

impl Panel {
    pub(super) fn fill(&mut self, corner: Point, size: Point, colour: RGBColor) {
        self.widen(corner.0 + size.0);
        self.height = self.height.max(corner.1 + size.1);
        self.shapes.push((corner, Shape::Box(size, colour)));
    }

    /// A white box with a border of this colour.
    pub(super) fn outline(&mut self, (x, y): Point, (width, height): Point, colour: RGBColor) {
        self.fill((x, y), (width, height), colour);

        if width > 2 && height > 2 {
            self.fill((x + 1, y + 1), (width - 2, height - 2), WHITE);
        }
    }

    /// Writes a line whose middle is at the height of `anchor`.
    pub(super) fn write(&mut self, anchor: Point, text: impl Into<String>, look: Type) {
        self.height = self.height.max(anchor.1 + look.size / 2);
        self.shapes.push((anchor, Shape::Text(text.into(), look)));
    }

    pub(super) fn widen(&mut self, width: i32) {
        self.width = self.width.max(width);
    }

    pub(super) fn place(&mut self, (left, top): Point, part: Self) {
        self.widen(left + part.width);
        self.height = self.height.max(top + part.height);

        let shapes = part.shapes.into_iter();
        self.shapes
            .extend(shapes.map(|((x, y), shape)| ((left + x, top + y), shape)));
    }

    pub(super) fn draw<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        scale: i32,
    ) -> Drawn {
        for ((x, y), shape) in &self.shapes {
            let start = (x * scale, y * scale);

            match shape {
                Shape::Box((width, height), colour) => {
                    let end = ((x + width) * scale, (y + height) * scale);
                    area.draw(&Rectangle::new([start, end], colour.filled()))?;
                }
                Shape::Text(text, look) => {
                    let font = FontDesc::new(FONT.into(), (look.size * scale).into(), look.style);
                    let place = Pos::new(look.anchor, VPos::Center);
                    area.draw_text(text, &font.color(&look.colour).pos(place), start)?;
                }
            }
        }
        Ok(())
    }
}

/// A number with its sign, in at most five characters where it can be.
pub(super) fn signed(value: f32, decimals: usize) -> String {
    let digits = match value.abs() {
        size if size >= 999_500.0 => format!("{:.0}M", size / 1e6),
        size if size >= 9_999.5 => format!("{:.0}k", size / 1e3),
        size if size >= 99.5 => format!("{size:.0}"),
        size => format!("{size:.decimals$}"),
    };

    if digits.chars().all(|digit| matches!(digit, '0' | '.')) {
        "0".into()
    } else if value < 0.0 {
        format!("−{digits}")
    } else {
        format!("+{digits}")
    }
}

/// The largest size among `values`, and never zero, so that it can serve as a scale.
pub(super) fn largest<'a>(values: impl IntoIterator<Item = &'a f32>) -> f32 {
    let sizes = values.into_iter().map(|value| value.abs());
    sizes.fold(f32::MIN_POSITIVE, f32::max)
}
