//! Boards drawn over several lines: with bars and rules, coordinates, and a caption.

use std::borrow::Cow;

use super::ReadError;
use super::grid::{self, Expected, Grid, Rows};
use super::sign::Sign;

/// The text with `[X]`, `(X)`, `<5>` and `[ ]` turned into plain cells of the same width.
pub(super) fn without_highlights(text: &str) -> Cow<'_, str> {
    let is_list = text.contains("[[") || text.contains("),") && text.contains('[');
    if is_list || !text.contains(['[', '(', '<']) {
        return Cow::Borrowed(text);
    }

    let mut plain = String::new();
    let mut rest = text;

    while let Some(first) = rest.chars().next() {
        match *rest.as_bytes() {
            [b'[', cell, b']', ..] | [b'(', cell, b')', ..] | [b'<', cell, b'>', ..] => {
                let cell = if cell == b' ' { '.' } else { char::from(cell) };
                plain.extend([' ', cell, ' ']);
                rest = &rest[3..];
            }
            _ => {
                plain.push(first);
                rest = &rest[first.len_utf8()..];
            }
        }
    }
    Cow::Owned(plain)
}

/// Whether the line is a caption or a comment, and no part of a board.
pub(super) fn is_prose(line: &str, expected: Expected) -> bool {
    // A line of one word needs more strange letters, since it could be a row with slips in it.
    let line = line.trim();
    let enough = if line.contains([' ', ':']) { 2 } else { 4 };

    let is_word = |word: &str| {
        let is_strange = |c: &char| !expected.is_sign(c.encode_utf8(&mut [0; 4]));
        word.chars().filter(is_strange).count() >= enough && !expected.is_sign(word)
    };
    line.starts_with("```") || line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Reads the lines of a drawing.
pub(super) fn from_lines<'a>(lines: &[&'a str], expected: Expected) -> Result<Grid<'a>, ReadError> {
    let is_framed = lines.first().is_some_and(|line| line.contains('+'));
    let lines = without_rules(lines);
    let written: Vec<&str> = lines
        .iter()
        .copied()
        .filter(|line| line.contains(|c| c != ' '))
        .collect();

    let read = |rows: &[&'a str]| match rows {
        [line] => grid::from_line(line, expected),
        _ if rows.iter().all(|row| row.contains('|')) => from_bars(rows, is_framed, expected),
        _ => grid::from_row_texts(rows, expected),
    };

    if let Some((rows, columns)) = without_coordinates(&written)
        && let Ok(grid) = read(&rows)
        && grid.size.1 == columns
    {
        return Ok(grid);
    }

    // A line of spaces may be a row of empty cells.
    let spaced: Vec<&str> = lines.iter().copied().filter(|l| !l.is_empty()).collect();
    let exact = grid::best([read(&written), read(&spaced)]);

    match exact {
        Ok(grid) if grid.size.0.max(grid.size.1) >= 3 => Ok(grid),
        _ => with_lost_spaces(&lines, expected).map_or(exact, Ok),
    }
}

/// Refuses a drawing that is no square, where that more likely comes from how it was read.
///
/// `lines` are all the lines of the text, its captions too.
pub(super) fn check_shape(
    grid: &Grid,
    lines: &[&str],
    expected: Expected,
) -> Result<(), ReadError> {
    if grid.is_square() || expected.size.is_some() {
        return Ok(());
    }

    let (captions, drawn): (Vec<&str>, Vec<&str>) =
        lines.iter().partition(|line| is_prose(line, expected));
    let blocks = drawn.split(|line| line.is_empty());

    let doubt = if captions
        .iter()
        .any(|line| holds_row(line, grid.size.1, expected))
    {
        "a row shares its line with words: put the board on lines of its own"
    } else if blocks.filter(|block| block.len() >= 3).count() > 1 {
        "this is more than one drawing: give one, or read them all with analyze --file"
    } else if grid.cells.contains(&" ") {
        "spaces for empty cells leave the size open: write . for them, or give --size"
    } else {
        return Ok(());
    };
    Err(ReadError::Unclear(doubt.to_owned()))
}

