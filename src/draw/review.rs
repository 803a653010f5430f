//! A reviewed game: the numbered board beside X's win chance, move by move.

use super::board::{LABEL, LEFT, MISTAKE, numbered};
use super::drawing::{Colour, Drawing, GRID, Point, SOFT_INK, Stroke, Type};
use super::render::render;
use super::{DrawError, Format};
use crate::analysis::{Review, ReviewedMove};

const MARGIN: i32 = 24;
const MIN_BOARD: i32 = 360;
const CHART_WIDTH: i32 = 560;

const PROVED: Colour = Colour(222, 235, 252);
const CURVE: Colour = Colour(0, 114, 178);
const CENTRED: Type = LABEL.centred();

pub(crate) fn draw(review: &Review, format: Format) -> Result<Vec<u8>, DrawError> {
    let variant = review.record.board();
    let mistakes = review.moves.iter().filter(|made| made.mistake);
    let mistakes: Vec<usize> = mistakes.map(|made| made.number).collect();

    let board = numbered(&review.record, &mistakes, MIN_BOARD);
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

    for made in review.moves.iter().filter(|made| made.mistake) {
        if let Some(centre) = point(made.number) {
            chart.disc(centre, 4.5, MISTAKE);
        }
    }
    if let Some(made) = review.moves.iter().find(|made| made.decisive) {
        let (at, label) = (x(made.number as f64), format!("move {}", made.number));
        let dashed = Stroke::new(MISTAKE, 1.0, &[3.0, 3.0]);

        chart.line(&[(at, top - 4.0), (at, bottom)], dashed);
        chart.write((at, top - 12.0), &label, CENTRED.coloured(MISTAKE));
    }
    chart
}
