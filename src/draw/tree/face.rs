//! One card of a picture: its box, its little board and its lines of text.

use super::card::{Card, LittleBoard, Shape};
use crate::draw::drawing::{Colour, Drawing, GRID, Stroke, WHITE};
use crate::draw::font::{INK, SOFT_INK, Type};
use crate::game::Mark;
use crate::search::{Score, Side};

const FADED: Colour = Colour(132, 139, 149);
pub(super) const CUT: Colour = Colour(196, 30, 46);
const LAST_MOVE: Colour = Colour(255, 236, 150);

const PLAIN: Stroke = Stroke::new(SOFT_INK, 1.0, &[]);
pub(super) const CHOSEN: Stroke = Stroke::new(Colour(16, 128, 72), 3.0, &[]);
pub(super) const PRUNED: Stroke = Stroke::new(FADED, 1.0, &[4.0, 4.0]);

const PADDING: i32 = 6;
const MIN_SIDE: i32 = 36;
/// The room for a value, α and β in handwriting.
const BLANK: (i32, i32) = (76, 66);
const CROWD: usize = 40;

const NOTE: Type = Type::plain(15);

/// A side's sign, its colour, and the tint of its cards.
pub(super) fn looks_of(side: Side) -> (char, Colour, Colour) {
    match side {
        Side::Max => ('▲', Colour(24, 88, 168), Colour(222, 235, 252)),
        Side::Min => ('▼', Colour(168, 84, 8), Colour(254, 234, 210)),
    }
}

pub(super) fn stroke_of(card: &Card) -> Stroke {
    if card.is_chosen {
        CHOSEN
    } else if card.is_pruned {
        PRUNED
    } else {
        PLAIN
    }
}

/// A drawing of each card. Under a board, or in a crowd, notes are stacked to keep them narrow.
pub(super) fn faces_of(cards: &[Card]) -> Vec<Drawing> {
    let is_narrow = cards[0].board.is_some() || cards.len() > CROWD;
    cards.iter().map(|card| face(card, is_narrow)).collect()
}

fn face(card: &Card, is_narrow: bool) -> Drawing {
    let labels = labels_of(card, is_narrow);
    let board = card
        .board
        .map_or_else(Drawing::default, |board| draw_board(board, card.is_pruned));

    let widths = labels.iter().map(|(text, look)| look.width(text));
    let room = if card.is_blank { BLANK } else { (MIN_SIDE, 0) };
    let width = room
        .0
        .max(widths.fold(board.width, i32::max) + 2 * PADDING + 2);

    let mut inside = Drawing::default();
    inside.place(((width - board.width) / 2, PADDING), board);

    for (text, look) in labels {
        inside.write(
            (width / 2, inside.height + look.size / 2 + 2),
            &text,
            look.centred(),
        );
    }

    let height = inside.height + room.1 + PADDING;
    let tint = match card.shape {
        Shape::Turn(side) if !card.is_pruned && !card.is_blank => looks_of(side).2,
        _ => WHITE,
    };

    let mut face = Drawing::default();
    face.fill((0, 0), (width, height), tint);
    face.line(
        &[(0, 0), (width, 0), (width, height), (0, height), (0, 0)],
        stroke_of(card),
    );
    face.place((0, 0), inside);
    face
}

fn labels_of(card: &Card, is_narrow: bool) -> Vec<(String, Type)> {
    let (ink, soft) = if card.is_pruned {
        (FADED, FADED)
    } else {
        (INK, SOFT_INK)
    };
    let label = |text: &str, look: Type| (with_minus_signs(text), look);
    let note = |text: String| label(&text, NOTE.coloured(soft));
    let value = |text: &str| label(text.trim_end(), Type::plain(21).bold().coloured(ink));
    let warning = |text: &str| label(text, NOTE.bold().coloured(CUT));

    let mut labels = Vec::new();
    labels.extend(
        card.name
            .iter()
            .map(|name| label(name, Type::plain(17).coloured(ink))),
    );
    labels.extend(match card.shape {
        Shape::Stub => Some(note(card.value.clone())),
        _ if card.is_blank => None,
        Shape::Turn(side) if card.value.is_empty() => Some(value(&looks_of(side).0.to_string())),
        _ if card.value.is_empty() => None,
        Shape::Estimate => Some(value(&format!("≈{}", card.value))),
        _ => Some(value(&card.value)),
    });

    match (card.cut, card.window) {
        (Some(cut), _) if !is_narrow => labels.push(warning(&format!("cut: {cut}"))),
        (None, Some(window)) if !is_narrow => labels.push(note(window.to_string())),
        (cut, Some(window)) => {
            labels.push(note(format!("α={}", Score::Exactly(window.alpha()))));
            labels.push(note(format!("β={}", Score::Exactly(window.beta()))));
            labels.extend(cut.map(|_| warning("cut: α≥β")));
        }
        (_, None) => {}
    }

    labels.extend(card.visits_in_words().map(note));
    labels.extend(card.folded().map(|count| note(format!("{count} below"))));
    labels
}

/// Sets the hyphen of a negative number as a minus sign.
pub(super) fn with_minus_signs(text: &str) -> String {
    let starts_number = |before: &str, after: &str| {
        !before.ends_with(char::is_alphanumeric)
            && after.starts_with(|next: char| next.is_ascii_digit() || next == '∞')
    };

    text.char_indices()
        .map(|(at, character)| match character {
            '-' if starts_number(&text[..at], &text[at + 1..]) => '−',
            other => other,
        })
        .collect()
}

fn draw_board((position, last_move): LittleBoard, is_pruned: bool) -> Drawing {
    let board = position.board();
    let (rows, columns) = (board.rows() as i32, board.columns() as i32);
    let side = if rows.max(columns) <= 4 { 16 } else { 13 };
    let look = Type::plain(side)
        .centred()
        .coloured(if is_pruned { FADED } else { INK });

    // The grid is what shows between the cells.
    let mut drawing = Drawing::default();
    drawing.fill((0, 0), (columns * side + 1, rows * side + 1), GRID);

    for cell in board.cells() {
        let (row, column) = board.row_and_column(cell);
        let (x, y) = (column as i32 * side + 1, row as i32 * side + 1);
        let is_new = last_move == Some(cell) && !is_pruned;

        drawing.fill(
            (x, y),
            (side - 1, side - 1),
            if is_new { LAST_MOVE } else { WHITE },
        );

        if let Some(mark) = position.mark_at(cell) {
            let look = if mark == Mark::X { look.bold() } else { look };
            drawing.write((x + side / 2, y + side / 2 - 1), &mark.to_string(), look);
        }
    }
    drawing
}
