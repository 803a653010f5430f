//! Boards drawn over several lines: with bars and rules, boxes, coordinates, and captions.

use std::borrow::Cow;

use super::grid::{self, Cut, Expected, Grid, Reading, Size};
use super::marks::Sign;
use super::stated::Stated;
use crate::formats::error::{ReadError, malformed};
use crate::game::MAX_SIDE;

/// The most characters from one cell to the next, where spaces alone part them.
const MAX_PITCH: usize = 4;

/// The text with `[X]`, `( X )`, `<5>` and `[ ]` turned into plain cells of the same width.
pub(super) fn without_brackets(text: &str) -> Cow<'_, str> {
    let is_list = || text.contains("[[") || text.contains("),") && text.contains('[');
    if !text.contains(['[', '(', '<', '{']) || is_list() {
        return Cow::Borrowed(text);
    }

    // Among such boxes, one with nothing in it is an empty cell too.
    let has_boxes = text.contains("][") || text.contains("] [");
    let mut bytes = (text.replace("[]", if has_boxes { "[ ]" } else { "[]" })).into_bytes();

    for start in 0..bytes.len() {
        let (cell, width) = match bytes[start..] {
            [b'[', cell, b']', ..] | [b'(', cell, b')', ..] => (cell, 3),
            [b'<', cell, b'>', ..] | [b'{', cell, b'}', ..] => (cell, 3),
            [b'[', b' ', cell, b' ', b']', ..] | [b'(', b' ', cell, b' ', b')', ..] => (cell, 5),
            _ => continue,
        };
        bytes[start..start + width].fill(b' ');
        bytes[start + width / 2] = if cell == b' ' { b'.' } else { cell };
    }
    Cow::Owned(String::from_utf8_lossy(&bytes).into_owned())
}

/// Whether the line is a caption or a comment, and no part of a board.
pub(super) fn is_prose(line: &str, expected: Expected) -> bool {
    // A line of one word needs more strange letters, since it could be a row with slips in it.
    let line = line.trim();
    let enough = if line.contains([' ', ':']) { 2 } else { 4 };

    let is_word = |word: &str| {
        let strange = word.matches(|_| true).filter(|it| !expected.is_sign(it));
        strange.count() >= enough && !expected.is_sign(word)
    };
    line.starts_with("```") || line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

pub(super) fn read<'a>(lines: &[&'a str], expected: Expected, stated: &mut Stated) -> Reading<'a> {
    let top = lines.iter().find(|line| !line.is_empty()).unwrap_or(&"");
    let lines = without_rules(lines);
    let (mut written, mut spaced) = (lines.clone(), lines.clone());
    written.retain(|line| line.contains(|c| c != ' '));
    spaced.retain(|line| !line.is_empty());

    let read = |rows: &[&'a str]| match rows {
        [line] => expected.line(line),
        _ if rows.iter().all(|row| row.contains('|')) => barred(rows, top, expected),
        _ => expected.row_texts(rows),
    };

    if let Some((rows, columns, is_from_the_bottom)) = without_coordinates(&written) {
        let size = (rows.len(), columns);
        let grid = match read(&rows) {
            Ok(grid) if grid.size.1 == columns => Some(Ok(grid)),
            _ => trimmed(&rows, size).filter(|_| expected.size.is_none_or(|asked| asked == size)),
        };

        if let Some(grid) = grid {
            stated.is_from_the_bottom = is_from_the_bottom;
            return grid;
        }
    }
    let skips_i = |line: &&str| line.to_lowercase().contains("h j");
    if written.iter().any(skips_i) {
        return malformed("the drawing's columns skip the letter i, and dooz skips none");
    }

    // Among empty rows, `x   o   x` is one row and not nine cells.
    let size = expected.size.unwrap_or((3, 3));
    if spaced.len() == 1
        && let Some(grid) = trimmed(&lines, size)
    {
        return grid;
    }

    // A line of spaces may be a row of empty cells.
    match grid::best([read(&written), read(&spaced)]) {
        Ok(grid) if grid.size.0.max(grid.size.1) >= 3 => check_margin(&written, grid),
        exact => trimmed(&lines, size).unwrap_or(exact),
    }
}

