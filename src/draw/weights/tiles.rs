//! A little board with a number or a mark in each cell.

use plotters::style::{RGBColor, WHITE};

use super::panel::{GRID, INK, NEGATIVE, POSITIVE, Panel, Type, signed};
use crate::game::{Board, Cell, Mark};

pub(super) const SIDE: i32 = 36;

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
) -> Panel {
    const TOP: i32 = 18;

    let mut panel = Panel::default();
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

pub(super) fn draw_tile(tile: &Tile, scale: Scale) -> Panel {
    let mut panel = Panel::default();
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
            panel.write(middle, text, Type::plain(size).centred());
        }
        Tile::Mark(mark) => {
            // Capitals sit above the middle of their line.
            let lower = (middle.0, middle.1 + 2);

            panel.fill(corner, (side, side), WHITE);
            panel.write(lower, mark.to_string(), Type::plain(22).bold().centred());
        }
    }
    panel
}

/// White for 0, and towards one colour for −1 and another for +1.
fn shade(share: f32) -> RGBColor {
    let RGBColor(red, green, blue) = if share < 0.0 { NEGATIVE } else { POSITIVE };
    let depth = share.abs().min(1.0) * DEEPEST_SHADE;
    let mix = |channel: u8| 255 - (f32::from(255 - channel) * depth) as u8;

    RGBColor(mix(red), mix(green), mix(blue))
}
