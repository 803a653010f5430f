//! The page: headings, notes and rows of panels, from the top down.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::panel::{Panel, Type};
use crate::draw::canvas::{Drawn, Scene};

const WIDTH: i32 = 1040;
const MARGIN: i32 = 24;
const GAP: i32 = 24;

pub(super) struct Sheet(Panel);

impl Sheet {
    pub(super) fn new(title: &str) -> Self {
        let mut sheet = Self(Panel::default());

        sheet.line(title, 36, Type::plain(22).bold());
        sheet
    }

    pub(super) fn heading(&mut self, text: &str) {
        self.line(text, 36, Type::plain(17).bold());
    }

    pub(super) fn note(&mut self, text: &str) {
        self.line(text, 14, Type::plain(14).soft());
    }

    /// Sets the panels from left to right, in as many rows as they need.
    pub(super) fn rows(&mut self, panels: impl IntoIterator<Item = Panel>) {
        let (mut left, mut top) = (WIDTH, 0);

        for panel in panels {
            if left + panel.width > WIDTH - MARGIN {
                (left, top) = (MARGIN, self.0.height + GAP / 2);
            }

            let width = panel.width;
            self.0.place((left, top), panel);
            left += width + GAP;
        }
    }

    fn line(&mut self, text: &str, drop: i32, look: Type) {
        self.0.write((MARGIN, self.0.height + drop), text, look);
    }
}

impl Scene for Sheet {
    fn size(&self) -> (u32, u32) {
        (WIDTH as u32, (self.0.height + MARGIN) as u32)
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, scale: u32) -> Drawn {
        self.0.draw(area, scale as i32)
    }
}