/// The lines that hold the rows. Where there are rules, an empty line is no row.
fn without_rules<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let is_ruled = |line: &str| {
        line.contains(['-', '=', '_', '+']) && line.chars().all(|c| "-=_+|: ".contains(c))
    };
    let mut lines = lines.to_vec();
    if lines.iter().any(|line| is_ruled(line)) {
        lines.retain(|line| !line.is_empty());
    }

    // A row to compare the others with. On an empty board, every row may look like a rule.
    let mut written = lines.iter().copied().filter(|it| !it.trim().is_empty());
    let sample = (written.clone().find(|line| !is_ruled(line)))
        .or_else(|| written.find(|line| !line.contains("--") && !line.contains(['+', '='])));

    // Where dashes fill every second line and no other, they are rules whatever their shape.
    let is_in_turn = |(place, line): (usize, &&str)| match place % 2 {
        0 => !line.contains('-'),
        _ => line.contains('-') && is_ruled(line),
    };
    let alternates =
        lines.len() >= 5 && lines.len() % 2 == 1 && lines.iter().enumerate().all(is_in_turn);

    let could_be_row = |line: &str| match sample.unwrap_or(line).trim() {
        _ if line.contains(['+', '=', ':']) || alternates && line.contains('-') => false,
        row if row.contains('|') => line.contains('|') && !line.contains("--"),
        row if row.contains(' ') => !line.contains("--") || line.trim().len() <= 3,
        // A little too long, it is more likely a slip, and must not vanish.
        row => line.trim().len() < 2 * row.len().max(3) - 1,
    };
    lines.retain(|line| !is_ruled(line) || could_be_row(line));
    lines
}

/// If the drawing has coordinates: its rows without them, in the order of their labels; how many
/// columns there are; and whether the first row was at the bottom.
pub(super) fn without_coordinates<'a>(lines: &[&'a str]) -> Option<(Vec<&'a str>, usize, bool)> {
    let counts_up = |labels: &[u8]| {
        matches!(labels.first(), Some(b'a' | b'A' | b'0' | b'1'))
            && labels.is_sorted_by(|a, b| a.checked_add(1) == Some(*b))
    };
    let columns_named = |line: &&str| {
        let labels_in = |word: &str| match label(word) {
            Some((label, "")) => vec![label],
            _ => word.into(),
        };
        let labels: Vec<u8> = line.split([' ', '|', '\t']).flat_map(labels_in).collect();
        counts_up(&labels).then_some(labels.len())
    };

    // The columns are named above the rows, below them, or both.
    let (above, below) = (columns_named(lines.first()?), columns_named(lines.last()?));
    let columns = above.or(below)?;
    let rows = lines.get(usize::from(above.is_some())..lines.len() - usize::from(below.is_some()));

    let split = |row: &&'a str| {
        let row = row.trim_start_matches([' ', '|']);
        let (label, cells) = label(row)?;

        // Books repeat the label after the row.
        let written_label = &row[..row.len() - cells.len()];
        let repeated = cells.trim_end().strip_suffix(written_label);
        let is_full =
            |cells: &&str| cells.split([' ', '|']).filter(|it| !it.is_empty()).count() == columns;
        let cells = repeated.filter(is_full).unwrap_or(cells);

        let framed = Some(cells.trim_start())
            .filter(|cells| cells.starts_with('|') && cells.matches('|').count() == columns);
        let cells = framed.unwrap_or(cells);
        let apart = cells.strip_prefix([' ', '|', '\t']);
        Some((label, apart.or(cells.is_empty().then_some(cells))?))
    };
    let (mut labels, mut rows): (Vec<u8>, Vec<&str>) =
        rows?.iter().map(split).collect::<Option<_>>()?;

    let is_from_the_bottom = labels.first() > labels.last();
    if is_from_the_bottom {
        labels.reverse();
        rows.reverse();
    }
    counts_up(&labels).then_some((rows, columns, is_from_the_bottom))
}

/// A row's label, and the rest of the row. Past 9, numbers count on as if there were more digits.
fn label(row: &str) -> Option<(u8, &str)> {
    match *row.as_bytes() {
        [tens @ b'1'..=b'2', ones @ b'0'..=b'9', ..] => {
            Some((ones + 10 * (tens - b'0'), &row[2..]))
        }
        _ => Some((row.bytes().next()?, row.get(1..)?)),
    }
}

