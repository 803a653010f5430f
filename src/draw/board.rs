//! A position, or a game with its moves numbered.

use super::drawing::{Colour, Drawing, GRID, INK, Stroke, Type, WHITE};
use super::render::{DrawError, Format, render};
use crate::game::Record;

/// The room for the labels to the left of the board, and above it.
pub(super) const LEFT: i32 = 44;
const TOP: i32 = 24;

const MIN_CELL: i32 = 30;

const WOOD: Colour = Colour(246, 238, 220);
const WON: Colour = Colour(0, 158, 115);
pub(super) const MISTAKE: Colour = Colour(213, 60, 20);

const THIN: Stroke = Stroke::new(GRID, 1.0, &[]);
pub(super) const LABEL: Type = Type::plain(13).soft();

/// The picture of a game's end. The moves with the numbers in `mistakes` stand on red.
pub fn picture(game: &Record, mistakes: &[usize], format: Format) -> Result<Vec<u8>, DrawError> {
    let mut page = numbered(game, mistakes, 180);

    page.reach((page.width + 12, page.height + 12));
    render(&page, format)
}

/// A board of at least this side. X is black, and on a small board each stone says whose it is.
pub(super) fn numbered(game: &Record, mistakes: &[usize], least_side: i32) -> Drawing {
    let (rows, columns) = game.board().size();
    let side = (least_side / rows.max(columns) as i32).max(MIN_CELL) / 2 * 2;
    let radius = f64::from(side) * 0.41;

    let mut board = grid(rows as i32, columns as i32, side);
    let end = game.positions().pop().unwrap_or(game.start.clone());
    let winning_line = end.winning_line();

    for (cell, mark) in end.stones() {
        let (row, column) = end.board().row_and_column(cell);
        let corner = (LEFT + column as i32 * side, TOP + row as i32 * side);
        let centre = ((corner.0 + side / 2).into(), (corner.1 + side / 2).into());
        let mut text = end.small().map_or(String::new(), |_| mark.to_string());

        if let Some(index) = game.moves.iter().position(|&it| it == cell) {
            text += &(index + 1).to_string();

            if mistakes.contains(&(index + 1)) {
                board.fill(corner, (side, side), MISTAKE);
            }
        }
        if winning_line.contains(&cell) {
            board.disc(centre, radius * 1.22, WON);
        }

        let (colour, ink) = [(INK, WHITE), (WHITE, INK)][mark as usize];
        let look = Type::plain((radius * if text.len() < 3 { 1.1 } else { 0.9 }) as i32);

        board.disc(centre, radius, INK);
        board.disc(centre, radius - 1.0, colour);
        board.write(centre, &text, look.coloured(ink).centred());
    }
    board
}

fn grid(rows: i32, columns: i32, side: i32) -> Drawing {
    let (width, height) = (columns * side, rows * side);

    let mut grid = Drawing::default();
    grid.fill((LEFT, TOP), (width, height), WOOD);

    for y in (0..=rows).map(|row| TOP + row * side) {
        grid.line(&[(LEFT, y), (LEFT + width, y)], THIN);
    }
    for x in (0..=columns).map(|column| LEFT + column * side) {
        grid.line(&[(x, TOP), (x, TOP + height)], THIN);
    }

    for (column, letter) in (0..columns).zip('a'..) {
        let anchor = (LEFT + column * side + side / 2, 10);
        grid.write(anchor, &letter.to_string(), LABEL.centred());
    }
    for row in 0..rows {
        let anchor = (LEFT - 8, TOP + row * side + side / 2);
        grid.write(anchor, &(row + 1).to_string(), LABEL.right_aligned());
    }
    grid
}
