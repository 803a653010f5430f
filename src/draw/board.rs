//! A position, or a game with its moves numbered, and beside a reviewed one X's win chance.

use super::drawing::{Colour, Drawing, GRID, INK, Point, SOFT_INK, Stroke, Type, WHITE};
use super::render::{DrawError, Format, render};
use crate::analysis::{Review, ReviewedMove};
use crate::game::text::shortened;
use crate::game::{Cell, Record, Rule};

/// The room for the labels to the left of the board, and above it.
const LEFT: i32 = 44;
const TOP: i32 = 24;

const MIN_CELL: i32 = 30;
const MARGIN: i32 = 24;
const MIN_BOARD: i32 = 360;
const CHART_WIDTH: i32 = 560;
const MAX_LINE_CHARACTERS: usize = 140;

const WOOD: Colour = Colour(246, 238, 220);
const PROVED: Colour = Colour(222, 235, 252);
const CURVE: Colour = Colour(0, 114, 178);
const WON: Colour = Colour(0, 158, 115);
const MISTAKE: Colour = Colour(213, 60, 20);
const DECISIVE: Colour = Colour(120, 40, 190);

const THIN: Stroke = Stroke::new(GRID, 1.0, &[]);
const LABEL: Type = Type::plain(13).soft();
const CENTRED: Type = LABEL.centred();

/// The picture of a game's end. The moves with the numbers in `mistakes` stand on red,
/// and a cell that is forbidden to the side to move has a cross.
pub fn picture(game: &Record, mistakes: &[usize], format: Format) -> Result<Vec<u8>, DrawError> {
    let mut page = numbered(game, mistakes, None, 180);

    page.reach((page.width + 12, page.height + 12));
    render(&page, format)
}