/// Reads rows such as ` X | O |   `, which may have a bar at each end too.
/// `top` is the drawing's first line, which may be its frame.
fn barred<'a>(lines: &[&'a str], top: &str, expected: Expected) -> Reading<'a> {
    if let Some(grid) = boxed(lines, top, expected) {
        return Ok(grid);
    }

    let cells = |line: &&'a str| line.split('|').map(str::trim).collect();
    let mut rows: Vec<Vec<&str>> = lines.iter().map(cells).collect();

    // Nothing before the first bar is either the margin or an empty column.
    let left = rows.iter().all(|row| row[0].is_empty());
    let right = rows.iter().all(|row| row[row.len() - 1].is_empty());

    // A frame with no bars inside.
    if left && right && rows.iter().all(|row| row.len() == 3) {
        let insides: Vec<&str> = lines.iter().flat_map(|it| it.split('|').nth(1)).collect();

        match expected.cut(&insides, Cut::Padded) {
            Some(Ok(grid)) if grid.size.1 >= 3 => return Ok(grid),
            _ if rows.iter().all(|row| expected.is_sign(row[1])) => {}
            _ => return expected.row_texts(&insides),
        }
    }

    let pieces = rows.first().map_or(0, Vec::len);
    let columns = expected.size.map_or(rows.len(), |size| size.1);
    let starts_with_bar = lines.iter().all(|line| line.starts_with('|'));

    let has_margin = match (left, right) {
        (true, true) => {
            let writes_blanks = lines.iter().any(|line| line.contains(['.', '-', '_']));
            let is_cells = pieces == columns || lines.iter().all(|line| line.ends_with("  "));
            top.contains('+') || writes_blanks || pieces >= 5 && (starts_with_bar || !is_cells)
        }
        (true, false) => pieces == columns + 1 && starts_with_bar,
        (false, true) => pieces == columns + 1 && lines.iter().all(|line| line.ends_with('|')),
        (false, false) => false,
    };

    for row in rows.iter_mut().filter(|_| has_margin) {
        row.truncate(row.len() - usize::from(right));
        row.drain(..usize::from(left));
    }
    expected.rows(rows)
}

/// Reads rows such as `| X ||   || O |`, where two bars stand between each cell and the next.
fn boxed<'a>(lines: &[&'a str], top: &str, expected: Expected) -> Option<Grid<'a>> {
    let is_walled = |line: &&str| line.trim().starts_with('|') && line.trim().ends_with('|');
    let mut insides = lines.to_vec();
    if lines.iter().all(is_walled) {
        insides = lines.iter().map(|it| it.trim().trim_matches('|')).collect();
    }

    ["||", "| |", "|  |"].into_iter().find_map(|joint| {
        let rows = insides.iter().map(|inside| inside.split(joint).collect());
        let mut grid = expected.rows(rows.collect()).ok()?;

        // In `|X| |O|` the gap is as wide as a cell, and could be one.
        let is_wide = |cell: &&str| cell.len() > joint.len() - 2;
        let is_settled = expected.size.is_some()
            || grid.size.1 >= 3 && (top.contains("+ +") || grid.cells.iter().all(is_wide));
        let is_cut = !grid.cells.iter().any(|cell| cell.contains('|'));

        grid.cells.iter_mut().for_each(|cell| *cell = cell.trim());
        (is_settled && is_cut).then_some(grid)
    })
}

/// Reads a drawing whose empty cells are spaces, after an editor has cut those off the lines' ends.
/// Every spacing that fits its marks must give the same board.
fn trimmed<'a>(lines: &[&'a str], size: Size) -> Option<Reading<'a>> {
    let mut rows = lines.to_vec();
    if rows.len() != size.0 {
        rows.retain(|line| !line.trim().is_empty());
    }

    let is_lettered = rows.concat().chars().all(|c| "xoXO ".contains(c));
    if rows.len() != size.0 || size.1 > MAX_SIDE || !is_lettered {
        return None;
    }
    let mut marks = Vec::new();
    for (row, line) in rows.iter().enumerate() {
        marks.extend(line.match_indices(|c| c != ' ').map(|it| (row, it)));
    }

    // The cells, if the first of a row stands at `start` and the next `pitch` further.
    let cells = |(start, pitch): (usize, usize)| {
        let mut cells = vec![" "; size.0 * size.1];
        for &(row, (place, mark)) in &marks {
            let column = (0..size.1).find(|column| start + column * pitch == place)?;
            cells[row * size.1 + column] = mark;
        }
        Some(cells)
    };

    // Marks in every column show the spacing, however wide it is and however far it is indented.
    let mut places: Vec<usize> = marks.iter().map(|&(_, (place, _))| place).collect();
    places.sort_unstable();
    places.dedup();
    let shown = (places.len() == size.1.max(2)).then(|| (places[0], places[1] - places[0]));

    let shortest = rows.iter().map(|row| row.len()).min()?;
    let usual = (1..=MAX_PITCH).flat_map(|pitch| (0..pitch).map(move |start| (start, pitch)));
    let usual = usual.filter(|(start, pitch)| start + pitch * size.1 >= shortest);

    let mut readings = usual.chain(shown).filter_map(cells);
    let cells = readings.next()?;
    if readings.any(|other| other != cells) {
        return Some(open_columns());
    }
    Some(Ok(Grid { size, cells }))
}

