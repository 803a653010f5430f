//! The records of a board file. Most are one line; a printed list or a drawing takes several.

use std::io::Read;

use crate::read::grid::{Grid, Size};
use crate::read::reader::{MAX_BYTES, Notes};
use crate::read::sheet::{Line, Lines, TextError};
use crate::read::sign::Sign;
use crate::read::{Reader, drawing};

/// The most lines in one list, such as a board that a JSON printer gave a line for each cell.
const MAX_LINES_OF_A_LIST: usize = 100;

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

    /// The next line. If it opens a list that is one board, the lines that close it come too.
    /// If it is an array of boards, they come one by one.
    pub(super) fn next_line(&mut self) -> Result<Option<Line>, TextError> {
        let Some(line) = self.lines.next()? else {
            return Ok(None);
        };

        let text = line.text.as_deref().unwrap_or_default().trim_start();

        if let Some(boards) = self.boards_in_array(text) {
            let as_line = |text| Line {
                number: line.number,
                text: Some(text),
            };
            self.lines.put_back(boards.into_iter().map(as_line));
            return self.lines.next();
        }

        let is_list = ["[", "{", "array(", "tensor("]
            .iter()
            .any(|start| text.starts_with(start));
        if !is_list || is_closed(text) {
            return Ok(Some(line));
        }

        let is_whole =
            |text: &str| is_closed(text).then(|| board_size(&self.reader, text).is_some());
        self.lines
            .join(line, MAX_LINES_OF_A_LIST, is_whole)
            .map(Some)
    }

    /// The lines up to the next empty one, as one record. Prose on its own is passed over.
    pub(super) fn next_drawing(&mut self) -> Result<Option<Line>, TextError> {
        let mut start = None;
        let mut text = String::new();

        while let Some(line) = self.lines.next()? {
            let is_end = ends_drawing(&line);
            let Some(more) = &line.text else {
                return Ok(Some(line));
            };

            if is_end && start.is_some() {
                break;
            } else if is_end {
                text.clear();
            } else if text.len() <= MAX_BYTES {
                text.extend([more, "\n"]);
            }

            if !is_end
                && !more.trim().is_empty()
                && !drawing::is_prose(more, self.reader.expected())
            {
                start.get_or_insert(line.number);
            }
        }

        Ok(start.map(|number| Line {
            number,
            text: Some(text),
        }))
    }

    /// Whether the lines between some empty ones are a drawing, and not rows that lack a cell.
    pub(super) fn has_drawing(&self, lines: &[Line]) -> bool {
        lines.split(ends_drawing).any(|block| {
            let texts: Vec<&str> = block
                .iter()
                .filter_map(|line| line.text.as_deref())
                .collect();
            let is_table = texts.iter().all(|text| text.contains([',', ';', '\t']));

            board_size(&self.reader, &texts.join("\n")).is_some_and(|(rows, columns)| {
                let is_expected = rows == columns || self.reader.expected().size.is_some();
                texts.len() > 1 && (is_expected || !is_table && columns < 8)
            })
        })
    }

    /// The items of a JSON array of boards. A list of rows or of cells is not one.
    fn boards_in_array(&self, text: &str) -> Option<Vec<String>> {
        let items = text.strip_prefix('[')?.trim_start();
        let first_list = items.split(']').next()?;

        // Most lines are ruled out here, before the cost of parsing them.
        let is_long_list = items.starts_with('[') && first_list.matches(',').count() >= 8;
        if !is_long_list && !items.starts_with(['{', '"']) && !items.starts_with("[[") {
            return None;
        }

        let items: Vec<serde_json::Value> = serde_json::from_str(text).ok()?;
        board_size(&self.reader, &items.first()?.to_string())?;
        Some(items.iter().map(ToString::to_string).collect())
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
        is_rule || matches!(text.trim(), "[" | "]")
    }
}

/// The size of the board in `text`, if it has a sign in each cell and room for a line of three.
fn board_size(reader: &Reader, text: &str) -> Option<Size> {
    let size = |grid: &Grid, _| {
        let is_signed = grid
            .cells
            .iter()
            .all(|cell| reader.expected().is_sign(cell));
        let longer_side = grid.size.0.max(grid.size.1);
        (is_signed && (3..=8).contains(&longer_side)).then_some(grid.size)
    };

    reader
        .with_grid(without_comma(text), Notes::default(), size)
        .ok()?
}

fn is_closed(list: &str) -> bool {
    list.matches(['[', '{']).count() <= list.matches([']', '}']).count()
}

fn ends_drawing(line: &Line) -> bool {
    let text = line.text.as_deref();
    text.is_some_and(|text| text.is_empty() || text.starts_with(['#', '%']))
}

/// An item of a JSON array, without the comma that leads to the next.
pub(super) fn without_comma(row: &str) -> &str {
    match row.trim_end().strip_suffix(',') {
        Some(item) if item.ends_with(['}', ']']) => item,
        _ => row,
    }
}