/// Whether a caption such as `Board: X O .` has as many cells in it as a row.
fn holds_row(caption: &str, columns: usize, expected: Expected) -> bool {
    let cells_in = |word: &str| match grid::characters(word) {
        _ if expected.is_sign(word) => 1,
        signs if signs.iter().all(|sign| expected.is_sign(sign)) => signs.len(),
        _ => 0,
    };
    let words: Vec<usize> = caption.split_whitespace().map(cells_in).collect();
    let mut runs = words.split(|&cells| cells == 0);

    caption.matches('|').count() + 1 >= columns.max(2)
        || runs.any(|run| run.iter().sum::<usize>() >= columns)
}

/// The lines that hold the rows.
fn without_rules<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    // A row to compare the others with. On an empty board, every row may look like a rule.
    let mut written = lines.iter().filter(|line| !line.trim().is_empty());
    let sample = (written.clone().find(|line| !is_ruled(line)))
        .or_else(|| written.find(|line| !line.contains("--") && !line.contains(['+', '='])));

    // Where dashes fill every second line and no other, they are rules whatever their shape.
    let alternates = lines.len() >= 5
        && lines.len() % 2 == 1
        && lines.iter().step_by(2).all(|line| !line.contains('-'))
        && lines[1..]
            .iter()
            .step_by(2)
            .all(|line| is_ruled(line) && line.contains('-'));

    let is_rule = |line: &str| {
        is_ruled(line) && (alternates && line.contains('-') || !could_be_row(line, sample.copied()))
    };
    let rows: Vec<&str> = lines
        .iter()
        .copied()
        .filter(|line| !is_rule(line))
        .collect();

    // Tall cells take three lines: a row between two of padding, or above an underline.
    let is_padding = |line: &str| line.contains('|') && line.chars().all(|c| " |_".contains(c));
    let is_tall = rows.len() > 8
        && rows.len().is_multiple_of(3)
        && rows
            .chunks(3)
            .all(|band| is_padding(band[0]) && is_padding(band[2]));

    if is_tall {
        rows.into_iter().skip(1).step_by(3).collect()
    } else {
        rows
    }
}

fn is_ruled(line: &str) -> bool {
    line.contains(['-', '=', '_', '+']) && line.chars().all(|c| "-=_+|: ".contains(c))
}

/// Whether a line of dashes or underscores could be a row of empty cells, beside the row `sample`.
fn could_be_row(line: &str, sample: Option<&str>) -> bool {
    let sample = sample.unwrap_or(line);
    let width = sample.trim().len().max(3);

    if line.contains(['+', '=', ':']) {
        false
    } else if sample.contains('|') {
        line.contains('|') && !line.contains("--")
    } else if sample.trim().contains(' ') {
        !line.contains("--") || line.trim().len() <= 3
    } else {
        // A little too long, it is more likely a slip, and must not vanish.
        line.trim().len() < 2 * width - 1
    }
}

