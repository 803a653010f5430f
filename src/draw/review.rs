//! A reviewed game: the numbered board beside X's win chance, move by move.

use super::drawing::{Colour, Drawing, GRID, Point, Stroke, WHITE};
use super::font::{INK, SOFT_INK, Type};
use super::render::render;
use super::{DrawError, Format};
use crate::game::Mark;
use crate::review::{GameReview, ReviewedMove, Standing};

const MARGIN: i32 = 24;
const MIN_BOARD: i32 = 360;
const MIN_CELL: i32 = 30;
const CHART_WIDTH: i32 = 560;

/// The room for the labels to the left of the board, and of the chart.
const LEFT: i32 = 44;

const WOOD: Colour = Colour(246, 238, 220);
const PROVED: Colour = Colour(222, 235, 252);
const MISTAKE: Colour = Colour(213, 60, 20);
const WON: Colour = Colour(0, 158, 115);
const CURVE: Colour = Colour(0, 114, 178);

const THIN: Stroke = Stroke::new(GRID, 1.0, &[]);
const LABEL: Type = Type::plain(13).soft();

/// The picture's file.
///
/// # Errors
/// If the drawing library fails.
pub fn draw(review: &GameReview, format: Format) -> Result<Vec<u8>, DrawError> {
    let variant = review.record().variant();
    let board = board(review);
    let chart = chart(review, board.height.max(MIN_BOARD));
    let chart_left = board.width + MARGIN;

    let mut page = Drawing::default();
    page.write((MARGIN, 32), &review.title(), Type::plain(19).bold());
    page.place((0, 60), board);
    page.place((chart_left, 60), chart);

    page.reach((0, page.height + 8));
    for line in review.summary(|cell| variant.coordinate(cell)) {
        page.write((MARGIN, page.height + 16), &line, Type::plain(15));
    }

    let key = "X is black. Red marks a mistake, and a green ring the winning line. \
        Shaded moves are proved, and a dashed line is the engine's estimate.";
    page.write((MARGIN, page.height + 18), key, LABEL);
    page.reach((page.width + MARGIN, page.height + MARGIN));
    render(&page, format)
}

fn board(review: &GameReview) -> Drawing {
    let start = &review.record().start;
    let (rows, columns) = start.variant().size();
    let side = (MIN_BOARD / rows.max(columns) as i32).max(MIN_CELL) / 2 * 2;
    let (width, height) = (columns as i32 * side, rows as i32 * side);

    let mut board = Drawing::default();
    board.fill((LEFT, MARGIN), (width, height), WOOD);

    for row in 0..=rows as i32 {
        let y = MARGIN + row * side;
        board.line(&[(LEFT, y), (LEFT + width, y)], THIN);
    }
    for column in 0..=columns as i32 {
        let x = LEFT + column * side;
        board.line(&[(x, MARGIN), (x, MARGIN + height)], THIN);
    }

    let centre = |cell: usize| -> Point {
        let along = |place: usize| place as i32 * side + side / 2;
        let (row, column) = ((cell - 1) / columns, (cell - 1) % columns);
        ((LEFT + along(column)).into(), (MARGIN + along(row)).into())
    };
    for (cell, letter) in (1..=columns).zip('a'..) {
        board.write((centre(cell).0, 10.0), &letter.to_string(), LABEL.centred());
    }
    for row in 0..rows {
        let anchor = (f64::from(LEFT - 8), centre(row * columns + 1).1);
        board.write(anchor, &(row + 1).to_string(), LABEL.right_aligned());
    }

    let end = review.record().positions().pop().unwrap_or(start.clone());
    let radius = f64::from(side) * 0.41;

    for cell in 1..=rows * columns {
        let Some(mark) = end.mark_at(cell) else {
            continue;
        };
        let made = review.moves().iter().find(|made| made.played() == cell);
        let (stone, ink) = [(INK, WHITE), (WHITE, INK)][mark as usize];

        if made.is_some_and(|made| made.is_mistake()) {
            let (x, y) = (centre(cell).0 as i32, centre(cell).1 as i32);
            board.fill((x - side / 2, y - side / 2), (side, side), MISTAKE);
        }
        if end.winning_line().contains(&cell) {
            board.disc(centre(cell), radius * 1.22, WON);
        }
        board.disc(centre(cell), radius, INK);
        board.disc(centre(cell), radius - 1.0, stone);

        if let Some(number) = made.map(|made| made.number()) {
            let size = side * if number < 100 { 46 } else { 38 } / 100;
            let look = Type::plain(size).coloured(ink).centred();
            board.write(centre(cell), &number.to_string(), look);
        }
    }
    board
}

