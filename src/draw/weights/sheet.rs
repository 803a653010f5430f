//! The page: headings, notes and rows of panels, from the top down.

use crate::draw::drawing::Drawing;
use crate::draw::font::Type;

const WIDTH: i32 = 1040;
const MARGIN: i32 = 24;
const GAP: i32 = 24;

pub(super) struct Sheet(Drawing);

impl Sheet {
    pub(super) fn new(title: &str) -> Self {
        let mut sheet = Self(Drawing::default());

        sheet.line(title, 36, Type::plain(22).bold());
        sheet
    }

    pub(super) fn heading(&mut self, text: &str) {
        self.line(text, 36, Type::plain(17).bold());
    }

    pub(super) fn note(&mut self, text: &str) {
        self.line(text, 14, Type::plain(14).soft());
    }

    pub(super) fn rows(&mut self, panels: impl IntoIterator<Item = Drawing>) {
        let rows = Drawing::rows(panels, WIDTH - 2 * MARGIN, (GAP, GAP / 2));
        self.0.place((MARGIN, self.0.height + GAP / 2), rows);
    }

    pub(super) fn finish(mut self) -> Drawing {
        self.0
            .reach((WIDTH.max(self.0.width + MARGIN), self.0.height + MARGIN));
        self.0
    }

    fn line(&mut self, text: &str, drop: i32, look: Type) {
        self.0.write((MARGIN, self.0.height + drop), text, look);
    }
}
