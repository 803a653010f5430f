//! A search tree in characters.

use super::card::{Card, LittleBoard, Shape, sides_of_levels};
use super::layout::Layout;
use crate::game::Mark;
use crate::search::Score;

/// The columns on the left, for `MAX` and `MIN`.
const MARGIN: usize = 4;

/// The role of a piece of text. Signs carry the same meaning, so colour is optional.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Most of the text.
    Plain,
    /// A value.
    Strong,
    /// Lines, notes and pruned nodes.
    Faint,
    /// The chosen path.
    Chosen,
    /// A cut.
    Cut,
}

type Piece = (Tone, String);
type Row = Vec<(Tone, char)>;

/// The width of the drawing that runs from the top down.
pub(super) fn width_of(cards: &[Card]) -> usize {
    MARGIN + layout_of(cards, 1).width as usize
}

pub(super) fn draw(cards: &[Card], width: usize, paint: &dyn Fn(Tone, &str) -> String) -> String {
    let mut layouts = [2, 1].into_iter().map(|gap| layout_of(cards, gap));
    let mut rows = Vec::new();

    match layouts.find(|layout| MARGIN + layout.width as usize <= width) {
        Some(layout) => top_down(cards, &layout, &mut rows),
        None => indented(cards, 0, "", "", &mut rows),
    }

    add_key(cards, width, &mut rows);

    let painted = |row: &Row| -> String {
        row.chunk_by(|left, right| left.0 == right.0)
            .map(|run| paint(run[0].0, &run.iter().map(|cell| cell.1).collect::<String>()))
            .collect()
    };
    rows.iter().map(painted).collect::<Vec<_>>().join("\n")
}

fn layout_of(cards: &[Card], gap: i32) -> Layout {
    let width = |card: &Card| {
        let lines = lines_of(card).into_iter().map(|(_, line)| length(&line));

        // The move's name stands on the right of the line from the parent.
        lines.fold(2 * length(&card.action) + 1, usize::max) as i32
    };
    Layout::new(cards, &cards.iter().map(width).collect::<Vec<_>>(), gap)
}

fn top_down(cards: &[Card], layout: &Layout, rows: &mut Vec<Row>) {
    let column = |card: usize| MARGIN + layout.centres[card] as usize;

    for (depth, side) in sides_of_levels(cards).into_iter().enumerate() {
        let level = (0..cards.len()).filter(|&card| cards[card].depth == depth);
        let level: Vec<_> = level.map(|card| (card, lines_of(&cards[card]))).collect();

        let top = rows.len();
        let height = level.iter().map(|(_, lines)| lines.len()).max();
        let bottom = top + height.unwrap_or(0);

        if let Some(side) = side {
            put(rows, top, 0, Tone::Strong, &side.to_string());
        }

        for (number, lines) in level {
            let (card, centre) = (&cards[number], column(number));

            for (row, (tone, line)) in (top..).zip(&lines) {
                put(rows, row, centre - length(line) / 2, *tone, line);
            }

            let (Some(&first), Some(&last)) = (card.children.first(), card.children.last()) else {
                continue;
            };
            for row in top + lines.len()..bottom {
                let (tone, sign) = stem(card);
                put(
                    rows,
                    row,
                    centre,
                    tone,
                    if card.is_pruned { "│" } else { sign },
                );
            }

            let chosen = card.children.iter().find(|&&child| cards[child].is_chosen);
            let chosen = chosen.map(|&child| centre.min(column(child))..=centre.max(column(child)));
            let (left, right) = (column(first), column(last));

            for x in left..=right {
                let goes_down = card.children.iter().any(|&child| column(child) == x);
                let is_chosen = chosen.as_ref().is_some_and(|span| span.contains(&x));
                let tone = if is_chosen { Tone::Chosen } else { Tone::Faint };

                let sign = match junction(x == centre, goes_down, x > left, x < right) {
                    "─" if is_chosen => "━",
                    sign => sign,
                };
                put(rows, bottom, x, tone, sign);
            }

            for &child in &card.children {
                let (tone, sign) = stem(&cards[child]);
                put(rows, bottom + 1, column(child), tone, sign);
                put(
                    rows,
                    bottom + 1,
                    column(child) + 1,
                    Tone::Faint,
                    &cards[child].action,
                );
            }
        }
    }
}

fn junction(up: bool, down: bool, left: bool, right: bool) -> &'static str {
    match (up, down, left, right) {
        (_, _, false, false) => "│",
        (false, false, ..) => "─",
        (true, false, ..) => "┴",
        (false, true, false, _) => "┌",
        (false, true, _, false) => "┐",
        (false, true, ..) => "┬",
        (true, true, false, _) => "├",
        (true, true, _, false) => "┤",
        (true, true, ..) => "┼",
    }
}

/// The sign on the line that leads to a card.
fn stem(card: &Card) -> (Tone, &'static str) {
    if card.is_chosen {
        (Tone::Chosen, "┃")
    } else if card.is_pruned {
        (Tone::Cut, "×")
    } else {
        (Tone::Faint, "│")
    }
}

