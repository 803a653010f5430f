//! Colours, markers and strokes. Nothing is told by colour alone: a series also has its marker,
//! and a side or a reference has its dashes.

use std::f64::consts::TAU;

use plotters::style::RGBColor;

use super::ink::{Point, Stroke};
use crate::game::Mark;

pub(super) const DARK: RGBColor = RGBColor(0x1f, 0x24, 0x2b);
pub(super) const GREY: RGBColor = RGBColor(0x58, 0x60, 0x69);

pub(super) const BAND_OPACITY: f64 = 0.18;

pub(super) const GRID: Stroke = Stroke::new(RGBColor(0xe6, 0xe8, 0xeb), 1.0, &[]);
pub(super) const BASELINE: Stroke = Stroke::new(RGBColor(0xa8, 0xae, 0xb5), 1.0, &[]);
pub(super) const RULES: Stroke = Stroke::new(GREY, 1.0, &[2.0, 3.0]);
pub(super) const CEILING: Stroke = Stroke::new(GREY, 1.0, &[12.0, 3.0, 2.0, 3.0]);

/// How one series is drawn.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) colour: RGBColor,
    pub(super) is_hollow: bool,
    corners: u8,
    /// Where the first corner is, in turns from the top.
    turn: f64,
}

/// Most of the colours are Okabe and Ito's, which colour-blind readers can tell apart.
pub(super) const LOOKS: [Look; 8] = [
    Look::new(0x0072b2, 16, 0.0, false),
    Look::new(0xd55e00, 4, 0.125, false),
    Look::new(0x009e73, 3, 0.0, false),
    Look::new(0xcc79a7, 4, 0.0, false),
    Look::new(0xe69f00, 3, 0.5, false),
    Look::new(0x1f242b, 16, 0.0, true),
    Look::new(0x56b4e9, 4, 0.125, true),
    Look::new(0x7b4fb3, 3, 0.0, true),
];

impl Look {
    const fn new(colour: u32, corners: u8, turn: f64, is_hollow: bool) -> Self {
        let [_, red, green, blue] = colour.to_be_bytes();

        Self {
            colour: RGBColor(red, green, blue),
            is_hollow,
            corners,
            turn,
        }
    }

    pub(super) fn stroke(self, side: Option<Mark>) -> Stroke {
        stroke_for(side, self.colour)
    }

    /// The corners of the marker. Fewer corners reach further, so that all look equally large.
    pub(super) fn marker(self, (x, y): Point) -> Vec<Point> {
        let corners = f64::from(self.corners);
        let radius = 3.4 + 7.5 / corners;

        (0..self.corners)
            .map(|corner| TAU * (self.turn + f64::from(corner) / corners))
            .map(|angle| (x + radius * angle.sin(), y - radius * angle.cos()))
            .collect()
    }

    pub(super) fn is_round(self) -> bool {
        self.corners > 4
    }
}

pub(super) fn stroke_for(side: Option<Mark>, colour: RGBColor) -> Stroke {
    let dashes: &[f64] = match side {
        Some(Mark::X) => &[7.0, 5.0],
        _ => &[],
    };
    Stroke::new(colour, 2.4, dashes)
}
