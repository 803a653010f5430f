//! Cutting a typed board into rows and cells.
//!
//! A space may part two cells or be one, so a text can have several readings. Each is tried. The
//! first that has the size asked for, or else is square, wins; failing that, the first rectangle.

use super::marks::{Marks, Sign};
use crate::formats::error::ReadError;
use crate::formats::sheet::{MAX_BYTES, bare, plain};
use crate::game::text::counted;

/// The rows and the columns of a board.
pub(super) type Size = (usize, usize);

/// A board's cells, or why the text is not cut into any.
pub(super) type Reading<'a> = Result<Grid<'a>, ReadError>;

/// The text of each cell, in reading order.
pub(super) struct Grid<'a> {
    pub(super) size: Size,
    pub(super) cells: Vec<&'a str>,
}

impl Grid<'_> {
    pub(super) fn is_square(&self) -> bool {
        self.size.0 == self.size.1 && self.size.0 >= 3
    }
}

/// The most likely of several readings, or the first one's fault.
pub(super) fn best<'a>(readings: impl IntoIterator<Item = Reading<'a>>) -> Reading<'a> {
    let mut fallback: Reading = Err(ReadError::NoBoard);

    for reading in readings {
        match (&reading, &fallback) {
            (Ok(grid), _) if grid.is_square() => return reading,
            (Ok(grid), Ok(tiny)) if tiny.cells.len() <= 4 && grid.size.0 > 2 => fallback = reading,
            (Ok(_), Err(_)) | (_, Err(ReadError::NoBoard)) => fallback = reading,
            _ => {}
        }
    }
    fallback
}

/// What is known of a board before it is read.
#[derive(Clone, Copy)]
pub(super) struct Expected<'a> {
    pub(super) size: Option<Size>,
    pub(super) marks: Option<&'a Marks>,
}

impl Expected<'_> {
    pub(super) fn cell_count(self) -> Option<usize> {
        (self.size).map(|(rows, columns)| rows.saturating_mul(columns))
    }

    pub(super) fn is_sign(self, text: &str) -> bool {
        Sign::of(text) != Sign::Other || self.marks.is_some_and(|it| it.meaning(text).is_some())
    }

    /// Whether a table's field holds a sign, and is not merely empty.
    pub(super) fn is_written_sign(self, field: &str) -> bool {
        !bare(field).is_empty() && self.is_sign(&plain(field))
    }

    /// A lone character may be a sign under a coding that was not given.
    pub(super) fn could_be_cell(self, field: &str) -> bool {
        self.is_sign(&plain(field)) || bare(field).chars().count() == 1
    }

    /// Cells with nothing between the rows: they fill the size, or else a square.
    pub(super) fn cells(self, cells: Vec<&str>) -> Reading<'_> {
        let (count, side) = (cells.len(), cells.len().isqrt());
        let found = || counted(count as u64, "cell");

        let size = match self.size {
            _ if count == 0 => return Err(ReadError::NoBoard),
            Some(size) if self.cell_count() == Some(count) => size,
            Some(size) => return Err(ReadError::WrongSize(found(), size)),
            None if side > 1 && side * side == count => (side, side),
            None => return Err(ReadError::CellCount(found())),
        };
        Ok(Grid { size, cells })
    }

    pub(super) fn rows(self, mut rows: Vec<Vec<&str>>) -> Reading<'_> {
        if rows.len() <= 1 {
            return self.cells(rows.pop().unwrap_or_default());
        }

        let (size, cells) = ((rows.len(), rows[0].len()), rows.concat());
        match self.size {
            _ if rows.iter().any(|row| row.len() != size.1) => Err(ReadError::Ragged),
            _ if cells.is_empty() => Err(ReadError::NoBoard),
            Some(asked) if asked != size => {
                let found = format!("{} rows of {}", size.0, size.1);
                Err(ReadError::WrongSize(found, asked))
            }
            _ => Ok(Grid { size, cells }),
        }
    }

    /// The cells, if the text is just as dooz prints a board of the expected size: `xo./.x./...`.
    pub(super) fn notation(self, text: &str) -> Option<Grid<'_>> {
        let columns = text.find('/');
        let columns = columns.filter(|&it| it > 0 && text.len() < MAX_BYTES)?;
        let size = ((text.len() + 1) / (columns + 1), columns);
        let mut cells = Vec::with_capacity(text.len());

        for (place, byte) in text.bytes().enumerate() {
            match (byte, (place + 1) % (columns + 1)) {
                (b'/', 0) => {}
                (b'x' | b'o' | b'.', 1..) => cells.push(&text[place..=place]),
                _ => return None,
            }
        }

        let fits = size.0 > 1 && size.0 * size.1 == cells.len();
        (fits && self.size.is_none_or(|asked| asked == size)).then_some(Grid { size, cells })
    }

    pub(super) fn line(self, line: &str) -> Reading<'_> {
        if line.contains('/') {
            let rows: Vec<&str> = line.trim_matches('/').split('/').collect();
            return self.row_texts(&rows);
        }

        let rows_between = |separator: char| {
            let inside = line.trim().trim_matches(separator);
            let rows: Vec<&str> = inside.split(separator).collect();
            let grid = self.row_texts(&rows).ok()?;
            let are_rows = grid.size.0 == rows.len() && !rows.iter().any(|row| self.is_sign(row));

            (are_rows && grid.size.0.min(grid.size.1) >= 3).then_some(Ok(grid))
        };
        let separators = ";|,\t ".chars().filter(|&it| line.contains(it));

        // Rows come first: `xo.;.x.;...` must not be taken for three strange cells.
        let one_row = std::iter::once_with(|| self.row_texts(&[line]));
        best(separators.filter_map(rows_between).chain(one_row))
    }

    pub(super) fn row_texts<'a>(self, rows: &[&'a str]) -> Reading<'a> {
        use Cut::*;

        let has = |separator: &char| rows.iter().any(|row| row.contains(*separator));
        let cut = |way: Cut| self.cut(rows, way);

        let ways = match "|;,\t ".chars().find(has) {
            None => vec![Trimmed],
            // Three signs or more with spaces between them are no wider row with empty cells.
            Some(' ') => match cut(Words) {
                Some(Ok(grid)) if rows.len() > 1 && grid.size.1 >= 3 => return Ok(grid),
                _ => vec![Words, Trimmed, Characters, EverySecond, Padded],
            },
            // Only a spare separator makes a cell out of nothing, so trimming one needs a reason.
            Some(separator) => match cut(Between(separator)) {
                Some(Ok(grid)) if grid.size.1 != grid.size.0 + 1 => return Ok(grid),
                _ => vec![Between(separator), Before(separator), Inside(separator)],
            },
        };
        best(ways.into_iter().filter_map(cut))
    }

    /// The reading, or `None` if the rows are not written in this way.
    pub(super) fn cut<'a>(self, rows: &[&'a str], way: Cut) -> Option<Reading<'a>> {
        let rows: Option<_> = rows.iter().map(|row| way.cells(row, self)).collect();
        Some(self.rows(rows?))
    }
}

