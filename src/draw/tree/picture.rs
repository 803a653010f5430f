//! A search tree as a picture: a heading, a band for each level, and a key.

use super::card::{self, Layout, Tone};
use crate::draw::drawing::{Colour, Drawing, GRID, INK, SOFT_INK, Stroke, Type, WHITE};
use crate::game::{Mark, Position, Variant};
use crate::search::{Node, Side};

type Point = (i32, i32);

const BORDER: i32 = 24;
/// The room on the left for `▲ MAX`.
const GUTTER: i32 = 84;
const CARD_GAP: i32 = 8;
const LEVEL_GAP: i32 = 54;
/// How far above its children a parent's line forks.
const FORK: i32 = 34;

const PADDING: i32 = 6;
const MIN_SIDE: i32 = 36;
/// The room for a value, α and β in handwriting.
const BLANK: (i32, i32) = (76, 66);
/// Among more cards than this, notes are stacked to keep them narrow.
const CROWD: usize = 40;

const BAND: Colour = Colour(245, 246, 248);
const FADED: Colour = Colour(132, 139, 149);
const CHOSEN: Colour = Colour(16, 128, 72);
const CUT: Colour = Colour(196, 30, 46);
const LAST_MOVE: Colour = Colour(255, 236, 150);

/// Each card's face, and where it goes.
pub(super) fn lay_out(cards: &[Node]) -> (Vec<Drawing>, Layout) {
    let is_wide = cards[0].position.is_none() && cards.len() <= CROWD;
    let faces: Vec<Drawing> = cards.iter().map(|card| face(card, is_wide)).collect();

    let layout = Layout::new(cards, |card| faces[card].width, CARD_GAP);
    (faces, layout)
}

pub(super) fn draw(cards: &[Node], heading: &[String]) -> Drawing {
    let (faces, layout) = lay_out(cards);

    let mut page = Drawing::default();
    for (number, line) in heading.iter().enumerate() {
        let look = match number {
            0 => Type::plain(26).bold(),
            _ => Type::plain(17).soft(),
        };
        let y = page.height.max(BORDER) + 14;
        page.write((BORDER, y), &with_minus_signs(line), look);
    }

    let width = (page.width - BORDER).max(GUTTER + layout.width).max(360);
    let left = BORDER + GUTTER + (width - GUTTER - layout.width) / 2;
    let mut tops = vec![page.height + BORDER + 4];

    for (depth, (level, side)) in card::levels(cards).into_iter().enumerate() {
        let height = level.iter().map(|&it| faces[it].height).max().unwrap_or(0);
        let top = tops[depth];

        if let Some(side) = side {
            let (sign, colour, _) = looks_of(side);
            let look = Type::plain(19).bold().coloured(colour);

            page.fill((BORDER / 2, top - 6), (width + BORDER, height + 12), BAND);
            page.write((BORDER, top + height / 2), &format!("{sign} {side}"), look);
        }
        tops.push(top + height + LEVEL_GAP);
    }

    // The middle of each card's top edge.
    let anchors: Vec<Point> = (cards.iter().zip(&layout.centres))
        .map(|(card, x)| (left + x, tops[card.depth]))
        .collect();

    for ((card, face), &(x, top)) in cards.iter().zip(&faces).zip(&anchors) {
        draw_fork(&mut page, card, (x, top + face.height), cards, &anchors);
    }
    for (face, (x, top)) in faces.into_iter().zip(anchors) {
        page.place((x - face.width / 2, top), face);
    }

    let entries = card::key(cards).map(|(tone, text)| {
        let mut entry = Drawing::default();
        entry.write((0, 8), text, Type::plain(15).coloured(type_of(tone).colour));
        entry
    });
    let key = Drawing::rows(entries, width, (26, 9));

    page.place((BORDER, page.height + BORDER), key);
    page.reach((width + 2 * BORDER, page.height + BORDER));
    page
}

