//! How text is set, in the built-in font.

use std::sync::Once;

use plotters::style::text_anchor::HPos;
use plotters::style::{FontDesc, FontStyle, RGBColor, register_font};

/// An SVG viewer without DejaVu falls back on its own font.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

pub(super) const INK: RGBColor = RGBColor(28, 33, 40);
pub(super) const SOFT_INK: RGBColor = RGBColor(84, 92, 104);

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub(super) size: i32,
    style: FontStyle,
    pub(super) colour: RGBColor,
    pub(super) anchor: HPos,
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

    pub(super) const fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    pub(super) const fn soft(self) -> Self {
        self.coloured(SOFT_INK)
    }

    pub(super) const fn centred(mut self) -> Self {
        self.anchor = HPos::Center;
        self
    }

    pub(super) const fn right_aligned(mut self) -> Self {
        self.anchor = HPos::Right;
        self
    }

    pub(super) fn width(self, text: &str) -> i32 {
        let measured = self.font(1.0).box_size(text);
        measured.map_or(0, |(width, _)| width as i32)
    }

    /// How far the text goes to the right of its anchor.
    pub(super) fn overhang(self, text: &str) -> i32 {
        match self.anchor {
            HPos::Left => self.width(text),
            HPos::Center => self.width(text) / 2,
            HPos::Right => 0,
        }
    }

    pub(super) fn font(self, scale: f64) -> FontDesc<'static> {
        static REGISTERED: Once = Once::new();

        REGISTERED.call_once(|| {
            let regular = register_font(FAMILY, FontStyle::Normal, dejavu::sans::regular());
            let bold = register_font(FAMILY, FontStyle::Bold, dejavu::sans::bold());
            assert!(
                regular.is_ok() && bold.is_ok(),
                "the built-in fonts are valid"
            );
        });
        FontDesc::new(FAMILY.into(), f64::from(self.size) * scale, self.style)
    }
}

/// A user's text without the characters that an SVG cannot hold.
pub(super) fn printable(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, " ")
}
