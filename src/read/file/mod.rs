//! A file of boards, read as a stream.

mod candidates;
mod cell_columns;
mod header;
mod layout;
mod likeness;
mod source;
mod survey;

use std::io::Read;

use super::reader::MAX_BYTES;
use super::sheet::{Line, TextError};
use super::{Marks, ReadError, Reader};
use crate::game::Position;
use layout::{Columns, Layout};
use source::{Source, without_comma};
use survey::Survey;

/// The layout and the coding are worked out from this many rows, or from this many bytes.
const SAMPLE_ROWS: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 20;

/// Why a file of boards cannot be read, or no further.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The rows make sense only under this coding.
    #[error(
        "its boards only make sense under another coding (X,O,EMPTY): add --marks {}",
        .0.as_argument()
    )]
    OtherCoding(Marks),
    /// The file is not text, or reading it failed.
    #[error(transparent)]
    Text(#[from] TextError),
}

/// One row of a file: a position, or the reason why it is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    line: u64,
    position: Result<Position, ReadError>,
    label: String,
}

impl Row {
    /// The number of the row's first line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The row's position.
    ///
    /// # Errors
    /// If the row is not a board, or no game reaches it.
    pub fn position(&self) -> Result<Position, &ReadError> {
        self.position.as_ref().copied()
    }

    /// What else the row holds, with spaces between the fields. It may be empty.
    pub fn label(&self) -> &str {
        &self.label
    }
}

/// The rows of a file of boards. It ends after the first error; a bad row is no error.
pub struct Rows<'a> {
    reader: Reader,
    source: Source<'a>,
    layout: Layout,
    /// Each board takes several lines, and an empty line follows it.
    is_drawn: bool,
    header: Option<String>,
    title_lines: Vec<u64>,
    has_failed: bool,
}

impl Reader {
    /// Reads a file with a board in each row, in constant memory.
    ///
    /// The encoding, the separator, a header, titles and labels are found from the first rows.
    ///
    /// ```
    /// let file = "Puzzles\nname;board\nfork;x../.o./..x\nslip;xxx/.../...\n";
    /// let rows: Vec<_> = dooz::read::Reader::new().rows(file.as_bytes())?.flatten().collect();
    ///
    /// assert_eq!((rows[0].label(), rows[0].position().is_ok()), ("fork", true));
    /// assert_eq!((rows[1].line(), rows[1].position().is_ok()), (4, false));
    /// # Ok::<(), dooz::read::FileError>(())
    /// ```
    ///
    /// # Errors
    /// If the input is not text, or only makes sense under other [`Marks`].
    pub fn rows<'a>(&self, input: impl Read + 'a) -> Result<Rows<'a>, FileError> {
        let mut rows = Rows {
            reader: self.clone(),
            source: Source::new(input, self)?,
            layout: Layout::Whole,
            is_drawn: false,
            header: None,
            title_lines: Vec::new(),
            has_failed: false,
        };

        rows.survey()?;
        Ok(rows)
    }
}

impl Rows<'_> {
    /// The lines at the top that were taken for titles, and passed over.
    pub fn title_lines(&self) -> &[u64] {
        &self.title_lines
    }

    /// Works out how the file is laid out, and leaves its first board to be read next.
    fn survey(&mut self) -> Result<(), FileError> {
        let sample = self.sample()?;
        let (numbers, texts): (Vec<u64>, Vec<&str>) = sample
            .iter()
            .filter(|line| !self.source.is_filler(line))
            .filter_map(|line| Some((line.number, without_comma(line.text.as_deref()?))))
            .unzip();

        let survey = Survey::of(&self.reader, &texts);
        if let Some(marks) = survey.better_coding(&self.reader, &texts) {
            return Err(FileError::OtherCoding(marks));
        }

        // A drawing's rule, `---------`, is also an empty board.
        let rules = texts
            .iter()
            .filter(|text| text.trim() == "---------")
            .count();
        self.is_drawn = survey.boards() <= rules && self.source.has_drawing(&sample);

        let above = &numbers[..if self.is_drawn { 0 } else { survey.rows_above }];
        self.header = survey.header_row.map(|row| texts[row].to_owned());
        self.title_lines = above
            .iter()
            .copied()
            .take(survey.header_row.unwrap_or(usize::MAX))
            .collect();
        self.layout = survey.layout;

        let is_below = |line: &Line| !above.contains(&line.number);
        self.source
            .lines
            .put_back(sample.into_iter().filter(is_below));
        Ok(())
    }

    /// The first lines. A board in letters needs no others to be understood, and someone may be
    /// waiting for its answer, so it ends the sample if nothing more has arrived.
    fn sample(&mut self) -> Result<Vec<Line>, TextError> {
        let mut sample = Vec::new();
        let (mut rows, mut bytes) = (0, 0);

        while rows < SAMPLE_ROWS
            && bytes < SAMPLE_BYTES
            && let Some(line) = self.source.next_line()?
        {
            let text = line.text.as_deref().unwrap_or_default();
            let is_row = !self.source.is_filler(&line);
            let is_enough = is_row
                && self.source.lines.is_drained()
                && survey::is_lettered_board(&self.reader, text);

            rows += usize::from(is_row);
            bytes += text.len() + size_of::<Line>();
            sample.push(line);

            if is_enough {
                break;
            }
        }
        Ok(sample)
    }

    fn next_row(&mut self) -> Result<Option<Row>, TextError> {
        let Some(Line { number, text }) = self.next_record()? else {
            return Ok(None);
        };

        let read = match text {
            Some(text) => self.read(without_comma(&text)),
            None => Err(ReadError::TooLong(MAX_BYTES)),
        };
        let (position, label) = match read {
            Ok((position, label)) => (Ok(position), label),
            Err(fault) => (Err(fault), String::new()),
        };
        Ok(Some(Row {
            line: number,
            position,
            label,
        }))
    }

    fn next_record(&mut self) -> Result<Option<Line>, TextError> {
        if self.is_drawn {
            return self.source.next_drawing();
        }

        while let Some(line) = self.source.next_line()? {
            // Files that were joined end to end repeat their header.
            let is_header = self.header.is_some() && line.text == self.header;

            if !is_header && !self.source.is_filler(&line) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Reads a row by the file's layout. Without a header, a row may also have a form of its own.
    fn read(&self, row: &str) -> Result<(Position, String), ReadError> {
        if self.is_drawn {
            return Ok((self.reader.position(row)?, String::new()));
        }

        let fault = match self.layout.read(&self.reader, row) {
            Err(fault) if self.may_have_own_form(row, &fault) => fault,
            read => return read,
        };

        let own = Survey::of(&self.reader, &[row]);
        if own.boards() == 0 || own.layout.has_look_alikes() {
            return Ok((self.reader.small_moves(row, fault)?, String::new()));
        }
        own.layout.read(&self.reader, row)
    }

    fn may_have_own_form(&self, row: &str, fault: &ReadError) -> bool {
        // A row that is one field short or long is a slip, and must not be read another way.
        let is_slip = match &self.layout {
            Layout::Table(table) if let Columns::Cells { width, .. } = table.board => {
                let is_list = row.trim_start().starts_with(['[', '(', '{']);
                !is_list && table.separator.split(row).len().abs_diff(width) <= 1
            }
            _ => false,
        };

        self.header.is_none() && !is_slip && !matches!(fault, ReadError::Impossible(_))
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }

        let row = self.next_row();
        self.has_failed = row.is_err();
        row.map_err(FileError::from).transpose()
    }
}

impl std::fmt::Debug for Rows<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Rows")
            .field("reader", &self.reader)
            .finish_non_exhaustive()
    }
}
