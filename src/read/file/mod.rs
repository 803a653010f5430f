//! A file of boards, read as a stream.

mod candidates;
mod header;
mod layout;
mod survey;

use std::io::Read;

use super::grid::Size;
use super::reader::MAX_BYTES;
use super::sheet::{Line, Lines, TextError};
use super::sign::Sign;
use super::{Marks, ReadError, Reader, drawing};
use crate::game::Position;
use layout::{Columns, Layout};
use survey::Survey;

/// The layout and the coding are worked out from this many rows, or from this many bytes.
const SAMPLE_ROWS: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 20;

/// The most lines in one drawing, or in one list that is printed over several.
const MAX_LINES_OF_A_BOARD: usize = 100;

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
    lines: Lines<'a>,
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
            lines: Lines::new(input)?,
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
            .filter(|line| !self.is_filler(line))
            .filter_map(|line| Some((line.number, line.text.as_deref()?)))
            .unzip();

        let survey = Survey::of(&self.reader, &texts);
        if let Some(marks) = survey.better_coding(&self.reader, &texts) {
            return Err(FileError::OtherCoding(marks));
        }

        if self.holds_drawings(&sample, &texts, &survey) {
            self.is_drawn = true;
            self.lines.put_back(sample.into_iter());
            return Ok(());
        }

        // Where nothing is a board, nothing is a title above one: each row gets its report.
        let is_hopeless = survey.rows_above == texts.len() && survey.header_row.is_none();
        let above = &numbers[..if is_hopeless { 0 } else { survey.rows_above }];

        self.header = survey.header_row.map(|row| texts[row].to_owned());
        self.title_lines = above[..above.len() - usize::from(self.header.is_some())].to_vec();
        self.layout = survey.layout;

        let is_below = |line: &Line| !above.contains(&line.number);
        self.lines.put_back(sample.into_iter().filter(is_below));
        Ok(())
    }

    /// The first lines. Someone may be waiting for an answer to a board in letters, which needs no
    /// others to be understood, so that ends the sample if nothing more has arrived.
    fn sample(&mut self) -> Result<Vec<Line>, TextError> {
        let mut sample: Vec<Line> = Vec::new();
        let (mut rows, mut bytes) = (0, 0);

        while rows < SAMPLE_ROWS
            && bytes < SAMPLE_BYTES
            && let Some(line) = self.next_line()?
        {
            let text = line.text.as_deref().unwrap_or_default();
            let is_plain = self.lines.is_drained() && self.needs_no_context(text);

            rows += usize::from(!self.is_filler(&line));
            bytes += text.len() + size_of::<Line>();
            sample.push(line);

            if is_plain {
                break;
            }
        }
        Ok(sample)
    }

    fn needs_no_context(&self, row: &str) -> bool {
        let layout = Survey::of(&self.reader, &[row]).layout;
        let is_lettered = layout.with_grid(&self.reader, row, |grid, _| {
            let is_letter = |cell: &&str| matches!(Sign::of(cell), Sign::Letter(_) | Sign::Blank);
            grid.cells.len() >= 9 && grid.cells.iter().all(is_letter)
        });

        row.contains(['x', 'X', 'o', 'O', '.']) && matches!(is_lettered, Ok((true, _)))
    }

    fn holds_drawings(&self, sample: &[Line], texts: &[&str], survey: &Survey) -> bool {
        // The rule `---------` is also an empty board.
        let rules = texts
            .iter()
            .filter(|text| text.trim() == "---------")
            .count();
        let is_drawing = |block: &[Line]| {
            let texts: Vec<&str> = block.iter().filter_map(|l| l.text.as_deref()).collect();
            let text = texts.join("\n");
            let is_likely = |(rows, columns): Size| {
                rows == columns
                    || self.reader.expected().size.is_some()
                    || !text.contains([';', '\t'])
                        && !text.contains(",,")
                        && text.matches(',').count() < rows * (columns - 1)
            };
            let size = self.reader.with_grid(&text, Default::default(), |grid, _| {
                grid.cells
                    .iter()
                    .all(|cell| self.reader.expected().is_sign(cell))
                    .then_some(grid.size)
            });

            block.len() > 1
                && size
                    .ok()
                    .flatten()
                    .is_some_and(|size| size.0 <= 8 && size.1 <= 8 && is_likely(size))
        };

        survey.tally.boards <= rules && sample.split(ends_drawing).any(is_drawing)
    }

    /// The next line, joined with those that close its brackets.
    fn next_line(&mut self) -> Result<Option<Line>, TextError> {
        let open_brackets = |text: &str| {
            let count = |brackets: [char; 2]| text.matches(brackets).count();
            count(['[', '{']).saturating_sub(count([']', '}']))
        };

        let Some(line) = self.lines.next()? else {
            return Ok(None);
        };
        let text = line.text.as_deref().unwrap_or_default().trim_start();
        let is_list = text.starts_with(['[', '{'])
            || text.starts_with("array(")
            || text.starts_with("tensor(");

        if !is_list || open_brackets(text) == 0 {
            return Ok(Some(line));
        }

        let reader = &self.reader;
        let is_whole = |text: &str| {
            let is_board = || {
                reader.with_grid(without_comma(text), Default::default(), |grid, _| {
                    grid.size.1 <= 8
                        && grid
                            .cells
                            .iter()
                            .all(|cell| reader.expected().is_sign(cell))
                })
            };
            (open_brackets(text) == 0).then(|| is_board() == Ok(true))
        };
        self.lines
            .join(line, MAX_LINES_OF_A_BOARD, is_whole)
            .map(Some)
    }

    fn is_filler(&self, line: &Line) -> bool {
        let Some(text) = line.text.as_deref() else {
            return false;
        };
        let is_marked = || {
            let first = text.get(..1).unwrap_or_default();
            !first.trim().is_empty()
                && self.reader.expected().marks.is_some_and(|m| m.holds(first))
                && Sign::of(first) == Sign::Other
        };
        let is_rule = || {
            text.contains("--")
                && text.contains(['|', '+', '='])
                && text.chars().all(|c| "-=+|: ".contains(c))
                && self.reader.position(text).is_err()
        };

        line.is_filler() && !is_marked() || matches!(text.trim(), "[" | "]") || is_rule()
    }

    fn next_row(&mut self) -> Result<Option<Row>, TextError> {
        if self.is_drawn {
            return self.next_drawing();
        }

        while let Some(line) = self.next_line()? {
            // Files that were joined end to end repeat their header.
            if self.is_filler(&line) || line.text.is_some() && line.text == self.header {
                continue;
            }

            let read = match &line.text {
                Some(text) => self.read(text),
                None => Err(ReadError::TooLong(MAX_BYTES)),
            };
            return Ok(Some(Row::new(line.number, read)));
        }
        Ok(None)
    }

    /// Reads a row by the file's layout. Without a header, a row may also have a form of its own.
    fn read(&self, row: &str) -> Result<(Position, String), ReadError> {
        let fault = match self.layout.read(&self.reader, without_comma(row)) {
            Err(fault) if self.may_differ(row, &fault) => fault,
            read => return read,
        };

        let own = Survey::of(&self.reader, &[row]);
        let is_spare_cell = matches!(&own.layout, Layout::Table(table)
            if matches!(&table.board, Columns::Cells { look_alikes, .. } if !look_alikes.is_empty()));

        if own.tally.boards == 0 || is_spare_cell {
            return Err(fault);
        }
        own.layout.read(&self.reader, row)
    }

    fn may_differ(&self, row: &str, fault: &ReadError) -> bool {
        let Layout::Table(table) = &self.layout else {
            return !matches!(fault, ReadError::Impossible(_));
        };

        // A row that is one field short or long is a slip, and must not be read another way.
        let is_near = match table.board {
            Columns::Cells { width, .. } => table.separator.split(row).len().abs_diff(width) <= 1,
            Columns::One(_) => false,
        };
        let is_list = row.trim_start().starts_with(['[', '(', '{']);

        !table.has_header && !matches!(fault, ReadError::Impossible(_)) && (is_list || !is_near)
    }

    fn next_drawing(&mut self) -> Result<Option<Row>, TextError> {
        let mut start = None;
        let mut text = String::new();

        loop {
            let line = self.lines.next()?;
            let is_over = line.as_ref().is_none_or(ends_drawing);

            match (line, start) {
                (None, None) => return Ok(None),
                (_, None) if is_over => text.clear(),
                (_, Some(start)) if is_over => {
                    let read = self
                        .reader
                        .position(&text)
                        .map(|position| (position, String::new()));
                    return Ok(Some(Row::new(start, read)));
                }
                (
                    Some(Line {
                        number,
                        text: Some(more),
                    }),
                    _,
                ) => {
                    if !drawing::is_prose(&more, self.reader.expected()) {
                        start = start.or(Some(number));
                    }
                    if text.len() <= MAX_BYTES {
                        text.extend([&more, "\n"]);
                    }
                }
                (line, _) => {
                    let number = line.map_or(0, |line| line.number);
                    return Ok(Some(Row::new(number, Err(ReadError::TooLong(MAX_BYTES)))));
                }
            }
        }
    }
}

fn ends_drawing(line: &Line) -> bool {
    line.text
        .as_deref()
        .is_some_and(|text| text.is_empty() || text.starts_with(['#', '%']))
}

/// An item of a JSON array, without the comma that leads to the next.
fn without_comma(row: &str) -> &str {
    match row.trim_end().strip_suffix(',') {
        Some(item) if item.ends_with(['}', ']']) => item,
        _ => row,
    }
}

impl Row {
    fn new(line: u64, read: Result<(Position, String), ReadError>) -> Self {
        let (position, label) = match read {
            Ok((position, label)) => (Ok(position), label),
            Err(fault) => (Err(fault), String::new()),
        };
        Self {
            line,
            position,
            label,
        }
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
