//! Training logs, as dooz writes them or after a trip through a spreadsheet.

mod columns;

use std::io::Read;

use rustc_hash::FxHashMap;

use super::reader::MAX_BYTES;
use super::sheet::{Line, Lines, TextError};
use crate::train::{Log, Point};
use crate::variant::Variant;
use columns::{Columns, Entry};

/// A log is held in memory, so it may have this many lines and this many bytes of rows.
const MAX_LINES: u64 = 1_000_000;
const MAX_FILE_BYTES: usize = 256 << 20;

/// The header is looked for in this many rows.
const MAX_TITLE_ROWS: usize = 100;

/// Why a file is not a log.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LogError {
    /// No row names the columns.
    #[error(
        "it is not a training log: no header names a column `games` beside one such as `optimal` \
         or `loss`; `dooz train` writes such logs"
    )]
    NoHeader,
    /// Nothing is measured below the header.
    #[error("it has a header, but no measurement below it")]
    NoRows,
    /// No row could be read. This is the first.
    #[error(transparent)]
    OnlyBadRows(BadRow),
    /// The file is past the limits.
    #[error("it is past the limit of {MAX_LINES} lines and {} MB: leave some rows out", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// The file is not text, or reading it failed.
    #[error(transparent)]
    Text(#[from] TextError),
}

/// A row of a log that was left out. It prints with its line and the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct BadRow {
    line: u64,
    reason: String,
}

impl BadRow {
    /// The number of the row's line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// What a log file holds.
#[derive(Clone, Debug)]
pub struct LogFile {
    logs: Vec<Log>,
    bad_rows: Vec<BadRow>,
}

impl LogFile {
    /// The rows that could not be read, and are in no log.
    pub fn bad_rows(&self) -> &[BadRow] {
        &self.bad_rows
    }

    /// A log for each run, in the file's order. There is at least one.
    pub fn into_logs(self) -> Vec<Log> {
        self.logs
    }
}

/// Reads a log file, in any usual encoding, separator, number format and order of columns or rows.
///
/// # Errors
/// If the input is not a log, has no good row, or has over a million lines.
pub fn logs(input: impl Read) -> Result<LogFile, LogError> {
    let mut lines = Lines::new(input)?;
    let (mut columns, header) = find_header(&mut lines)?;
    let rows = rows_below(&mut lines, &header)?;

    columns.learn_decimal_sign(rows.iter().filter_map(|row| row.text.as_deref()));

    let mut entries = Vec::new();
    let mut bad_rows = Vec::new();

    for (index, Line { number, text }) in rows.into_iter().enumerate() {
        let entry = match text {
            Some(text) if index == 0 && is_row_of_units(&text) => Ok(None),
            Some(text) => columns.read(&text),
            None => Err(format!(
                "the row is longer than the limit of {MAX_BYTES} bytes"
            )),
        };

        match entry {
            Ok(entry) => entries.extend(entry),
            Err(reason) => bad_rows.push(BadRow {
                line: number,
                reason,
            }),
        }
    }

    if entries.is_empty() {
        let first = bad_rows.into_iter().next();
        return Err(first.map_or(LogError::NoRows, LogError::OnlyBadRows));
    }
    Ok(LogFile {
        logs: runs(entries),
        bad_rows,
    })
}

fn find_header(lines: &mut Lines) -> Result<(Columns, String), LogError> {
    let mut rows = 0;

    while rows < MAX_TITLE_ROWS
        && let Some(line) = lines.next()?
        && line.number <= MAX_LINES
    {
        rows += usize::from(!line.is_filler());

        if let Some(text) = line.text
            && let Some(columns) = Columns::from_header(&text)
        {
            return Ok((columns, text));
        }
    }
    Err(LogError::NoHeader)
}

fn rows_below(lines: &mut Lines, header: &str) -> Result<Vec<Line>, LogError> {
    let mut rows = Vec::new();
    let mut bytes = 0;

    while let Some(line) = lines.next()? {
        bytes += line.text.as_ref().map_or(MAX_BYTES, String::len);
        if line.number > MAX_LINES || bytes > MAX_FILE_BYTES {
            return Err(LogError::TooLarge);
        }

        if !line.is_filler() && line.text.as_deref() != Some(header) {
            rows.push(line);
        }
    }
    Ok(rows)
}

fn is_row_of_units(row: &str) -> bool {
    !row.contains(char::is_numeric)
}

/// Sorts the rows into runs. A seed that comes to game 0 a second time starts another run.
fn runs(entries: Vec<Entry>) -> Vec<Log> {
    let mut runs: Vec<(Variant, u64, Vec<Point>)> = Vec::new();
    let mut current: FxHashMap<(Variant, u64), (usize, bool)> = FxHashMap::default();

    for Entry { board, seed, point } in entries {
        let (run, has_started) = current.entry((board, seed)).or_insert((runs.len(), false));

        if point.games() == 0 && std::mem::replace(has_started, true) {
            *run = runs.len();
        }
        if *run == runs.len() {
            runs.push((board, seed, Vec::new()));
        }
        runs[*run].2.push(point);
    }

    runs.into_iter()
        .map(|(board, seed, mut points)| {
            points.sort_by_key(Point::games);
            Log::new(board, seed, points)
        })
        .collect()
}
