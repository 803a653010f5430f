//! Files with a game or a large board on each line, alone or in a column of a table.

use std::io::Read;

use super::ReadError;
use super::clean::bare_name;
use super::reader::{BOARD_NAMES, MAX_BYTES};
use super::sheet::{Line, Lines, Separator, TextError};

/// What a column that holds lists of moves is called.
const LIST_NAMES: [&str; 2] = ["moves", "opening"];

/// Titles may stand above the header.
const MAX_ROWS_TO_HEADER: usize = 10;

/// The entries of such a file, read as they are asked for. Empty lines and comments are skipped.
///
/// Below a header with a column such as `position` or `moves`, the entries are that column's.
pub struct Entries<'a> {
    lines: Lines<'a>,
    column: Option<(Separator, usize)>,
    /// How many more rows may turn out to be the header.
    header_chances: usize,
}

/// One line's position or list of moves, as it is written.
#[derive(Clone, Debug)]
pub struct Entry {
    line: u64,
    text: Result<String, ReadError>,
}

impl<'a> Entries<'a> {
    /// Starts to read `input`, in any usual encoding.
    ///
    /// # Errors
    /// If it is not text, or reading fails.
    pub fn new(input: impl Read + 'a) -> Result<Self, TextError> {
        Ok(Self {
            lines: Lines::new(input)?,
            column: None,
            header_chances: MAX_ROWS_TO_HEADER,
        })
    }

    fn entry(&self, Line { number, text }: Line) -> Entry {
        let text = text.ok_or(ReadError::TooLong(MAX_BYTES));

        let text = match self.column {
            Some((separator, column)) => text.and_then(|row| {
                let field = separator
                    .split(&row)
                    .get(column)
                    .map(|field| field.to_string());
                field.ok_or(ReadError::NoBoard)
            }),
            None => text,
        };
        Entry { line: number, text }
    }
}

fn column_in(header: &str) -> Option<(Separator, usize)> {
    let mut separators = Separator::ALL.into_iter();
    let separator = separators.find(|separator| separator.is_in(header));
    let separator = separator.unwrap_or(Separator::Character('\t'));

    let names: Vec<String> = separator
        .split(header)
        .iter()
        .map(|name| bare_name(name))
        .collect();
    let mut wanted = BOARD_NAMES.iter().chain(&LIST_NAMES);
    let column = wanted.find_map(|wanted| names.iter().position(|name| name == wanted))?;

    Some((separator, column))
}

impl Iterator for Entries<'_> {
    type Item = Result<Entry, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let line = match self.lines.next().transpose()? {
                Ok(line) if line.is_filler() => continue,
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };

            if self.column.is_none() && self.header_chances > 0 {
                self.header_chances -= 1;
                let header = line.text.as_deref().filter(|text| !text.starts_with('{'));
                self.column = header.and_then(column_in);

                if self.column.is_some() {
                    continue;
                }
            }
            return Some(Ok(self.entry(line)));
        }
    }
}

impl Entry {
    /// The number of its line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Its text.
    ///
    /// # Errors
    /// If the line is too long, or lacks the column.
    pub fn text(&self) -> Result<&str, ReadError> {
        self.text.as_deref().map_err(Clone::clone)
    }
}
