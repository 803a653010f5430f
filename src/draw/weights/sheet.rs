//! The page of headings, notes and panels, and its little boards with a number in each cell.

use crate::draw::drawing::{Colour, Drawing, GRID, INK, Stroke, Type, WHITE};
use crate::game::{Board, Cell, Mark, Variant};

const WIDTH: i32 = 1040;
const MARGIN: i32 = 24;

pub(super) const SIDE: i32 = 36;

pub(super) const POSITIVE: Colour = Colour(33, 113, 181);
pub(super) const NEGATIVE: Colour = Colour(217, 95, 14);

/// It is filled from the top down.
pub(super) struct Sheet(Drawing);

impl Sheet {
    pub(super) fn new(title: &str) -> Self {
        let mut page = Drawing::default();
        page.write((MARGIN, 36), title, Type::plain(22).bold());
        Self(page)
    }

    pub(super) fn heading(&mut self, text: &str) {
        let anchor = (MARGIN, self.0.height + 36);
        self.0.write(anchor, text, Type::plain(17).bold());
    }

    pub(super) fn note(&mut self, text: &str) {
        let anchor = (MARGIN, self.0.height + 14);
        self.0.write(anchor, text, Type::plain(14).soft());
    }

    pub(super) fn rows(&mut self, panels: impl IntoIterator<Item = Drawing>) {
        let rows = Drawing::rows(panels, WIDTH - 2 * MARGIN, (24, 12));
        self.0.place((MARGIN, self.0.height + 12), rows);
    }

    pub(super) fn finish(self) -> Drawing {
        let Self(mut page) = self;
        page.reach((WIDTH.max(page.width + MARGIN), page.height + MARGIN));
        page
    }
}

pub(super) enum Tile {
    /// A number, the size that would get the deepest shade, and its decimals.
    Number(f32, f32, usize),
    Mark(Mark),
    Forbidden,
}

impl Tile {
    pub(super) fn draw(&self) -> Drawing {
        let (text, look, colour) = match *self {
            Self::Mark(mark) => (mark.to_string(), Type::plain(22).bold(), WHITE),
            Self::Forbidden => ("foul".into(), Type::plain(13).soft(), WHITE),
            Self::Number(value, largest, decimals) => {
                let text = signed(value, decimals);
                let size = if text.chars().count() > 4 { 11 } else { 13 };
                (text, Type::plain(size), shade(value / largest))
            }
        };

        let mut tile = Drawing::default();
        tile.fill((0, 0), (SIDE + 1, SIDE + 1), GRID);
        tile.fill((1, 1), (SIDE - 1, SIDE - 1), colour);
        tile.write((SIDE / 2, SIDE / 2), &text, look.centred());
        tile
    }
}

/// A board under a caption.
pub(super) fn tiled(
    caption: &str,
    board: Board,
    framed: &[Cell],
    tile_of: impl Fn(Cell) -> Tile,
) -> Drawing {
    let mut panel = Drawing::default();
    panel.write((0, 7), caption, Type::plain(13).soft());

    let corner = |cell| {
        let (row, column) = Variant::from(board).row_and_column(cell);
        (column as i32 * SIDE, 18 + row as i32 * SIDE)
    };
    for cell in board.cells() {
        panel.place(corner(cell), tile_of(cell).draw());
    }

    for (x, y) in framed.iter().copied().map(corner) {
        let frame = [(1, 1), (SIDE, 1), (SIDE, SIDE), (1, SIDE), (1, 1)];
        let frame = frame.map(|it| (x + it.0, y + it.1));
        panel.line(&frame, Stroke::new(INK, 2.0, &[]));
    }
    panel
}

/// White for 0, and towards one colour for −1 and another for +1.
fn shade(share: f32) -> Colour {
    /// This is still light enough for dark text.
    const DEEPEST: f32 = 0.62;

    let Colour(red, green, blue) = if share < 0.0 { NEGATIVE } else { POSITIVE };
    let depth = share.abs().min(1.0) * DEEPEST;
    let mix = |channel: u8| 255 - (f32::from(255 - channel) * depth) as u8;

    Colour(mix(red), mix(green), mix(blue))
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
