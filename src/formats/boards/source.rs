//! The entries of a file of boards. Most are one line; a printed list or a drawing takes several.

use std::io;

use super::drawing::{is_prose, without_coordinates};
use super::grid::{Grid, Size};
use super::list::{depth, items};
use super::marks::Sign;
use super::reader::Reader;
use super::stated::Stated;
use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::{Line, Lines, MAX_BYTES, bare_name, plain};
use crate::game::move_list;

/// The most lines in one list, such as a board that a JSON printer gave a line for each cell.
const MAX_LINES_OF_A_LIST: usize = 1000;
const MAX_DEPTH: isize = 16;

/// The most empty lines between two rows of a drawing, and the most lines of words below it.
const MAX_SPACING: usize = 2;
const MAX_CAPTIONS: usize = 20;

/// Room for the largest board with its rules, spacing and captions.
const MAX_LINES_OF_A_DRAWING: usize = 200;

/// The next line. If it opens a list or a record, the lines that close it come too.
/// If it is a list of boards, they come one by one.
pub(super) fn next_entry(lines: &mut Lines, reader: &Reader) -> Result<Option<Line>, ReadError> {
    let Some(mut line) = lines.next()? else {
        return Ok(None);
    };

    let text = line.as_str().trim_start();
    let starts = ["[", "{", "array(", "tensor("];
    if !starts.iter().any(|start| text.starts_with(start)) {
        return Ok(Some(line));
    }

    let mut open = depth(line.as_str());
    if open > 0 {
        line = lines.join(line, MAX_LINES_OF_A_LIST, &mut |more| {
            open += depth(more);
            (open <= 0 || open > MAX_DEPTH).then_some(open <= 0)
        })?;
    }

    // Between the items of a long list stand commas, and after the last its bracket.
    let mut text = line.as_str().trim();
    if text.ends_with("],") || text.ends_with("},") {
        text = &text[..text.len() - 1];
    }
    if open < 0 {
        text = text.strip_suffix(']').unwrap_or(text);
    }

    // A list that is too long to join is opened, and its items are read as they come.
    let inside = text.split_once('[').filter(|_| !text.starts_with('{'));
    let inside = inside.map_or("", |(_, inside)| inside);

    if (1..=MAX_DEPTH).contains(&open) && inside.starts_with(['[', '{']) {
        let text = Some(inside.into());
        lines.put_back([Line { text, ..line }].into_iter());
        return next_entry(lines, reader);
    }

    let is_list = open <= 0 && inside.trim_start().starts_with(['[', '{', '"', '\'']);
    let (list, _) = inside.rsplit_once(']').filter(|_| is_list).unzip();
    let mut entries = items(list.unwrap_or(""), |c| c == ',' || c.is_whitespace());

    // Otherwise its items are the rows or the cells of one board, or a board and its label.
    let is_board = |item: &&str| {
        item.starts_with('{') || item.len() >= 9 && board_size(reader, item).is_some()
    };
    if !entries.first().is_some_and(is_board) || entries.iter().any(|it| it.parse::<f64>().is_ok())
    {
        entries = vec![text];
    }

    let numbered = |entry: &str| {
        let above = &text[..entry.as_ptr().addr() - text.as_ptr().addr()];
        Line {
            number: line.number + above.matches('\n').count() as u64,
            text: Some(entry.into()),
        }
    };
    lines.put_back(entries[1..].iter().copied().map(numbered));
    Ok(Some(numbered(entries[0])))
}

/// Whether the line is empty, a comment, a table's rule or the bracket of a long list.
pub(super) fn is_filler(line: &Line, reader: &Reader) -> bool {
    let text = line.as_str();

    if line.is_filler() {
        // Where `#` is a mark, a row may start like a comment.
        let first = text.get(..1).unwrap_or_default();
        return Sign::of(first) != Sign::Other || !reader.expected().is_sign(first);
    }

    let is_rule = text.chars().all(|character| "-=+|: ".contains(character))
        && text.contains(['|', '+', '='])
        && reader.noted(text).is_err();
    is_rule || matches!(text.trim(), "[" | "]")
}

/// The size of the board in `text`, if it has room for a line of three and a cell in each place.
fn board_size(reader: &Reader, text: &str) -> Option<Size> {
    let size = |grid: &Grid, _| {
        let has_cells = (grid.cells.iter()).all(|cell| reader.expected().could_be_cell(cell));
        let has_room = grid.size.0.max(grid.size.1) >= 3 && reader.is_likely(grid.size);
        (has_cells && has_room).then_some(grid.size)
    };
    reader.with_grid(text, Stated::default(), size).ok()?
}

