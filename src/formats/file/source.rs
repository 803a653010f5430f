//! The records of a board file. Most are one line; a printed list takes several.

use std::io::Read;

use serde_json::Value;

use crate::formats::Reader;
use crate::formats::clean::bare_name;
use crate::formats::grid::{Grid, Size};
use crate::formats::likeness::could_be_cell;
use crate::formats::notes::Notes;
use crate::formats::object::{Object, json};
use crate::formats::sheet::{Line, Lines, TextError};
use crate::formats::sign::Sign;

/// The most lines in one list, such as a board that a JSON printer gave a line for each cell.
const MAX_LINES_OF_A_LIST: usize = 1000;

const MAX_DEPTH: isize = 16;

pub(super) struct Source<'a> {
    pub(super) lines: Lines<'a>,
    reader: Reader,
}

impl<'a> Source<'a> {
    pub(super) fn new(input: impl Read + 'a, reader: &Reader) -> Result<Self, TextError> {
        Ok(Self {
            lines: Lines::new(input)?,
            reader: reader.clone(),
        })
    }

    /// The next line. If it opens a list or a record, the lines that close it come too.
    /// If it holds an array of boards, they come one by one.
    pub(super) fn next_line(&mut self) -> Result<Option<Line>, TextError> {
        let Some(mut line) = self.lines.next()? else {
            return Ok(None);
        };

        let text = line.text.as_deref().unwrap_or_default().trim();
        let starts = ["[", "{", "array(", "tensor("];
        if !starts.iter().any(|start| text.starts_with(start)) {
            return Ok(Some(line));
        }

        let reader = &self.reader;
        let mut open = depth(text);

        if open > 0 {
            // Below a lone bracket, each item of an array has its own line to be known by.
            let is_lone = text == "[";
            let is_whole = |text: &str| {
                open += depth(text.rsplit('\n').next().unwrap_or_default());

                if open > MAX_DEPTH {
                    return Some(false);
                }

                (open <= 0).then(|| match items_in(reader, text) {
                    Some(_) => !is_lone,
                    None => {
                        Object::parse(without_comma(text)).is_some()
                            || board_size(reader, text).is_some()
                    }
                })
            };
            line = self.lines.join(line, MAX_LINES_OF_A_LIST, is_whole)?;
        }

        let Some(items) = line.text.as_deref().and_then(|text| items_in(reader, text)) else {
            return Ok(Some(line));
        };
        let as_line = |text| Line {
            number: line.number,
            text: Some(text),
        };
        self.lines.put_back(items.into_iter().map(as_line));
        self.lines.next()
    }

    /// Whether the line is empty, a comment, a table's rule or the bracket of a long array.
    pub(super) fn is_filler(&self, line: &Line) -> bool {
        let Some(text) = line.text.as_deref() else {
            return false;
        };

        if line.is_filler() {
            // Under `--marks '#,o,.'` a row may start like a comment.
            let first = text.get(..1).unwrap_or_default();
            return Sign::of(first) != Sign::Other || !self.reader.expected().is_sign(first);
        }

        let is_rule = text.contains(['|', '+', '='])
            && text.chars().all(|character| "-=+|: ".contains(character))
            && self.reader.position(text).is_err();
        let is_bracket = matches!(text.trim(), "[" | "]" | "]," | "{" | "}");
        is_rule || is_bracket || text.trim_end().ends_with("\": [")
    }
}

/// The items of a JSON array of boards or records. A list of rows or of cells is not one.
fn items_in(reader: &Reader, text: &str) -> Option<Vec<String>> {
    // Most lines are ruled out here, before the cost of parsing them.
    let first_list = text.split(']').next()?;
    let is_nested = text.matches(['[', '{']).count() > 1;
    let is_long = first_list.matches(',').count() >= 8 || first_list.matches('[').count() > 2;

    if !(is_nested && (is_long || text.contains('{'))
        || text.trim_start().starts_with('[') && text.contains('"'))
    {
        return None;
    }

    let Value::Array(items) = json(text)? else {
        return None;
    };
    let first = items
        .first()
        .filter(|_| !items.iter().any(Value::is_number))?;

    let is_board = first.is_object() || board_size(reader, &first.to_string()).is_some();
    is_board.then(|| items.iter().map(ToString::to_string).collect())
}

/// The size of the board in `text`, if it has room for a line of three and a cell in each place.
pub(super) fn board_size(reader: &Reader, text: &str) -> Option<Size> {
    let size = |grid: &Grid, _| {
        let is_cell = |cell: &&str| could_be_cell(cell, reader.expected());
        let has_room = grid.size.0.max(grid.size.1) >= 3 && reader.is_likely(grid.size);
        (has_room && grid.cells.iter().all(is_cell)).then_some(grid.size)
    };

    reader
        .with_grid(without_comma(text), Notes::default(), size)
        .ok()?
}

/// How many more brackets a line opens than it closes.
fn depth(line: &str) -> isize {
    line.matches(['[', '{']).count() as isize - line.matches([']', '}']).count() as isize
}

/// Whether ARFF's `@data` is followed by a row such as `{0 x, 4 o}`, which lists only some cells.
pub(super) fn is_sparse_arff(lines: &[Line]) -> bool {
    let text = |line: &Line| {
        line.text
            .as_deref()
            .unwrap_or_default()
            .trim()
            .to_lowercase()
    };
    let mut data = lines.iter().skip_while(|line| text(line) != "@data");

    data.find(|line| !line.is_filler())
        .is_some_and(|row| text(row).starts_with('{'))
}

/// Turns ARFF's `@data` line into a header, of the names that the `@attribute` lines declare.
pub(super) fn name_arff_columns(lines: &mut [Line]) {
    let first_row = lines.iter().find(|line| !line.is_filler());
    let first_row = first_row
        .and_then(|line| line.text.as_deref())
        .unwrap_or_default();
    let separator = [",", "\t", " "]
        .into_iter()
        .find(|it| first_row.contains(it));
    let mut names = Vec::new();

    for text in lines.iter_mut().filter_map(|line| line.text.as_mut()) {
        let (keyword, rest) = text
            .trim()
            .split_once([' ', '\t'])
            .unwrap_or((text.trim(), ""));

        if keyword.eq_ignore_ascii_case("@attribute") {
            let rest = rest.trim_start();
            let name = match rest.strip_prefix(['\'', '"']) {
                Some(quoted) => quoted.split(['\'', '"']).next(),
                None => rest.split([' ', '\t', '{']).next(),
            };
            names.push(bare_name(name.unwrap_or_default()));
        } else if keyword.eq_ignore_ascii_case("@data") && names.len() > 1 {
            *text = std::mem::take(&mut names).join(separator.unwrap_or(","));
        }
    }
}

/// An item of a JSON array, without the comma that leads to the next.
pub(super) fn without_comma(row: &str) -> &str {
    match row.trim_end().strip_suffix(',') {
        Some(item) if item.ends_with(['}', ']']) => item,
        _ => row,
    }
}
