//! Training logs, as dooz writes them or after a trip through a spreadsheet.

mod columns;

use std::io::Read;

use rustc_hash::FxHashMap;

use super::sheet::{Line, Lines, MAX_BYTES, TextError};
use crate::game::Variant;
use crate::train::log::{Log, Point};
use columns::{Columns, Entry};

/// A log's points are held in memory, so it may have this many lines and this many bytes of rows.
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
    let mut runs = Runs::default();

    // Rows wait only until one of them shows the decimal sign. As a rule, the first does.
    let mut waiting = Vec::new();
    let mut knows_decimal_sign = false;
    let mut bytes = 0;

    while let Some(line) = lines.next()? {
        bytes += line.text.as_ref().map_or(MAX_BYTES, String::len);
        if line.number > MAX_LINES || bytes > MAX_FILE_BYTES {
            return Err(LogError::TooLarge);
        }
        if line.is_filler() || line.text.as_ref() == Some(&header) {
            continue;
        }

        knows_decimal_sign = knows_decimal_sign
            || (line.text.as_deref()).is_some_and(|row| columns.learn_decimal_sign(row));
        waiting.push(line);

        if knows_decimal_sign {
            runs.read(waiting.drain(..), &columns);
        }
    }

    runs.read(waiting, &columns);
    runs.into_file()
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

fn is_row_of_units(row: &str) -> bool {
    !row.contains(char::is_numeric)
}

/// The rows so far, sorted into runs.
#[derive(Default)]
struct Runs {
    logs: Vec<Log>,
    /// For each board and seed: its latest run, and whether that has a row for game 0.
    latest: FxHashMap<(Variant, u64), (u32, bool)>,
    bad_rows: Vec<BadRow>,
    has_rows: bool,
}

impl Runs {
    fn read(&mut self, rows: impl IntoIterator<Item = Line>, columns: &Columns) {
        for Line { number, text } in rows {
            let is_first = !std::mem::replace(&mut self.has_rows, true);
            let entry = match text {
                Some(text) if is_first && is_row_of_units(&text) => Ok(None),
                Some(text) => columns.read(&text),
                None => Err(format!(
                    "the row is longer than the limit of {MAX_BYTES} bytes"
                )),
            };

            match entry {
                Ok(Some(entry)) => self.add(entry),
                Ok(None) => {}
                Err(reason) => self.bad_rows.push(BadRow {
                    line: number,
                    reason,
                }),
            }
        }
    }

    /// A seed that comes to game 0 a second time starts another run.
    fn add(&mut self, Entry { board, seed, point }: Entry) {
        let new = self.logs.len() as u32;
        let (run, has_started) = self.latest.entry((board, seed)).or_insert((new, false));

        if point.games() == 0 && std::mem::replace(has_started, true) {
            *run = new;
        }
        match self.logs.get_mut(*run as usize) {
            Some(log) => log.points.push(point),
            None => self.logs.push(Log::new(board, seed, vec![point])),
        }
    }

    fn into_file(mut self) -> Result<LogFile, LogError> {
        if self.logs.is_empty() {
            let first = self.bad_rows.into_iter().next();
            return Err(first.map_or(LogError::NoRows, LogError::OnlyBadRows));
        }

        for log in &mut self.logs {
            log.points.sort_by_key(Point::games);
        }
        Ok(LogFile {
            logs: self.logs,
            bad_rows: self.bad_rows,
        })
    }
}
