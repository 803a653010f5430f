//! Boards drawn over several lines: with bars and rules, coordinates, and a caption.

mod bars;
mod coordinates;
mod doubt;
mod trimmed;

use std::borrow::Cow;

use super::ReadError;
use super::grid::{self, Expected, Grid};
pub(super) use coordinates::without_coordinates;
pub(super) use doubt::{OPEN, SEVERAL, check_shape, is_prose};

/// The text with `[X]`, `( X )`, `<5>` and `[ ]` turned into plain cells of the same width.
pub(super) fn without_highlights(text: &str) -> Cow<'_, str> {
    let is_list = text.contains("[[") || text.contains("),") && text.contains('[');
    if is_list || !text.contains(['[', '(', '<', '{']) {
        return Cow::Borrowed(text);
    }

    // Among such boxes, one with nothing in it is an empty cell too.
    let has_boxes = text.contains("][") || text.contains("] [");
    let text = text.replace("[]", if has_boxes { "[ ]" } else { "[]" });

    let mut plain = String::new();
    let mut rest = text.as_str();

    while let Some(first) = rest.chars().next() {
        let (cell, width) = match *rest.as_bytes() {
            [b'[', cell, b']', ..] | [b'(', cell, b')', ..] => (cell, 3),
            [b'<', cell, b'>', ..] | [b'{', cell, b'}', ..] => (cell, 3),
            [b'[', b' ', cell, b' ', b']', ..] | [b'(', b' ', cell, b' ', b')', ..] => (cell, 5),
            _ => {
                plain.push(first);
                rest = &rest[first.len_utf8()..];
                continue;
            }
        };

        let cell = if cell == b' ' { '.' } else { char::from(cell) };
        plain += &format!("{cell:^width$}");
        rest = &rest[width..];
    }
    Cow::Owned(plain)
}

/// Reads the lines of a drawing.
pub(super) fn from_lines<'a>(lines: &[&'a str], expected: Expected) -> Result<Grid<'a>, ReadError> {
    let top = lines.iter().find(|line| !line.is_empty()).unwrap_or(&"");
    let lines = without_rules(&single_spaced(lines), expected);
    let mut written = lines.clone();
    written.retain(|line| line.contains(|c| c != ' '));

    let read = |rows: &[&'a str]| match rows {
        [line] => grid::from_line(line, expected),
        _ if rows.iter().all(|row| row.contains('|')) => bars::read(rows, top, expected),
        _ => grid::from_row_texts(rows, expected),
    };

    if let Some((rows, columns)) = without_coordinates(&written) {
        let size = (rows.len(), columns);
        let is_expected = expected.size.is_none_or(|asked| asked == size);

        match read(&rows) {
            Ok(grid) if grid.size.1 == columns => return Ok(grid),
            _ if is_expected && let Some(grid) = trimmed::read(&rows, size) => return grid,
            _ => {}
        }
    }

    // A line of spaces may be a row of empty cells.
    let spaced: Vec<&str> = lines.iter().copied().filter(|l| !l.is_empty()).collect();

    // Among empty rows, `x   o   x` is one row and not nine cells.
    let size = expected.size.unwrap_or((3, 3));
    if spaced.len() == 1
        && let Some(grid) = trimmed::read(&lines, size)
    {
        return grid;
    }

    let exact = grid::best([read(&written), read(&spaced)]);

    match exact {
        Ok(grid) if grid.size.0.max(grid.size.1) >= 3 => trimmed::check_margin(&written, grid),
        _ => trimmed::read(&lines, size).unwrap_or(exact),
    }
}

/// The lines without the empty ones, if a rule among them shows that those are no rows.
fn single_spaced<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let has_rule = lines.iter().any(|line| is_ruled(line));
    let kept = lines.iter().filter(|line| !has_rule || !line.is_empty());
    kept.copied().collect()
}

/// The lines that hold the rows.
fn without_rules<'a>(lines: &[&'a str], expected: Expected) -> Vec<&'a str> {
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
    let mut rows = lines.to_vec();
    rows.retain(|line| !is_rule(line));

    // Tall cells take three lines: a row between two of padding, or above an underline.
    let is_padding = |line: &str| line.contains('|') && line.chars().all(|c| " |_".contains(c));
    let is_tall = rows.len() > 8
        && !are_all_rows(&rows, expected)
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

/// Whether the board has room for each line to be a row, so that none is padding.
fn are_all_rows(lines: &[&str], expected: Expected) -> bool {
    let columns = lines[0].matches('|').count() + 1;
    expected
        .size
        .map_or(columns >= lines.len(), |(rows, _)| rows == lines.len())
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