/// Reads rows such as ` X | O |   `, which may have a bar at each end too.
fn from_bars<'a>(
    lines: &[&'a str],
    is_framed: bool,
    expected: Expected,
) -> Result<Grid<'a>, ReadError> {
    let mut rows: Rows = lines
        .iter()
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();

    // A box with no bars inside.
    let is_boxed = |row: &Vec<&str>| row.len() == 3 && row[0].is_empty() && row[2].is_empty();
    if rows.iter().all(is_boxed) {
        let insides: Vec<&str> = lines
            .iter()
            .filter_map(|line| line.split('|').nth(1))
            .collect();

        if let Some(grid) = grid::from_padded_rows(&insides, expected) {
            return Ok(grid);
        }
        if rows.iter().any(|row| !expected.is_sign(row[1])) {
            return grid::from_row_texts(&insides, expected);
        }
    }

    // Nothing before the first bar is either the margin or an empty column.
    let pieces = rows.first().map_or(0, Vec::len);
    let columns = expected.size.map_or(rows.len(), |size| size.1);
    let left = rows.iter().all(|row| row[0].is_empty());
    let right = rows.iter().all(|row| row[row.len() - 1].is_empty());

    let writes_blanks = lines.iter().any(|line| line.contains(['.', '-', '_']));
    let starts_with_bar = pieces >= 5 && lines.iter().all(|line| line.starts_with('|'));

    let has_margin = match (left, right) {
        (true, true) => {
            is_framed || writes_blanks || starts_with_bar || pieces != columns && pieces >= 5
        }
        (true, false) => pieces == columns + 1 && lines.iter().all(|line| line.starts_with('|')),
        (false, true) => pieces == columns + 1 && lines.iter().all(|line| line.ends_with('|')),
        (false, false) => false,
    };

    if has_margin {
        for row in &mut rows {
            row.truncate(row.len() - usize::from(right));
            row.drain(..usize::from(left));
        }
    }

    // Some draw the rules by underlining the cells: `_X_|_O_|___`.
    for cell in rows.iter_mut().flatten() {
        *cell = cell.trim_matches('_');
    }
    Grid::from_rows(rows, expected.size)
}

/// The rows without their labels, and the number of columns, if the drawing has coordinates.
fn without_coordinates<'a>(lines: &[&'a str]) -> Option<(Vec<&'a str>, usize)> {
    let column_labels = |line: &str| {
        let labels: Vec<u8> = line.bytes().filter(|c| !b" |\t".contains(c)).collect();
        counts_up(&labels).then_some(labels.len())
    };

    let (columns, rows) = match lines {
        [top, rows @ ..] if column_labels(top).is_some() => (column_labels(top)?, rows),
        [rows @ .., bottom] => (column_labels(bottom)?, rows),
        [] => return None,
    };

    let split = |row: &&'a str| {
        let (label, cells) = row_label(row.trim_start_matches([' ', '|']))?;
        let is_apart = cells.starts_with([' ', '|', '\t']);
        let framed = Some(cells.trim_start())
            .filter(|cells| cells.starts_with('|') && cells.matches('|').count() == columns);

        is_apart.then(|| (label, &framed.unwrap_or(cells)[1..]))
    };
    let (mut labels, rows): (Vec<u8>, Vec<&str>) = rows.iter().map(split).collect::<Option<_>>()?;

    if labels.first() > labels.last() {
        labels.reverse();
    }
    counts_up(&labels).then_some((rows, columns))
}

/// A row's label, and the rest of the row. Past 9, numbers count on as if there were more digits.
fn row_label(row: &str) -> Option<(u8, &str)> {
    match *row.as_bytes() {
        [tens @ b'1'..=b'2', ones @ b'0'..=b'9', ..] => {
            Some((ones + 10 * (tens - b'0'), &row[2..]))
        }
        [label, ..] => Some((label, row.get(1..)?)),
        [] => None,
    }
}

/// Whether the labels run like `abc`, `123` or `012`.
fn counts_up(labels: &[u8]) -> bool {
    matches!(labels.first(), Some(b'a' | b'A' | b'0' | b'1'))
        && labels
            .windows(2)
            .all(|pair| pair[0].checked_add(1) == Some(pair[1]))
}

/// Reads a drawing whose empty cells are spaces, after an editor has cut them off the lines' ends.
fn with_lost_spaces<'a>(lines: &[&'a str], expected: Expected) -> Option<Grid<'a>> {
    let size = expected.size.unwrap_or((3, 3));
    let mut rows: Rows = lines.iter().map(|line| grid::characters(line)).collect();

    let is_letter_or_space = |cell: &&str| *cell == " " || Sign::of(cell).mark().is_some();
    let fits = |row: &Vec<&str>| row.len() <= size.1 && row.iter().all(is_letter_or_space);
    if rows.len() != size.0 || size.1 > 8 || !rows.iter().all(fits) {
        return None;
    }

    for row in &mut rows {
        row.resize(size.1, " ");
    }
    Grid::from_rows(rows, Some(size)).ok()
}
