//! A little board with a number or a mark in each cell.

use crate::draw::drawing::{Colour, Drawing, GRID, WHITE};
use crate::draw::font::{INK, Type};
use crate::game::{Board, Cell, Mark};

pub(super) const SIDE: i32 = 36;

pub(super) const POSITIVE: Colour = Colour(33, 113, 181);
pub(super) const NEGATIVE: Colour = Colour(217, 95, 14);

/// The deepest shade is still light enough for dark text.
const DEEPEST_SHADE: f32 = 0.62;

pub(super) enum Tile {
    Number(f32),
    /// A number with a frame around it.
    Chosen(f32),
    Mark(Mark),
}

/// How the numbers are shown.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The size that gets the deepest shade.
    pub(super) largest: f32,
    pub(super) decimals: usize,
}

/// The board, under a caption.
pub(super) fn board(
    caption: &str,
    board: Board,
    scale: Scale,
    tile_of: impl Fn(Cell) -> Tile,
) -> Drawing {
    const TOP: i32 = 18;

    let mut panel = Drawing::default();
    let (rows, columns) = (board.rows() as i32, board.columns() as i32);

    panel.write((0, 7), caption, Type::plain(13).soft());
    panel.fill((0, TOP), (columns * SIDE + 1, rows * SIDE + 1), GRID);

    for cell in board.cells() {
        let (row, column) = board.row_and_column(cell);
        let corner = (column as i32 * SIDE, TOP + row as i32 * SIDE);
        panel.place(corner, draw_tile(&tile_of(cell), scale));
    }
    panel
}

pub(super) fn draw_tile(tile: &Tile, scale: Scale) -> Drawing {
    let mut panel = Drawing::default();
    let middle = (SIDE / 2, SIDE / 2);
    let mut border = 1;

    if let Tile::Chosen(_) = tile {
        panel.fill((0, 0), (SIDE + 1, SIDE + 1), INK);
        border = 2;
    }
    let (corner, side) = ((border, border), SIDE + 1 - 2 * border);

    match *tile {
        Tile::Number(value) | Tile::Chosen(value) => {
            let text = signed(value, scale.decimals);
            let size = if text.chars().count() > 4 { 11 } else { 13 };

            panel.fill(corner, (side, side), shade(value / scale.largest));
            panel.write(middle, &text, Type::plain(size).centred());
        }
        Tile::Mark(mark) => {
            panel.fill(corner, (side, side), WHITE);
            panel.write(middle, &mark.to_string(), Type::plain(22).bold().centred());
        }
    }
    panel
}

/// White for 0, and towards one colour for −1 and another for +1.
fn shade(share: f32) -> Colour {
    let Colour(red, green, blue) = if share < 0.0 { NEGATIVE } else { POSITIVE };
    let depth = share.abs().min(1.0) * DEEPEST_SHADE;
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
