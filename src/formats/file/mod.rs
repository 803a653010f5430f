//! A file of boards, read as a stream.

mod candidates;
mod cell_columns;
mod drawings;
mod games;
mod header;
mod layout;
mod row;
mod source;
mod survey;

use std::io::Read;

use super::clean::plain;
use super::sheet::{Line, MAX_BYTES, TextError};
use super::{ReadError, Reader};
use crate::game::{Rule, move_list};
use drawings::Drawings;
use games::Games;
use layout::{Columns, Labelled, Layout};
pub use row::{FileError, Row};
use source::{Source, is_sparse_arff, name_arff_columns, without_comma};
use survey::Survey;

/// The layout and the coding are worked out from this many rows, or from this many bytes.
const SAMPLE_ROWS: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 20;

/// The rows of a file of boards. It ends after the first error; a bad row is no error.
pub struct Rows<'a> {
    reader: Reader,
    source: Source<'a>,
    layout: Layout,
    form: Form,
    header: Option<String>,
    title_lines: Vec<u64>,
    guess: Option<String>,
    has_failed: bool,
}

/// What the records of a file are.
#[derive(Clone, Copy)]
enum Form {
    Boards,
    Games,
    Drawn(Drawings),
}

impl Reader {
    /// Reads a file with a board or a list of moves in each row, in constant memory.
    ///
    /// The encoding, the separator, a header, titles and labels are found from the first rows.
    ///
    /// ```
    /// let file = "Puzzles\nname;board\nfork;x../.o./..x\nslip;xxx/.../...\n";
    /// let rows: Vec<_> = dooz::formats::Reader::new().rows(file.as_bytes())?.flatten().collect();
    ///
    /// assert_eq!((rows[0].label(), rows[0].position().is_ok()), ("fork", true));
    /// assert_eq!((rows[1].line(), rows[1].position().is_ok()), (4, false));
    /// # Ok::<(), dooz::formats::FileError>(())
    /// ```
    ///
    /// # Errors
    /// If the input is not text, only makes sense under other [`Marks`](super::Marks), or leaves
    /// the size of its boards open.
    pub fn rows<'a>(&self, input: impl Read + 'a) -> Result<Rows<'a>, FileError> {
        let mut rows = Rows {
            reader: self.clone(),
            source: Source::new(input, self)?,
            layout: Layout::Whole,
            form: Form::Boards,
            header: None,
            title_lines: Vec::new(),
            guess: None,
            has_failed: false,
        };

        rows.survey()?;
        Ok(rows)
    }

    /// Like [`rows`](Self::rows), for boards of up to 20×20 under `rule`. See [`Row::any_position`].
    ///
    /// # Errors
    /// As for [`rows`](Self::rows).
    pub fn any_rows<'a>(&self, input: impl Read + 'a, rule: Rule) -> Result<Rows<'a>, FileError> {
        self.under(rule).rows(input)
    }
}