/// Whether the lines are ARFF. Its `@data` then becomes a header, of the attributes' names.
pub(super) fn name_arff_columns(lines: &mut [Line]) -> Result<bool, ReadError> {
    let is_data = |line: &Line| line.as_str().trim().eq_ignore_ascii_case("@data");
    let Some(data) = lines.iter().position(is_data) else {
        return Ok(false);
    };

    let first_row = lines[data..].iter().find(|line| !line.is_filler());
    let first_row = first_row.map_or("", Line::as_str).trim();
    if first_row.starts_with('{') {
        return malformed(
            "it is sparse ARFF, whose rows leave cells out: \
             save it with a value for every attribute, or as CSV",
        );
    }

    let name = |line: &Line| match items(line.as_str(), char::is_whitespace)[..] {
        [keyword, name, ..] if keyword.eq_ignore_ascii_case("@attribute") => {
            name.split('{').next().map(bare_name)
        }
        _ => None,
    };
    let names: Vec<String> = lines[..data].iter().filter_map(name).collect();
    let separator = ",\t ".chars().find(|&it| first_row.contains(it));

    if names.len() > 1 {
        lines[data].text = Some(names.join(&separator.unwrap_or(',').to_string()));
    }
    Ok(true)
}

/// If the sample holds drawings, and not rows that lack a cell: how many empty lines part their
/// rows. Those rows may look like boards, as `x . . o .` does: then it takes more to tell.
pub(super) fn drawings(reader: &Reader, sample: &[Line], has_boards: bool) -> Option<usize> {
    (0..=MAX_SPACING).find_map(|spacing| {
        let mut lines = Lines::new(io::empty()).ok()?;
        lines.put_back(sample.iter().cloned());

        let drawn = std::iter::from_fn(|| next_drawing(&mut lines, reader, spacing).ok()?)
            .filter(|entry| entry.as_str().lines().count() <= MAX_LINES_OF_A_DRAWING)
            .filter(|entry| is_drawing(reader, &plain(entry.as_str()), has_boards, spacing))
            .map(|entry| entry.as_str().lines().count());
        (drawn.sum::<usize>() > if has_boards { sample.len() / 3 } else { 0 }).then_some(spacing)
    })
}

fn is_drawing(reader: &Reader, text: &str, has_boards: bool, spacing: usize) -> bool {
    let mut lines: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
    let is_table = lines.iter().all(|line| line.contains([',', ';', '\t']));
    lines.retain(|line| !is_prose(line, reader.expected()));

    // Each barred line of a large or a doubtful drawing could pass for a small board.
    let read = reader.drawn(text).map(|(state, _)| state.board().size());
    if lines.len() > 2 && lines.iter().all(|line| line.contains(['|', '-'])) {
        match read {
            Ok((rows, columns)) if rows == columns && rows > 9 => return true,
            Err(ReadError::OpenSize(_)) if !has_boards => return true,
            _ => {}
        }
    }

    let Some((rows, columns)) = board_size(reader, text).filter(|_| lines.len() > 1) else {
        return false;
    };

    // pandas numbers nine boards like the rows and columns of one.
    let has_coordinates =
        without_coordinates(&lines).is_some() && (columns != 9 || text.contains(['a', 'A']));
    let is_listed = lines.iter().any(|it| it.contains(',') || it.contains("[["));
    let are_boards =
        has_boards && (is_listed || lines.len() < rows || columns >= 9 && !has_coordinates);
    let are_games = read.is_err() && lines.iter().all(|it| move_list::distinct(it).is_some());

    let is_expected = rows == columns || reader.board.size.is_some();
    let is_oblong = !is_table && !has_boards && columns < 8 && spacing == 0;
    (is_expected || is_oblong) && !are_boards && !are_games
}

/// The next drawing with its captions, as one entry. A title or more than `spacing` empty lines
/// end it, and prose on its own is passed over.
pub(super) fn next_drawing(
    lines: &mut Lines,
    reader: &Reader,
    spacing: usize,
) -> Result<Option<Line>, ReadError> {
    let (mut start, mut text, mut titles, mut empty) = (None, String::new(), 0, 0);
    let mut captions: Vec<Line> = Vec::new();

    while captions.len() < MAX_CAPTIONS
        && let Some(line) = lines.next()?
    {
        let Some(more) = &line.text else {
            return Ok(Some(line));
        };
        empty = if more.is_empty() { empty + 1 } else { 0 };
        let is_end = empty > spacing || more.starts_with(['#', '%']);
        let is_prose = is_prose(more, reader.expected());
        let is_row = !is_prose && !more.trim().is_empty();

        if is_end && start.is_some() {
            break;
        } else if is_end {
            (text, titles) = (String::new(), 0);
        } else if is_prose && start.is_some() {
            captions.push(line);
        } else if is_row && !captions.is_empty() {
            // The next drawing has as many lines above it as this one.
            let above = captions.split_off(captions.len().saturating_sub(titles));
            lines.put_back(above.into_iter().chain([line]));
            break;
        } else if text.len() <= MAX_BYTES {
            text.extend([more, "\n"]);
            titles += usize::from(is_prose);
            start = start.or(is_row.then_some(line.number));
        }
    }

    text.extend(captions.iter().flat_map(|line| [line.as_str(), "\n"]));
    let text = Some(text);
    Ok(start.map(|number| Line { number, text }))
}