/// A way to cut a row into cells.
#[derive(Clone, Copy)]
pub(super) enum Cut {
    /// `x,o,`
    Between(char),
    /// `x,o,.,`
    Before(char),
    /// `|x|o|.|`
    Inside(char),
    /// `x o .`
    Words,
    /// `xo.`, with spaces around it.
    Trimmed,
    /// `xo `, where a space is an empty cell.
    Characters,
    /// `x   o`, where a space parts the cells and may be one too.
    EverySecond,
    /// ` x   o `, which is the same with a space in front.
    Padded,
}

impl Cut {
    fn cells<'a>(self, row: &'a str, expected: Expected) -> Option<Vec<&'a str>> {
        match self {
            Self::Between(separator) => Some(row.split(separator).collect()),
            Self::Before(separator) => {
                let row = row.trim_end_matches(' ').strip_suffix(separator)?;
                Self::Between(separator).cells(row, expected)
            }
            Self::Inside(separator) => {
                let row = row.trim_start_matches(' ').strip_prefix(separator)?;
                Self::Before(separator).cells(row, expected)
            }
            Self::Words => {
                let is_cell = |word: &str| word.chars().count() == 1 || expected.is_sign(word);
                let words = row.split_whitespace();
                (row.trim().contains(' ') && words.clone().all(is_cell)).then(|| words.collect())
            }
            Self::Trimmed => Some(characters(row.trim())),
            Self::Characters => Some(characters(row)),
            Self::EverySecond => {
                let all = characters(row);
                let is_spaced = all.iter().skip(1).step_by(2).all(|&gap| gap == " ");
                is_spaced.then(|| all.into_iter().step_by(2).collect())
            }
            Self::Padded => Self::EverySecond.cells(row.strip_prefix(' ')?, expected),
        }
    }
}

/// Each character as a cell. In a row of digits with a zero, or of ones alone, `-1` is one cell.
pub(super) fn characters(row: &str) -> Vec<&str> {
    let is_signed = row.contains('-')
        && (row.contains('0') || row.len() > 3)
        && row.replace("-1", "").chars().all(|c| c == '0' || c == '1');

    row.split_inclusive(|c| c != '-' || !is_signed).collect()
}
