//! A search tree in characters.

use super::card::{self, Layout, Piece, Tone};
use crate::search::Node;

/// The columns on the left, for `MAX` and `MIN`.
const MARGIN: usize = 4;

type Row = Vec<(Tone, char)>;

pub(super) fn width_of(cards: &[Node]) -> usize {
    MARGIN + layout_of(cards, 1).width as usize
}

pub(super) fn draw(cards: &[Node], width: usize, paint: &dyn Fn(Tone, &str) -> String) -> String {
    let mut layouts = [2, 1].into_iter().map(|gap| layout_of(cards, gap));
    let mut rows = Vec::new();

    match layouts.find(|layout| MARGIN + layout.width as usize <= width) {
        Some(layout) => top_down(cards, &layout, &mut rows),
        None => indented(cards, 0, "", "", &mut rows),
    }

    let (mut row, mut column) = (rows.len() + 1, 0);
    for (tone, entry) in card::key(cards) {
        if column + length(entry) > width {
            (row, column) = (row + 1, 0);
        }
        put(&mut rows, row, column, tone, entry);
        column += length(entry) + 3;
    }

    let painted = |row: &Row| -> String {
        row.chunk_by(|left, right| left.0 == right.0)
            .map(|run| paint(run[0].0, &run.iter().map(|cell| cell.1).collect::<String>()))
            .collect()
    };
    rows.iter().map(painted).collect::<Vec<_>>().join("\n")
}

fn layout_of(cards: &[Node], gap: i32) -> Layout {
    let width = |number: usize| {
        let card = &cards[number];
        let lines = lines_of(card).into_iter().map(|(_, line)| length(&line));

        // The move's name stands on the right of the line from the parent.
        lines.fold(2 * length(&card.action_name) + 1, usize::max) as i32
    };
    Layout::new(cards, width, gap)
}

fn top_down(cards: &[Node], layout: &Layout, rows: &mut Vec<Row>) {
    let column = |card: usize| MARGIN + layout.centres[card] as usize;

    for (level, side) in card::levels(cards) {
        let level: Vec<_> = level.iter().map(|&it| (it, lines_of(&cards[it]))).collect();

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
            let trunk = stem(card).replace('×', "│");
            for row in top + lines.len()..bottom {
                put(rows, row, centre, card.edge(), &trunk);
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
                let (child, x) = (&cards[child], column(child));
                put(rows, bottom + 1, x, child.edge(), stem(child));
                put(rows, bottom + 1, x + 1, Tone::Faint, &child.action_name);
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
fn stem(card: &Node) -> &'static str {
    match card.edge() {
        Tone::Chosen => "┃",
        Tone::Cut => "×",
        _ => "│",
    }
}

fn indented(cards: &[Node], number: usize, branch: &str, indent: &str, rows: &mut Vec<Row>) {
    let card = &cards[number];
    let mut pieces = Vec::new();

    if number > 0 {
        let sign = stem(card).replace('┃', "━").replace('│', "─");
        let label = format!("{sign} {}", card.action_name);
        pieces.push((card.edge(), label.trim_end().into()));
    }
    pieces.extend(card.turn().map(|side| (card.tone(), side.to_string())));
    pieces.extend(card.title());
    pieces.extend(card.figures(false));

    let row = rows.len();
    put(rows, row, 0, Tone::Faint, branch);

    let mut column = length(branch);
    for (tone, text) in pieces {
        put(rows, row, column, tone, &text);
        column += length(&text) + 2;
    }

    let trunk = if card.children.is_empty() { "" } else { "│" };
    for (row, (tone, line)) in (row + 1..).zip(board_of(card)) {
        put(rows, row, 0, Tone::Faint, &format!("{indent}{trunk}"));
        put(rows, row, length(indent) + 2, tone, &line);
    }

    for &child in &card.children {
        let (fork, rest) = match card.children.last() {
            Some(&last) if last == child => ('└', ' '),
            _ => ('├', '│'),
        };
        let (branch, indent) = (format!("{indent}{fork}"), format!("{indent}{rest}  "));
        indented(cards, child, &branch, &indent, rows);
    }
}

fn lines_of(card: &Node) -> Vec<Piece> {
    let above = card.title().into_iter().chain(board_of(card));
    above.chain(card.figures(false)).collect()
}

fn board_of(card: &Node) -> Vec<Piece> {
    let written = card.position.map(|it| it.to_string()).unwrap_or_default();

    let drawn = |row: &str| {
        let signs = row.to_uppercase().replace('.', "·");
        let signs: Vec<String> = signs.chars().map(String::from).collect();
        let gap = if row.len() <= 4 { " " } else { "" };
        (card.tone(), signs.join(gap))
    };
    written.split_terminator('/').map(drawn).collect()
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
