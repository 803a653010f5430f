//! Colours, markers and strokes. Nothing is told by colour alone: a series also has its marker,
//! and a side or a reference has its dashes.

use std::f64::consts::TAU;

use crate::draw::drawing::{Colour, Drawing, Point, Stroke, WHITE};
use crate::draw::font::SOFT_INK;
use crate::game::Mark;

pub(super) const GRID: Stroke = Stroke::new(Colour(0xe6, 0xe8, 0xeb), 1.0, &[]);
pub(super) const BASELINE: Stroke = Stroke::new(Colour(0xa8, 0xae, 0xb5), 1.0, &[]);
pub(super) const RULES: Stroke = Stroke::new(SOFT_INK, 1.0, &[2.0, 3.0]);
pub(super) const CEILING: Stroke = Stroke::new(SOFT_INK, 1.0, &[12.0, 3.0, 2.0, 3.0]);

/// How one series is drawn.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) colour: Colour,
    is_hollow: bool,
    /// A round marker has none.
    corners: u8,
    /// Where the first corner is, in turns from the top.
    turn: f64,
}

/// Most of the colours are Okabe and Ito's, which colour-blind readers can tell apart.
pub(super) const LOOKS: [Look; 8] = [
    Look::new(0x0072b2, 0, 0.0, false),
    Look::new(0xd55e00, 4, 0.125, false),
    Look::new(0x009e73, 3, 0.0, false),
    Look::new(0xcc79a7, 4, 0.0, false),
    Look::new(0xe69f00, 3, 0.5, false),
    Look::new(0x1f242b, 0, 0.0, true),
    Look::new(0x56b4e9, 4, 0.125, true),
    Look::new(0x7b4fb3, 3, 0.0, true),
];

impl Look {
    const fn new(colour: u32, corners: u8, turn: f64, is_hollow: bool) -> Self {
        let [_, red, green, blue] = colour.to_be_bytes();

        Self {
            colour: Colour(red, green, blue),
            is_hollow,
            corners,
            turn,
        }
    }

    pub(super) fn mark(self, drawing: &mut Drawing, (x, y): Point) {
        let (x, y) = (x.round(), y.round());
        let inside = if self.is_hollow { WHITE } else { self.colour };

        if self.corners == 0 {
            drawing.disc((x, y), 4.5, self.colour);
            return drawing.disc((x, y), 3.2, inside);
        }

        // Fewer corners reach further, so that all markers look equally large.
        let corners = f64::from(self.corners);
        let radius = 3.4 + 7.5 / corners;
        let outline: Vec<Point> = (0..=self.corners)
            .map(|corner| TAU * (self.turn + f64::from(corner) / corners))
            .map(|angle| (x + radius * angle.sin(), y - radius * angle.cos()))
            .collect();

        drawing.area(outline.clone(), inside, 1.0);
        drawing.line(&outline, Stroke::new(self.colour, 1.3, &[]));
    }
}

/// Many bands overlap, and must not hide the lines.
pub(super) fn band_opacity(series: usize) -> f64 {
    if series > 3 { 0.1 } else { 0.18 }
}

pub(super) fn stroke_for(side: Option<Mark>, colour: Colour) -> Stroke {
    let dashes: &[f64] = match side {
        Some(Mark::X) => &[7.0, 5.0],
        _ => &[],
    };
    Stroke::new(colour, 2.4, dashes)
}