fn indented(cards: &[Card], number: usize, branch: &str, indent: &str, rows: &mut Vec<Row>) {
    let card = &cards[number];
    let mut pieces = Vec::new();

    if number > 0 {
        let (tone, sign) = match stem(card) {
            (tone, "┃") => (tone, "━"),
            (tone, "│") => (tone, "─"),
            other => other,
        };
        let label = format!("{sign} {}", card.action);
        pieces.push((tone, label.trim_end().into()));
    }
    if let Shape::Turn(side) = card.shape {
        pieces.push((tone_of(card, Tone::Plain), side.to_string()));
    }
    pieces.extend(name_of(card));
    pieces.extend(figures_of(card));

    let row = rows.len();
    put(rows, row, 0, Tone::Faint, branch);

    let mut column = length(branch);
    for (tone, text) in pieces {
        put(rows, row, column, tone, &text);
        column += length(&text) + 2;
    }

    let trunk = if card.children.is_empty() {
        "  "
    } else {
        "│ "
    };
    for (row, (tone, line)) in (row + 1..).zip(board_of(card)) {
        put(rows, row, 0, Tone::Faint, &format!("{indent}{trunk}"));
        put(rows, row, length(indent) + 2, tone, &line);
    }

    for &child in &card.children {
        let is_last = Some(&child) == card.children.last();
        let (fork, rest) = if is_last {
            ('└', ' ')
        } else {
            ('├', '│')
        };

        let (branch, indent) = (format!("{indent}{fork}"), format!("{indent}{rest}  "));
        indented(cards, child, &branch, &indent, rows);
    }
}

fn lines_of(card: &Card) -> Vec<Piece> {
    let name = name_of(card).into_iter();
    name.chain(board_of(card)).chain(figures_of(card)).collect()
}

fn name_of(card: &Card) -> Option<Piece> {
    Some((tone_of(card, Tone::Plain), card.name.clone()?))
}

fn board_of(card: &Card) -> Vec<Piece> {
    let rows = card.board.map(board_rows).unwrap_or_default().into_iter();
    rows.map(|row| (tone_of(card, Tone::Plain), row)).collect()
}

fn board_rows((position, _): LittleBoard) -> Vec<String> {
    let board = position.board();
    let space = if board.columns() <= 4 { " " } else { "" };

    let sign = |cell| match position.mark_at(cell) {
        Some(Mark::X) => "X",
        Some(Mark::O) => "O",
        None => "·",
    };
    let signs: Vec<&str> = board.cells().iter().map(sign).collect();
    signs
        .chunks(board.columns())
        .map(|row| row.join(space))
        .collect()
}

/// The value, and the notes under it.
fn figures_of(card: &Card) -> Vec<Piece> {
    let mut pieces = vec![match card.shape {
        Shape::Stub => (Tone::Faint, card.value.clone()),
        _ if card.is_blank => (Tone::Plain, "___".into()),
        _ if card.is_pruned && card.value.is_empty() => (Tone::Faint, "pruned".into()),
        _ if card.is_pruned => (Tone::Faint, format!("({})", card.value)),
        Shape::Estimate => (tone_of(card, Tone::Strong), format!("≈{}", card.value)),
        _ => (tone_of(card, Tone::Strong), card.value.clone()),
    }];

    if let Some(window) = card.window {
        pieces.push((Tone::Plain, format!("α={}", Score::Exactly(window.alpha()))));
        pieces.push((Tone::Plain, format!("β={}", Score::Exactly(window.beta()))));
    }

    pieces.extend(card.cut.map(|_| (Tone::Cut, "cut α≥β".into())));
    pieces.extend(card.visits_in_words().map(|visits| (Tone::Plain, visits)));
    pieces.extend(
        card.folded()
            .map(|count| (Tone::Faint, format!("+{count}"))),
    );
    pieces
}

fn tone_of(card: &Card, usual: Tone) -> Tone {
    match usual {
        _ if card.is_pruned => Tone::Faint,
        Tone::Strong if card.is_chosen => Tone::Chosen,
        _ => usual,
    }
}

/// Explains the signs that this drawing uses.
fn add_key(cards: &[Card], width: usize, rows: &mut Vec<Row>) {
    type Use = fn(&Card) -> bool;

    let entries: [(Use, &str); 6] = [
        (|card| card.is_chosen && card.depth > 0, "━ chosen path"),
        (|card| card.is_pruned, "× pruned"),
        (|card| card.is_bound, "≤ ≥ only a bound"),
        (|card| card.shape == Shape::Estimate, "≈ heuristic"),
        (|card| card.visits.is_some(), "values are means for MAX"),
        (|card| card.folded().is_some(), "+N folded nodes"),
    ];

    let (mut row, mut column) = (rows.len() + 1, 0);

    for (_, entry) in entries.iter().filter(|entry| cards.iter().any(entry.0)) {
        if column + length(entry) > width {
            (row, column) = (row + 1, 0);
        }
        put(rows, row, column, Tone::Faint, entry);
        column += length(entry) + 3;
    }
}

fn put(rows: &mut Vec<Row>, row: usize, column: usize, tone: Tone, text: &str) {
    if rows.len() <= row {
        rows.resize(row + 1, Row::new());
    }

    for (column, character) in (column..).zip(text.chars()) {
        if rows[row].len() <= column {
            rows[row].resize(column + 1, (Tone::Plain, ' '));
        }
        rows[row][column] = (tone, character);
    }
}

fn length(text: &str) -> usize {
    text.chars().count()
}
