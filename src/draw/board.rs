//! A position, or a game with its moves numbered.
//!
//! ```
//! use dooz::{game::State, draw, game::Position, game::Record};
//!
//! let end = State::from_moves(Variant::CLASSIC, "1 5 9")?;
//! let game = Record::new(State::start(end.board()), end.moves().to_vec());
//!
//! assert!(draw::board::picture(&game, &[], draw::Format::Svg)?.starts_with(b"<svg"));
//! # Ok::<(), draw::DrawError>(())
//! ```

use super::drawing::{Colour, Drawing, GRID, Point, Stroke, WHITE};
use super::font::{INK, Type};
use super::render::{DrawError, Format, render};
use crate::game::{Mark, Record};

/// The room for the labels to the left of the board, and above it.
pub(super) const LEFT: i32 = 44;
const TOP: i32 = 24;

const MIN_CELL: i32 = 30;
const SIDE_ALONE: i32 = 180;

const WOOD: Colour = Colour(246, 238, 220);
const WON: Colour = Colour(0, 158, 115);
pub(super) const MISTAKE: Colour = Colour(213, 60, 20);

const THIN: Stroke = Stroke::new(GRID, 1.0, &[]);
pub(super) const LABEL: Type = Type::plain(13).soft();

/// The picture of a game's end. The moves with the numbers in `mistakes` stand on red.
///
/// # Errors
/// If the drawing library fails.
pub fn picture(game: &Record, mistakes: &[usize], format: Format) -> Result<Vec<u8>, DrawError> {
    let mut page = numbered(game, mistakes, SIDE_ALONE);

    page.reach((page.width + 12, page.height + 12));
    render(&page, format)
}

/// A board of at least this side. X is black, and on a small board each stone says whose it is.
pub(super) fn numbered(game: &Record, mistakes: &[usize], least_side: i32) -> Drawing {
    let (rows, columns) = game.board().size();
    let side = (least_side / rows.max(columns) as i32).max(MIN_CELL) / 2 * 2;

    let mut board = grid(rows as i32, columns as i32, side);
    let end = game.positions().pop().unwrap_or(game.start.clone());

    for cell in end.board().cells() {
        let Some(mark) = end.mark_at(cell) else {
            continue;
        };
        let (row, column) = end.board().row_and_column(cell);
        let corner = (LEFT + column as i32 * side, TOP + row as i32 * side);
        let number = game
            .moves
            .iter()
            .position(|&it| it == cell)
            .map(|it| it + 1);

        if number.is_some_and(|number| mistakes.contains(&number)) {
            board.fill(corner, (side, side), MISTAKE);
        }

        let centre = ((corner.0 + side / 2).into(), (corner.1 + side / 2).into());
        let radius = f64::from(side) * 0.41;

        if end.winning_line().contains(&cell) {
            board.disc(centre, radius * 1.22, WON);
        }
        stone(
            &mut board,
            centre,
            radius,
            mark,
            number,
            end.small().is_some(),
        );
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
        grid.write(
            (LEFT + column * side + side / 2, 10),
            &letter.to_string(),
            LABEL.centred(),
        );
    }
    for row in 0..rows {
        let anchor = (LEFT - 8, TOP + row * side + side / 2);
        grid.write(anchor, &(row + 1).to_string(), LABEL.right_aligned());
    }
    grid
}

fn stone(
    board: &mut Drawing,
    centre: Point,
    radius: f64,
    mark: Mark,
    number: Option<usize>,
    is_named: bool,
) {
    let (colour, ink) = [(INK, WHITE), (WHITE, INK)][mark as usize];

    board.disc(centre, radius, INK);
    board.disc(centre, radius - 1.0, colour);

    let name = if is_named {
        mark.to_string()
    } else {
        String::new()
    };
    let text = name + &number.map_or(String::new(), |number| number.to_string());
    let size = radius * if text.len() < 3 { 1.1 } else { 0.9 };

    board.write(
        centre,
        &text,
        Type::plain(size as i32).coloured(ink).centred(),
    );
}