/// A board of at least this side. X is black, and on a small board each stone says whose it is.
fn numbered(game: &Record, mistakes: &[usize], framed: Option<Cell>, least_side: i32) -> Drawing {
    let (rows, columns) = game.board().size();
    let side = (least_side / rows.max(columns) as i32).max(MIN_CELL) / 2 * 2;
    let radius = f64::from(side) * 0.41;

    let corner = |cell| {
        let (row, column) = game.board().row_and_column(cell);
        (LEFT + column as i32 * side, TOP + row as i32 * side)
    };
    let centre = |(x, y): (i32, i32)| (f64::from(x + side / 2), f64::from(y + side / 2));

    let mut board = grid(rows as i32, columns as i32, side);
    let (end, played) = (game.end(), game.played());
    let winning_line = end.winning_line();

    for (cell, _) in end.forbidden() {
        let (x, y) = centre(corner(cell));

        // Under a stone, only the ends of a large cross show.
        let is_covered = played.contains(&Some(cell));
        let reach = radius * if is_covered { 1.1 } else { 0.6 };
        for slope in [reach, -reach] {
            let ends = [(x - reach, y - slope), (x + reach, y + slope)];
            board.line(&ends, Stroke::new(MISTAKE, 3.0, &[]));
        }
    }

    let forbidden = game.forbidden_move().map(|(cell, _)| (cell, end.to_move()));
    for (cell, mark) in end.stones().chain(forbidden) {
        let (corner, centre) = (corner(cell), centre(corner(cell)));
        let mut text = end.small().map_or(String::new(), |_| mark.to_string());

        if let Some(index) = played.iter().position(|&it| it == Some(cell)) {
            text += &(index + 1).to_string();

            if mistakes.contains(&(index + 1)) && forbidden != Some((cell, mark)) {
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

    if let Some((left, top)) = framed.map(corner) {
        let corners = [(0, 0), (side, 0), (side, side), (0, side), (0, 0)];
        let frame = corners.map(|(x, y)| (left + x, top + y));
        board.line(&frame, Stroke::new(DECISIVE, 4.0, &[]));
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
        grid.write(anchor, &letter.to_string(), CENTRED);
    }
    for row in 0..rows {
        let anchor = (LEFT - 8, TOP + row * side + side / 2);
        grid.write(anchor, &(row + 1).to_string(), LABEL.right_aligned());
    }
    grid
}

/// The numbered board beside the win chance, above the summary.
pub fn review(review: &Review, format: Format) -> Result<Vec<u8>, DrawError> {
    let variant = review.record.board();
    let mistakes = Vec::from_iter(review.mistakes().map(|made| made.number));
    let decisive = review.decisive_move();
    let framed = decisive.and_then(|it| it.played);

    let board = numbered(&review.record, &mistakes, framed, MIN_BOARD);
    let chart = chart(review, board.height.max(MIN_BOARD));
    let chart_left = board.width + MARGIN;

    let mut page = Drawing::default();
    page.write((MARGIN, 32), &review.title(), Type::plain(19).bold());
    page.place((0, 60), board);
    page.place((chart_left, 60), chart);

    page.reach((0, page.height + 8));
    let name = |cell| variant.coordinate(cell);
    let lines = decisive.into_iter().flat_map(|made| made.lines(name));

    for line in review.summary(name).into_iter().chain(lines) {
        let line = shortened(&line, MAX_LINE_CHARACTERS);
        page.write((MARGIN, page.height + 16), &line, Type::plain(15));
    }

    let cross = match variant.rule() {
        Rule::Renju => " A cross marks a forbidden cell.",
        _ => "",
    };
    let keys = [
        "X is black. Red marks a mistake, a purple frame the deciding move, \
         and a green ring the winning line.",
        &format!("Shaded moves are proved, and a dashed line is the engine's estimate.{cross}"),
    ];
    for key in keys {
        page.write((MARGIN, page.height + 14), key, LABEL);
    }
    page.reach((page.width + MARGIN, page.height + MARGIN));
    render(&page, format)
}

fn chart(review: &Review, bottom: i32) -> Drawing {
    let standings = &review.standings;
    let moves = review.moves.len().max(1);
    let (top, bottom) = (f64::from(MARGIN + 14), f64::from(bottom - 40));

    let x = |turn: f64| {
        let share = (turn / moves as f64).clamp(0.0, 1.0);
        (f64::from(LEFT) + share * f64::from(CHART_WIDTH)).round()
    };
    let y = |chance: f64| (bottom + chance * (top - bottom)).round();
    let point = |turn: usize| Some((x(turn as f64), y(standings.get(turn)?.win_chance?)));

    let mut chart = Drawing::default();
    let title = "X's win chance; a draw counts half";
    chart.write((LEFT, 10), title, Type::plain(15).bold());

    let mut first = 0;
    for run in standings.chunk_by(|a, b| a.value.is_some() == b.value.is_some()) {
        let [left, right] = [first, first + run.len()].map(|turn| x(turn as f64 - 0.5));
        first += run.len();

        if run[0].value.is_some() {
            let size = ((right - left) as i32, (bottom - top) as i32);
            chart.fill((left as i32, top as i32), size, PROVED);
        } else if run[0].win_chance.is_none() && right - left > 80.0 {
            chart.write((left.midpoint(right), y(0.56)), "undecided", CENTRED);
        }
    }

    for percent in [0_u8, 25, 50, 75, 100] {
        let (level, label) = (y(f64::from(percent) / 100.0), format!("{percent}%"));
        let ends = [(x(0.0), level), (x(moves as f64), level)];
        let colour = if percent == 50 { SOFT_INK } else { GRID };

        chart.line(&ends, Stroke::new(colour, 1.0, &[]));
        chart.write((x(0.0) - 8.0, level), &label, LABEL.right_aligned());
    }

    let step = [1, 2, 5, 10, 20].into_iter().find(|it| moves / it <= 14);
    for turn in (0..=moves).step_by(step.unwrap_or(50)) {
        chart.write((x(turn as f64), bottom + 18.0), &turn.to_string(), CENTRED);
    }
    let middle = x(moves as f64 / 2.0);
    chart.write((middle, bottom + 38.0), "after move", CENTRED);

    // Each stretch is one line, so that its dashes run on from move to move.
    let is_exact = |made: &ReviewedMove| made.before.value.and(made.after.value).is_some();
    for run in review.moves.chunk_by(|a, b| is_exact(a) == is_exact(b)) {
        let turns = run[0].number - 1..run[0].number + run.len();
        let points: Vec<Point> = turns.filter_map(point).collect();
        let dashes: &[f64] = if is_exact(&run[0]) { &[] } else { &[6.0, 3.0] };

        chart.line(&points, Stroke::new(CURVE, 2.2, dashes));
    }

    for centre in review.mistakes().filter_map(|made| point(made.number)) {
        chart.disc(centre, 4.5, MISTAKE);
    }
    if let Some(made) = review.decisive_move() {
        let (at, label) = (x(made.number as f64), format!("move {}", made.number));
        let dashed = Stroke::new(DECISIVE, 1.0, &[3.0, 3.0]);

        chart.line(&[(at, top - 4.0), (at, bottom)], dashed);
        chart.write((at, top - 12.0), &label, CENTRED.coloured(DECISIVE));
    }
    chart
}