/// Checks a reading that may have dropped an empty column with the margin: `  x o` is `x.o` or `.xo`.
fn check_margin<'a>(lines: &[&'a str], grid: Grid<'a>) -> Reading<'a> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_even = lines.iter().all(|line| indent(line) == indent(lines[0]));
    let is_in_doubt = grid.cells.contains(&" ")
        && lines.iter().any(|line| line.starts_with(' '))
        && lines.iter().all(|line| line.trim().len() == grid.size.1);

    match trimmed(lines, grid.size).filter(|_| is_in_doubt) {
        None => Ok(grid),
        Some(Ok(other)) if !is_even || other.cells == grid.cells => Ok(other),
        Some(_) => open_columns(),
    }
}

fn open_columns<'a>() -> Reading<'a> {
    malformed("the spaces leave open which columns the marks are in: write . for an empty cell")
}

/// Refuses a drawing that is no square, where that more likely comes from how it was read.
///
/// `lines` are all the lines of the text, its captions too.
pub(super) fn check_shape<'a>(grid: Grid<'a>, lines: &[&str], expected: Expected) -> Reading<'a> {
    if grid.is_square() || expected.size.is_some() {
        return Ok(grid);
    }

    let (captions, drawn): (Vec<&str>, Vec<&str>) =
        lines.iter().partition(|line| is_prose(line, expected));
    let has = |parts: [&str; 2]| drawn.iter().any(|it| parts.iter().any(|p| it.contains(p)));
    let is_tall = has(["| |", "|  "]) && grid.size.0 + 1 >= 2 * grid.size.1.max(3);
    let is_settled = grid.size.0 < grid.size.1 && has(["-+-", "=+="]);

    // Marks that stand far apart, or far in, may have empty cells before them.
    let is_mark = |word: &str| Sign::of(word).mark().is_some();
    let is_scattered = |line: &&str| {
        (line.starts_with(' ') || line.trim().contains("   "))
            && line.split_whitespace().all(is_mark)
    };
    let is_full = grid.cells.iter().all(|cell| is_mark(cell));

    if (captions.iter()).any(|line| holds_row(line, grid.size.1, expected)) {
        malformed("a row shares its line with words: put the board on lines of its own")
    } else if is_several(&drawn, grid.size.1) && !(is_tall && grid.cells[..3].concat().is_empty()) {
        Err(ReadError::Several("drawing"))
    } else if is_tall {
        let reason = "each row of a drawing takes one line, and these lines could be tall cells";
        Err(ReadError::OpenSize(reason))
    } else if grid.cells.contains(&" ")
        || has(["| |", "|  "]) && !is_settled && has_gaps(&grid)
        || is_full && drawn.iter().any(is_scattered)
    {
        let reason = "spaces for empty cells leave the size open";
        Err(ReadError::OpenSize(reason))
    } else {
        Ok(grid)
    }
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

/// Whether the rows stand in groups, which are further apart than the rows within them.
fn is_several(drawn: &[&str], columns: usize) -> bool {
    let rule = "-".repeat(columns + 2);
    let is_row =
        |line: &str| !line.is_empty() && !line.contains(['=', '+']) && !line.contains(&rule);
    let rows: Vec<usize> = (0..drawn.len()).filter(|&it| is_row(drawn[it])).collect();

    let step = rows.windows(2).map(|pair| pair[1] - pair[0]).min();
    let groups = rows.chunk_by(|above, below| Some(below - above) == step);
    groups.filter(|group| group.len() >= 3).count() > 1
}

/// Whether a wide grid may be a square one whose gaps were taken for columns.
fn has_gaps(grid: &Grid) -> bool {
    let (rows, columns) = grid.size;
    let alternates = |first: usize| {
        let is_spaced = |row: &[&str]| row[first..].iter().step_by(2).all(|it| it.is_empty());
        grid.cells.chunks(columns).all(is_spaced)
    };
    rows >= 3 && columns + 1 >= 2 * rows && (alternates(0) || alternates(1))
}
