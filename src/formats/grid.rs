//! Cutting a typed board into rows and cells.
//!
//! A space may part two cells or be one, so a text can have several readings. Each is tried. The
//! first that has the size asked for, or else is square, wins; failing that, the first rectangle.

use super::sign::Sign;
use super::{Marks, ReadError};
use crate::game::text::counted;

/// The rows and the columns of a board.
pub(super) type Size = (usize, usize);

pub(super) type Rows<'a> = Vec<Vec<&'a str>>;

/// The text of each cell, in reading order.
#[derive(Debug)]
pub(super) struct Grid<'a> {
    pub(super) size: Size,
    pub(super) cells: Vec<&'a str>,
}

/// What is known of a board before it is read.
#[derive(Clone, Copy)]
pub(super) struct Expected<'a> {
    pub(super) size: Option<Size>,
    pub(super) marks: Option<&'a Marks>,
}

impl<'a> Grid<'a> {
    /// Cells with nothing between the rows: they fill `size`, or else a square.
    pub(super) fn from_cells(cells: Vec<&'a str>, size: Option<Size>) -> Result<Self, ReadError> {
        let (count, side) = (cells.len(), cells.len().isqrt());

        match size {
            _ if count == 0 => Err(ReadError::NoBoard),
            Some(size) if size.0.checked_mul(size.1) == Some(count) => Ok(Self { size, cells }),
            Some(size) => Err(ReadError::WrongSize {
                found: counted(count as u64, "cell"),
                size,
            }),
            None if side > 1 && side * side == count => Ok(Self {
                size: (side, side),
                cells,
            }),
            None => Err(ReadError::CellCount(count)),
        }
    }

    pub(super) fn from_rows(mut rows: Rows<'a>, size: Option<Size>) -> Result<Self, ReadError> {
        if rows.len() <= 1 {
            return Self::from_cells(rows.pop().unwrap_or_default(), size);
        }
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(ReadError::Ragged);
        }

        let found = (rows.len(), rows[0].len());
        match size {
            _ if found.1 == 0 => Err(ReadError::NoBoard),
            Some(size) if size != found => Err(ReadError::WrongSize {
                found: format!("{} of {}", counted(found.0 as u64, "row"), found.1),
                size,
            }),
            _ => Ok(Self {
                size: found,
                cells: rows.concat(),
            }),
        }
    }

    pub(super) fn is_square(&self) -> bool {
        self.size.0 == self.size.1 && self.size.0 >= 3
    }
}

/// The most likely of several readings, or the first one's fault.
pub(super) fn best<'a>(
    readings: impl IntoIterator<Item = Result<Grid<'a>, ReadError>>,
) -> Result<Grid<'a>, ReadError> {
    let mut fallback: Result<Grid, _> = Err(ReadError::NoBoard);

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

/// Reads a board that is written on one line.
pub(super) fn from_line<'a>(line: &'a str, expected: Expected) -> Result<Grid<'a>, ReadError> {
    if line.contains('/') {
        let rows: Vec<&str> = line.trim_matches('/').split('/').collect();
        return from_row_texts(&rows, expected);
    }

    let rows_between = |separator: char| {
        let rows: Vec<&str> = line
            .trim()
            .trim_matches(separator)
            .split(separator)
            .collect();
        let grid = from_row_texts(&rows, expected).ok()?;
        let are_rows = grid.size.0 == rows.len() && !rows.iter().any(|row| expected.is_sign(row));

        (are_rows && grid.size.0.min(grid.size.1) >= 3).then_some(Ok(grid))
    };
    let separators = [';', '|', ',', '\t', ' '].into_iter();

    // Rows come first: `xo.;.x.;...` must not be taken for three strange cells.
    best(
        separators
            .filter(|&separator| line.contains(separator))
            .filter_map(rows_between)
            .chain(std::iter::once_with(|| from_row_texts(&[line], expected))),
    )
}

/// Reads a board whose rows have been told apart.
pub(super) fn from_row_texts<'a>(
    rows: &[&'a str],
    expected: Expected,
) -> Result<Grid<'a>, ReadError> {
    let has = |separator: char| {
        rows.iter()
            .any(|row| row.trim_matches(' ').contains(separator))
    };

    if let Some(separator) = ['|', ';', ',', '\t'].into_iter().find(|&c| has(c)) {
        let ways = [
            Cut::Between(separator),
            Cut::Before(separator),
            Cut::Inside(separator),
        ];
        let readings = ways.map(|cut| cut.apply(rows, expected));

        // Only a spare separator makes a cell out of nothing, so trimming one needs a reason.
        if let [Some(Ok(grid)), ..] = &readings
            && grid.size.1 != grid.size.0 + 1
        {
            return best(readings.into_iter().flatten().take(1));
        }
        return best(readings.into_iter().flatten());
    }

    // Three signs or more with spaces between them are not also a wider row with empty cells.
    if rows.len() > 1
        && let Some(Ok(grid)) = Cut::Words.apply(rows, expected)
        && grid.size.1 >= 3
    {
        return Ok(grid);
    }

    let ways = [
        Cut::Words,
        Cut::Trimmed,
        Cut::Characters,
        Cut::EverySecond,
        Cut::Padded,
    ];
    best(ways.iter().filter_map(|cut| cut.apply(rows, expected)))
}

/// Reads rows that stood inside a box, with a space around each cell: `| x   o |`.
pub(super) fn from_padded_rows<'a>(rows: &[&'a str], expected: Expected) -> Option<Grid<'a>> {
    let grid = Cut::Padded.apply(rows, expected)?.ok()?;
    (grid.size.1 >= 3).then_some(grid)
}

impl Expected<'_> {
    pub(super) fn cells(&self) -> Option<usize> {
        self.size
            .map(|(rows, columns)| rows.saturating_mul(columns))
    }

    pub(super) fn is_sign(&self, text: &str) -> bool {
        Sign::of(text) != Sign::Other || self.marks.is_some_and(|marks| marks.holds(text))
    }
}

/// A way to cut a row into cells.
#[derive(Clone, Copy)]
enum Cut {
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
    /// The reading, or `None` if the rows are not written in this way.
    fn apply<'a>(
        self,
        rows: &[&'a str],
        expected: Expected,
    ) -> Option<Result<Grid<'a>, ReadError>> {
        let rows: Option<Rows> = rows.iter().map(|row| self.cells(row, expected)).collect();
        Some(Grid::from_rows(rows?, expected.size))
    }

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
    let is_signed = row.contains("-1")
        && row
            .replace("-1", "")
            .bytes()
            .all(|c| c == b'0' || c == b'1')
        && (row.contains('0') || row.len() > 3);

    let mut cells = Vec::with_capacity(row.len());
    let mut rest = row;

    while let Some(first) = rest.chars().next() {
        let length = if is_signed && first == '-' {
            2
        } else {
            first.len_utf8()
        };
        let (cell, after) = rest.split_at(length);
        cells.push(cell);
        rest = after;
    }
    cells
}
