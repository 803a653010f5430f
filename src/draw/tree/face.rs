//! One card of a picture: its box, its little board and its lines of text.

use plotters::prelude::{DrawingBackend, RGBColor, WHITE};

use super::card::{Card, LittleBoard, Shape};
use super::pen::{Label, Pen, Point, Stroke};
use crate::draw::canvas::Drawn;
use crate::game::Mark;
use crate::search::{Score, Side};

pub(super) const INK: RGBColor = RGBColor(28, 33, 40);
pub(super) const SOFT_INK: RGBColor = RGBColor(84, 92, 104);
pub(super) const FADED: RGBColor = RGBColor(132, 139, 149);
pub(super) const CUT: RGBColor = RGBColor(196, 30, 46);
const GRID: RGBColor = RGBColor(190, 196, 204);
const LAST_MOVE: RGBColor = RGBColor(255, 236, 150);

pub(super) const PLAIN: Stroke = Stroke::solid(SOFT_INK, 1);
pub(super) const CHOSEN: Stroke = Stroke::solid(RGBColor(16, 128, 72), 3);
pub(super) const PRUNED: Stroke = Stroke {
    is_dashed: true,
    ..Stroke::solid(FADED, 1)
};

const PADDING: i32 = 6;
const MIN_SIDE: i32 = 36;
const NOTE_SIZE: i32 = 15;
const CROWD: usize = 40;

/// A side's sign, its colour, and the tint of its cards.
pub(super) fn looks_of(side: Side) -> (char, RGBColor, RGBColor) {
    match side {
        Side::Max => ('▲', RGBColor(24, 88, 168), RGBColor(222, 235, 252)),
        Side::Min => ('▼', RGBColor(168, 84, 8), RGBColor(254, 234, 210)),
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

/// A card, measured.
pub(super) struct Face<'a> {
    card: &'a Card,
    labels: Vec<Label>,
    pub(super) width: i32,
    pub(super) height: i32,
}

impl<'a> Face<'a> {
    /// Under a board, or in a crowd, the notes are stacked to keep the cards narrow.
    pub(super) fn all_of(cards: &'a [Card]) -> Vec<Self> {
        let is_narrow = cards[0].board.is_some() || cards.len() > CROWD;
        cards
            .iter()
            .map(|card| Self::new(card, is_narrow))
            .collect()
    }

    fn new(card: &'a Card, is_narrow: bool) -> Self {
        let labels = labels_of(card, is_narrow);
        let (board_width, board_height) = card.board.map_or((0, 0), board_size);

        let width = labels.iter().map(Label::width).fold(board_width, i32::max);
        let height = board_height + labels.iter().map(Label::height).sum::<i32>();

        Self {
            card,
            labels,
            width: MIN_SIDE.max(width + 2 * PADDING + 2),
            height: height + 2 * PADDING,
        }
    }

    /// Draws the card, with the middle of its top edge at this point.
    pub(super) fn draw<B: DrawingBackend>(&self, pen: &Pen<'_, B>, (x, top): Point) -> Drawn {
        let from = (x - self.width / 2, top);
        let to = (x + self.width / 2, top + self.height);
        let tint = match self.card.shape {
            Shape::Turn(side) if !self.card.is_pruned => looks_of(side).2,
            _ => WHITE,
        };

        pen.fill(from, to, tint)?;
        pen.frame(from, to, stroke_of(self.card))?;

        let mut y = top + PADDING;
        if let Some(board) = self.card.board {
            let (width, height) = board_size(board);
            draw_board(pen, board, (x - width / 2, y), self.card.is_pruned)?;
            y += height;
        }

        for label in &self.labels {
            pen.centre(label, (x, y + label.height() / 2))?;
            y += label.height();
        }
        Ok(())
    }
}

fn labels_of(card: &Card, is_narrow: bool) -> Vec<Label> {
    let (ink, soft) = if card.is_pruned {
        (FADED, FADED)
    } else {
        (INK, SOFT_INK)
    };
    let note = |text: String| Label::new(&text, NOTE_SIZE, soft);
    let value = |text: &str| Label::new(text.trim_end(), 21, ink).bold();

    let mut labels = Vec::new();
    labels.extend(card.name.iter().map(|name| Label::new(name, 17, ink)));
    labels.extend(match card.shape {
        Shape::Stub => Some(note(card.value.clone())),
        Shape::Turn(side) if card.value.is_empty() => Some(value(&looks_of(side).0.to_string())),
        _ if card.value.is_empty() => None,
        Shape::Estimate => Some(value(&format!("≈{}", card.value))),
        _ => Some(value(&card.value)),
    });

    match (card.cut, card.window) {
        (Some(cut), _) if !is_narrow => {
            labels.push(Label::new(&format!("cut: {cut}"), NOTE_SIZE, CUT).bold());
        }
        (None, Some(window)) if !is_narrow => labels.push(note(window.to_string())),
        (cut, Some(window)) => {
            labels.push(note(format!("α={}", Score::Exactly(window.alpha()))));
            labels.push(note(format!("β={}", Score::Exactly(window.beta()))));
            labels.extend(cut.map(|_| Label::new("cut: α≥β", NOTE_SIZE, CUT).bold()));
        }
        (_, None) => {}
    }

    labels.extend(card.visits_in_words().map(note));
    labels.extend(card.folded().map(|count| note(format!("{count} below"))));
    labels
}

fn cell_side((position, _): LittleBoard) -> i32 {
    let board = position.board();
    if board.rows().max(board.columns()) <= 4 {
        16
    } else {
        13
    }
}

/// The room that a board takes, with a little space under it.
fn board_size(little: LittleBoard) -> (i32, i32) {
    let (board, side) = (little.0.board(), cell_side(little));
    (
        board.columns() as i32 * side,
        board.rows() as i32 * side + 3,
    )
}

fn draw_board<B: DrawingBackend>(
    pen: &Pen<'_, B>,
    little: LittleBoard,
    (left, top): Point,
    is_pruned: bool,
) -> Drawn {
    let (position, last_move) = little;
    let (board, side) = (position.board(), cell_side(little));
    let (width, height) = (board.columns() as i32 * side, board.rows() as i32 * side);

    // The grid is what shows between the cells.
    pen.fill((left, top), (left + width + 1, top + height + 1), GRID)?;

    for cell in board.cells() {
        let (row, column) = board.row_and_column(cell);
        let (x, y) = (left + column as i32 * side, top + row as i32 * side);
        let is_new = last_move == Some(cell) && !is_pruned;

        let paper = if is_new { LAST_MOVE } else { WHITE };
        pen.fill((x + 1, y + 1), (x + side, y + side), paper)?;

        if let Some(mark) = position.mark_at(cell) {
            let label = Label::new(&mark.to_string(), side, if is_pruned { FADED } else { INK });
            let label = if mark == Mark::X { label.bold() } else { label };
            pen.centre(&label, (x + side / 2, y + side / 2))?;
        }
    }
    Ok(())
}