impl Rows<'_> {
    /// The lines at the top that were taken for titles, and passed over.
    pub fn title_lines(&self) -> &[u64] {
        &self.title_lines
    }

    /// What the file left open and how it was taken, as a sentence for its reader to check.
    pub fn guess(&self) -> Option<&str> {
        self.guess.as_deref()
    }

    /// Works out how the file is laid out, and leaves its first board to be read next.
    fn survey(&mut self) -> Result<(), FileError> {
        const SPARSE: &str = "it is sparse ARFF, whose rows leave cells out: \
            save it with a value for every attribute, or as CSV";

        let mut sample = self.sample()?;
        if is_sparse_arff(&sample) {
            return Err(FileError::Unclear(SPARSE.into()));
        }
        name_arff_columns(&mut sample);

        let (numbers, texts): (Vec<u64>, Vec<&str>) = sample
            .iter()
            .filter(|line| !self.source.is_filler(line))
            .filter_map(|line| Some((line.number, without_comma(line.text.as_deref()?))))
            .unzip();

        let survey = Survey::of(&self.reader, &texts);
        let (mut header_row, mut rows_above) = (survey.header_row, survey.rows_above);

        // A drawing's rule, `---------`, is also an empty board.
        let rules = texts
            .iter()
            .filter(|text| text.trim().bytes().all(|byte| byte == b'-'));
        let has_boards = survey.boards() > rules.count();

        if let Some(drawings) = Drawings::find(&self.reader, &sample, has_boards) {
            (self.form, header_row, rows_above) = (Form::Drawn(drawings), None, 0);
        } else if let Some(games) = Games::find(&self.reader, &texts, survey.boards()) {
            self.settle_board_of(&games)?;
            (header_row, rows_above) = (games.header_row, games.rows_above);
            (self.form, self.layout) = (Form::Games, games.layout);
        } else {
            self.settle_cells_of(&survey, &texts)?;
            self.layout = survey.layout;
        }

        let above = &numbers[..rows_above];
        self.header = header_row.map(|row| texts[row].to_owned());
        self.title_lines = above[..header_row.unwrap_or(rows_above)].to_vec();

        let is_below = |line: &Line| !above.contains(&line.number);
        self.source
            .lines
            .put_back(sample.into_iter().filter(is_below));
        Ok(())
    }

    /// Games do not say how large their board is. Only whole games of 3×3 need no telling.
    fn settle_board_of(&mut self, games: &Games) -> Result<(), FileError> {
        const FROM_ZERO: &str =
            "its rows are lists of moves that count the cells from 0: write cell numbers from 1";
        const NO_SIZE: &str = "its rows are lists of moves: \
            give their board with --size ROWSxCOLS, and -k if that is not the default";
        const CLASSIC: &str = "The rows are lists of moves, and were played on 3x3. \
            For another board, give --size.";

        if games.count_from_zero(&self.reader) {
            return Err(FileError::Unclear(FROM_ZERO.into()));
        }
        if self.reader.size.is_none() {
            self.reader.size = Some((3, 3));
            self.guess = Some(CLASSIC.into());

            if !games.are_finished(&self.reader) {
                return Err(FileError::Unclear(NO_SIZE.into()));
            }
        }
        Ok(())
    }

    fn settle_cells_of(&mut self, survey: &Survey, rows: &[&str]) -> Result<(), FileError> {
        if let Some(side) = survey.smaller_side(&self.reader, rows) {
            return Err(FileError::Unclear(format!(
                "its rows leave open which numbers are cells and which are labels: \
                 give --size ROWSxCOLS, such as --size {side}x{side}"
            )));
        }
        if let Some(marks) = survey.better_coding(&self.reader, rows) {
            return Err(FileError::OtherCoding(marks));
        }

        self.guess = survey.guessed_cells().map(|(first, last)| {
            format!(
                "Columns {} to {} were taken for the cells. \
                 If others are, call them c1, c2, … in a header.",
                first + 1,
                last + 1
            )
        });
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

    fn row(&self, Line { number, text }: Line) -> Row {
        let text = text.ok_or(ReadError::TooLong(MAX_BYTES));
        Row::new(
            number,
            text.and_then(|text| self.read(without_comma(&text))),
        )
    }

    fn next_record(&mut self) -> Result<Option<Line>, TextError> {
        if let Form::Drawn(drawings) = self.form {
            return drawings.next(&self.reader, &mut self.source.lines);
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
    fn read(&self, row: &str) -> Result<Labelled, ReadError> {
        let board = match self.form {
            Form::Drawn(_) => return Ok((self.reader.read(row)?, String::new())),
            Form::Games if let Some(game) = self.game(row, true) => return game,
            _ => self.layout.read(&self.reader, row),
        };

        let fault = match board {
            Err(_) if let Some(game) = self.game(row, false) => return game,
            Err(fault) if self.may_have_own_form(row, &fault) => fault,
            read => return read,
        };

        let own = Survey::of(&self.reader, &[row]);
        if own.boards() == 0 || own.layout.look_alikes() > 0 {
            return Err(fault);
        }
        own.layout.read(&self.reader, row)
    }

    /// Reads a row as a list of moves, if it is one. Among boards, numbers are not moves.
    fn game(&self, row: &str, expects_numbers: bool) -> Option<Result<Labelled, ReadError>> {
        let (list, notes, label) = self.layout.list(&self.reader, row).ok()?;
        let is_list = move_list::is_list(&plain(&list), expects_numbers);

        is_list.then(|| Ok((self.reader.game(&list, notes)?, label)))
    }

    fn may_have_own_form(&self, row: &str, fault: &ReadError) -> bool {
        // A row that is one field short or long is a slip, and must not be read another way.
        let is_slip = match &self.layout {
            Layout::Table(table) if let Columns::Cells(cells) = &table.board => {
                let is_list = row.trim_start().starts_with(['[', '(', '{']);
                !is_list && table.separator.split(row).len().abs_diff(cells.width) <= 1
            }
            _ => false,
        };

        self.header.is_none() && !is_slip && !fault.is_about_play()
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }

        let record = self.next_record().transpose()?;
        self.has_failed = record.is_err();
        Some(record.map(|line| self.row(line)).map_err(FileError::from))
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