/// Draws the lines from the foot of a card to its children, with their moves.
fn draw_fork(page: &mut Drawing, parent: &Node, foot: Point, cards: &[Node], anchors: &[Point]) {
    // The lines share their first stretch, so the stronger ones are drawn later.
    let mut children = parent.children.clone();
    children.sort_by_key(|&child| (!cards[child].is_pruned, cards[child].is_chosen));

    for child in children {
        let (card, (x, top)) = (&cards[child], anchors[child]);
        let (stroke, fork) = (stroke_of(card), top - FORK);

        // Dashes that overlap would close up, so each stretch starts at the sibling before.
        let before = parent.children.iter().rfind(|&&sibling| sibling < child);
        let before = before.map_or(x, |&sibling| anchors[sibling].0);
        let start = if card.is_pruned { before } else { foot.0 };

        page.line(&[foot, (foot.0, fork)], stroke);
        page.line(&[(start, fork), (x, fork), (x, top)], stroke);

        let (action, cross) = (Type::plain(14).soft(), Type::plain(20).bold().centred());
        page.write((x + 6, top - 12), &card.action_name, action);

        if card.is_pruned && !parent.is_pruned {
            page.write((x, fork + 10), "✕", cross.coloured(CUT));
        }
    }
}

/// A side's sign, its colour, and the tint of its cards.
fn looks_of(side: Side) -> (char, Colour, Colour) {
    match side {
        Side::Max => ('▲', Colour(24, 88, 168), Colour(222, 235, 252)),
        Side::Min => ('▼', Colour(168, 84, 8), Colour(254, 234, 210)),
    }
}

fn stroke_of(card: &Node) -> Stroke {
    match card.edge() {
        Tone::Chosen => Stroke::new(CHOSEN, 3.0, &[]),
        Tone::Cut => Stroke::new(FADED, 1.0, &[4.0, 4.0]),
        _ => Stroke::new(SOFT_INK, 1.0, &[]),
    }
}

fn ink_of(card: &Node) -> Colour {
    if card.is_pruned { FADED } else { INK }
}

fn type_of(tone: Tone) -> Type {
    match tone {
        Tone::Strong => Type::plain(21).bold(),
        Tone::Chosen => Type::plain(21).bold().coloured(CHOSEN),
        Tone::Plain | Tone::Faint => Type::plain(15).soft(),
        Tone::Cut => Type::plain(15).bold().coloured(CUT),
    }
}

fn face(card: &Node, is_wide: bool) -> Drawing {
    let name = Type::plain(17).coloured(ink_of(card));
    let mut lines = Vec::from_iter(card.title().map(|(_, text)| (text, name)));

    // A blank card has room to write in, in place of its first figure.
    let is_blank = card.is_blank();
    let room = if is_blank { BLANK } else { (MIN_SIDE, 0) };

    for (tone, text) in &card.figures(is_wide)[usize::from(is_blank)..] {
        lines.push((with_minus_signs(text), type_of(*tone)));
    }

    let board = (card.position).map_or_else(Drawing::default, |it| draw_board(it, card));
    let widths = lines.iter().map(|(text, look)| look.width(text));
    let width = (widths.fold(board.width, i32::max) + 2 * PADDING + 2).max(room.0);

    let mut inside = Drawing::default();
    inside.place(((width - board.width) / 2, PADDING), board);

    for (text, look) in lines {
        let y = inside.height + look.size / 2 + 2;
        inside.write((width / 2, y), &text, look.centred());
    }

    let height = inside.height + room.1 + PADDING;
    let corners = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)];
    let side = card.turn().filter(|_| card.score.is_some());
    let tint = side.map_or(WHITE, |side| looks_of(side).2);

    let mut face = Drawing::default();
    face.fill((0, 0), (width, height), tint);
    face.line(&corners, stroke_of(card));
    face.place((0, 0), inside);
    face
}

fn with_minus_signs(text: &str) -> String {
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

fn draw_board(position: Position, card: &Node) -> Drawing {
    let board = position.board();
    let (rows, columns) = (board.rows() as i32, board.columns() as i32);
    let side = if rows.max(columns) <= 4 { 16 } else { 13 };
    let look = Type::plain(side).centred().coloured(ink_of(card));

    // The grid is what shows between the cells.
    let mut drawing = Drawing::default();
    drawing.fill((0, 0), (columns * side + 1, rows * side + 1), GRID);

    for cell in board.cells() {
        let (row, column) = Variant::from(board).row_and_column(cell);
        let (x, y) = (column as i32 * side + 1, row as i32 * side + 1);
        let is_new = card.action == Some(cell.number()) && !card.is_pruned;
        let ground = if is_new { LAST_MOVE } else { WHITE };
        drawing.fill((x, y), (side - 1, side - 1), ground);

        if let Some(mark) = position.mark_at(cell) {
            let look = if mark == Mark::X { look.bold() } else { look };
            drawing.write((x + side / 2, y + side / 2 - 1), &mark.to_string(), look);
        }
    }
    drawing
}
