//! Boards as programs print them: lists from Python, numpy, JSON and their kin.

use super::ReadError;
use super::clean::unquoted;
use super::grid::{self, Expected, Grid, Rows};

const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];

/// Reads a flat list, a list of rows, or a list of strings. It gives `None` if there is no list.
///
/// What stands outside the brackets, such as `board = np.array(` or `dtype=int8`, is passed over.
pub(super) fn read<'a>(text: &'a str, expected: Expected) -> Option<Result<Grid<'a>, ReadError>> {
    // The lists in a record that has no board are something else.
    if text.trim_start().starts_with('{') && text.contains(':') && text.contains('}') {
        return Some(from_dictionary(text, expected));
    }

    let (open, close) = BRACKETS
        .into_iter()
        .find(|(open, _)| text.contains(*open))?;
    if text.matches(open).count() != text.matches(close).count() {
        return Some(Err(ReadError::Brackets));
    }

    if open == '{' && text.contains(':') {
        return Some(from_dictionary(text, expected));
    }

    let innermost = text
        .split(open)
        .skip(1)
        .filter_map(|piece| Some(piece.split_once(close)?.0));
    let mut rows: Rows = innermost
        .flat_map(|list| list.split(';'))
        .map(items)
        .collect();

    // In `["xo.", ".x.", "..."]` each item is a row, and in `[xo./.x./...]` a whole board.
    let is_column = rows.iter().all(|row| row.len() == 1);
    if rows.len() == 1 || is_column {
        let cells = rows.concat();
        let is_row = |item: &&str| unquoted(item).chars().count() > 2 && !is_word(item, expected);

        // Numbers such as `[121, 122, 210]` are ids, unless a leading zero shows otherwise.
        let is_id = |item: &&str| !item.starts_with('0') && item.parse::<u64>().is_ok();
        let are_ids = cells.len() > 1 && cells.iter().all(is_id);

        if cells.iter().all(is_row) && !are_ids {
            let texts: Vec<&str> = cells.into_iter().map(unquoted).collect();
            return Some(match texts[..] {
                [line] => grid::from_line(line, expected),
                _ => grid::from_row_texts(&texts, expected),
            });
        }
        if cells.len() > 8 {
            rows = vec![cells];
        }
    }
    Some(Grid::from_rows(rows, expected.size))
}

/// Reads `{1: 'X', 2: ' ', ...}`. Other keys could stand for any order of the cells.
fn from_dictionary<'a>(text: &'a str, expected: Expected) -> Result<Grid<'a>, ReadError> {
    let inside = text.split(['{', '}']).nth(1).unwrap_or_default();
    let entry = |item: &'a str| {
        let (key, cell) = item.split_once(':')?;
        Some((unquoted(key.trim()).parse::<usize>().ok()?, cell.trim()))
    };

    let entries: Option<Vec<_>> = items(inside).into_iter().map(entry).collect();
    let (keys, cells): (Vec<usize>, Vec<&str>) = entries.into_iter().flatten().unzip();
    let counts_from = |first| keys.iter().copied().eq(first..first + cells.len());

    if cells.is_empty() || !(counts_from(0) || counts_from(1)) {
        let mend = "a record needs a field called board, or keys that count the cells from 0 or 1";
        return Err(ReadError::Unclear(mend.to_owned()));
    }
    Grid::from_cells(cells, expected.size)
}

/// Whether the item is one cell, however long: `None` is, and `"   "` is not.
fn is_word(item: &str, expected: Expected) -> bool {
    !unquoted(item).contains(' ') && expected.is_sign(item)
}

/// The items of one list. numpy parts them by spaces alone.
fn items(list: &str) -> Vec<&str> {
    if list.contains(',') {
        // Python allows a comma after the last item, and Java prints an empty cell as a space.
        let (most, last) = list.rsplit_once(',').unwrap_or_default();
        let is_spare = last.trim().is_empty() && last != "  ";
        let list = if is_spare { most } else { list };

        return list.split(',').map(|item| unwrapped(item.trim())).collect();
    }

    let mut items = Vec::new();
    let mut rest = list.trim();

    while let Some(first) = rest.chars().next() {
        let end = match first {
            '\'' | '"' => rest[1..].find(first).map(|inside| inside + 2),
            _ => rest.find(char::is_whitespace),
        };
        let (item, after) = rest.split_at(end.unwrap_or(rest.len()));
        items.push(item);
        rest = after.trim_start();
    }
    items
}

/// The `1` of `np.int64(1)`.
fn unwrapped(item: &str) -> &str {
    let inside = item.strip_suffix(')').and_then(|call| call.split_once('('));
    inside.map_or(item, |(_, argument)| argument)
}