fn chart(review: &GameReview, bottom: i32) -> Drawing {
    let standings = review.standings(Mark::X);
    let moves = review.moves().len().max(1);
    let (top, bottom) = (f64::from(MARGIN + 14), f64::from(bottom - 40));

    let x = |turn: f64| {
        let share = (turn / moves as f64).clamp(0.0, 1.0);
        (f64::from(LEFT) + share * f64::from(CHART_WIDTH)).round()
    };
    let y = |chance: f32| (bottom + f64::from(chance) * (top - bottom)).round();
    let point = |turn: usize| Some((x(turn as f64), y(standings.get(turn)?.win_chance()?)));

    let mut chart = Drawing::default();
    chart.write(
        (LEFT, 10),
        "X's win chance; a draw counts half",
        Type::plain(15).bold(),
    );

    let mut first = 0;
    for run in standings.chunk_by(|a, b| a.value().is_some() == b.value().is_some()) {
        let [left, right] = [first, first + run.len()].map(|turn| x(turn as f64 - 0.5));
        first += run.len();

        if run[0].value().is_some() {
            let size = ((right - left) as i32, (bottom - top) as i32);
            chart.fill((left as i32, top as i32), size, PROVED);
        } else if run[0] == Standing::Undecided && right - left > 80.0 {
            chart.write(
                ((left + right) / 2.0, y(0.56)),
                "undecided",
                LABEL.centred(),
            );
        }
    }

    for percent in [0_u8, 25, 50, 75, 100] {
        let level = y(f32::from(percent) / 100.0);
        let ends = [(x(0.0), level), (x(moves as f64), level)];
        let colour = if percent == 50 { SOFT_INK } else { GRID };

        chart.line(&ends, Stroke::new(colour, 1.0, &[]));
        chart.write(
            (x(0.0) - 8.0, level),
            &format!("{percent}%"),
            LABEL.right_aligned(),
        );
    }

    let step = [1, 2, 5, 10, 20]
        .into_iter()
        .find(|step| moves / step <= 14);
    for turn in (0..=moves).step_by(step.unwrap_or(50)) {
        chart.write(
            (x(turn as f64), bottom + 18.0),
            &turn.to_string(),
            LABEL.centred(),
        );
    }
    chart.write(
        (x(moves as f64 / 2.0), bottom + 38.0),
        "after move",
        LABEL.centred(),
    );

    // Each stretch is one line, so that its dashes run on from move to move.
    let is_exact = |made: &ReviewedMove| made.before().value().and(made.after().value()).is_some();
    for run in review.moves().chunk_by(|a, b| is_exact(a) == is_exact(b)) {
        let turns = run[0].number() - 1..run[0].number() + run.len();
        let points: Vec<Point> = turns.filter_map(point).collect();
        let dashes: &[f64] = if is_exact(&run[0]) { &[] } else { &[6.0, 3.0] };

        chart.line(&points, Stroke::new(CURVE, 2.2, dashes));
    }

    for made in review.moves().iter().filter(|made| made.is_mistake()) {
        chart.disc(point(made.number()).unwrap_or_default(), 4.5, MISTAKE);
    }
    if let Some(made) = review.decisive_move() {
        let (at, label) = (x(made.number() as f64), format!("move {}", made.number()));

        chart.line(
            &[(at, top - 4.0), (at, bottom)],
            Stroke::new(MISTAKE, 1.0, &[3.0, 3.0]),
        );
        chart.write((at, top - 12.0), &label, LABEL.coloured(MISTAKE).centred());
    }
    chart
}
