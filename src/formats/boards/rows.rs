//! A file of boards, read as a stream.

use std::io::Read;

use super::candidates::resembles_cells;
use super::marks::resembles_board;
use super::reader::Reader;
use super::source;
use super::survey::Survey;
use super::table::Layout;
use crate::formats::error::ReadError;
use crate::formats::sheet::{LOST_LETTER, Line, Lines, MAX_BYTES};
use crate::game::{Note, State};

/// The layout and the coding are worked out from this many rows, or from this many bytes.
const SAMPLE_ROWS: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 20;

/// One row of a file.
#[derive(Debug)]
pub struct Row {
    /// The number of the row's first line, counted from 1.
    pub line: u64,
    /// The row's position, or why it is none.
    pub state: Result<State, ReadError>,
    /// What else the row holds, with spaces between the fields. It may be empty.
    pub label: String,
    /// What was assumed. Each note comes once in a file, and those on all of it with the first row.
    pub notes: Vec<Note>,
}

struct Rows<'a> {
    reader: Reader,
    lines: Lines<'a>,
    layout: Layout,
    /// In a file of drawings, how many empty lines part the rows of each.
    spacing: Option<usize>,
    header: Option<String>,
    /// The notes so far, and how many of them have gone out with a row.
    notes: Vec<Note>,
    told: usize,
}

impl Reader {
    /// Reads a file with a board or a list of moves in each row, in constant memory.
    ///
    /// The separator, a header, titles and labels are found from the first rows. The rows end
    /// after the first error; a bad row is no error.
    ///
    /// ```
    /// let file = "Puzzles\nname;board\nfork;x../.o./..x\nslip;xxx/.../...\n";
    /// let reader = dooz::formats::Reader::default();
    /// let rows: Vec<_> = reader.rows(file.as_bytes())?.flatten().collect();
    ///
    /// assert_eq!((rows[0].label.as_str(), rows[0].state.is_ok()), ("fork", true));
    /// assert_eq!((rows[1].line, rows[1].state.is_ok()), (4, false));
    /// # Ok::<(), dooz::formats::ReadError>(())
    /// ```
    pub fn rows<'a, R: Read + 'a>(
        &self,
        input: R,
    ) -> Result<impl Iterator<Item = Result<Row, ReadError>> + use<'a, R>, ReadError> {
        let mut rows: Rows<'a> = Rows {
            reader: self.clone(),
            lines: Lines::new(input)?,
            layout: Layout::default(),
            spacing: None,
            header: None,
            notes: Vec::new(),
            told: 0,
        };
        rows.survey()?;

        let mut has_failed = false;
        Ok(std::iter::from_fn(move || {
            let entry = (!has_failed).then(|| rows.next_entry())?.transpose()?;
            has_failed = entry.is_err();
            Some(entry.map(|entry| rows.row(entry)))
        }))
    }
}

impl Rows<'_> {
    /// Works out how the file is laid out, and leaves its first board to be read next.
    fn survey(&mut self) -> Result<(), ReadError> {
        let mut sample = self.sample()?;
        let is_arff = source::name_arff_columns(&mut sample)?;

        let is_row = |line: &&Line| line.text.is_some() && !source::is_filler(line, &self.reader);
        let rows = sample.iter().filter(is_row);
        let (numbers, rows): (Vec<u64>, Vec<&str>) =
            rows.map(|it| (it.number, it.as_str())).unzip();
        let survey = Survey::of(&self.reader, &rows, is_arff);

        // A drawing's rule, `---------`, is also an empty board.
        let rules = rows.iter().filter(|it| it.trim().chars().all(|c| c == '-'));
        let has_boards = survey.best().boards > rules.count();
        self.spacing = source::drawings(&self.reader, &sample, has_boards);

        if self.spacing.is_none() {
            let note;
            (self.layout, note) = survey.choose(&mut self.reader)?;
            self.header = self.layout.header_row.map(|row| rows[row].to_owned());

            // Where nothing is a board, nothing is a title above one: each row gets its report.
            let has_rows = survey.best().shapes > 0 || self.layout.holds_games;
            let titles = rows.iter().take_while(|row| has_rows && self.is_title(row));
            let titles = &numbers[..self.layout.header_row.unwrap_or_else(|| titles.count())];

            self.notes.extend(titles.last().copied().map(Note::Titles));
            self.notes.extend(note);
            sample.retain(|line| !titles.contains(&line.number));
        }

        self.lines.put_back(sample.into_iter());
        Ok(())
    }

    /// Whether a row at the top is a title. A botched board or game is not: it must be reported.
    fn is_title(&self, row: &str) -> bool {
        let fields = self.layout.split(&self.reader, row);
        let read = self.layout.read(&self.reader, &fields);
        let mut words = row.split([',', ';', '\t', ' ']);
        let is_game = self.layout.holds_games && matches!(read, Err(ReadError::Moves(..)));

        read.is_err()
            && !is_game
            && self.reader.noted(row).is_err()
            && !resembles_board(row)
            && !resembles_cells(&fields, self.reader.expected())
            && !words.any(|word| word.len() > 6 && resembles_board(word))
    }

    /// The first entries. A board in letters needs no others to be understood, and someone may be
    /// waiting for its answer, so it ends the sample if nothing more has arrived.
    fn sample(&mut self) -> Result<Vec<Line>, ReadError> {
        let (mut sample, mut rows, mut bytes) = (Vec::new(), 0, 0);

        let is_lettered = |row: &str| {
            let fewest = if row.contains(char::is_numeric) { 9 } else { 1 };
            row.contains(['x', 'X', 'o', 'O', '.'])
                && Survey::of(&self.reader, &[row], false).best().letters >= fewest
        };

        while rows < SAMPLE_ROWS
            && bytes < SAMPLE_BYTES
            && let Some(line) = source::next_entry(&mut self.lines, &self.reader)?
        {
            let is_row = !source::is_filler(&line, &self.reader);
            let is_enough = is_row && self.lines.is_drained() && is_lettered(line.as_str());

            rows += usize::from(is_row);
            bytes += line.as_str().len() + size_of::<Line>();
            sample.push(line);

            if is_enough {
                break;
            }
        }
        Ok(sample)
    }

    fn next_entry(&mut self) -> Result<Option<Line>, ReadError> {
        if let Some(spacing) = self.spacing {
            return source::next_drawing(&mut self.lines, &self.reader, spacing);
        }

        while let Some(line) = source::next_entry(&mut self.lines, &self.reader)? {
            // The header comes first, and again where files were joined end to end.
            let is_header = self.header.is_some() && line.text == self.header;

            if !is_header && !source::is_filler(&line, &self.reader) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn row(&mut self, entry: Line) -> Row {
        let (read, label) = match &entry.text {
            None => (Err(ReadError::TooLong(MAX_BYTES)), String::new()),
            Some(drawing) if self.spacing.is_some() => (self.reader.noted(drawing), String::new()),
            Some(row) => {
                let fields = self.layout.split(&self.reader, row);
                let label = self.layout.label(&fields);
                (self.layout.read(&self.reader, &fields), label)
            }
        };

        let state = read.map(|(state, mut notes)| {
            notes.extend(label.contains(LOST_LETTER).then_some(Note::LostLetter));
            notes.retain(|note| !self.notes.contains(note));
            self.notes.extend(notes);
            state
        });

        let told = std::mem::replace(&mut self.told, self.notes.len());
        Row {
            line: entry.number,
            state,
            label,
            notes: self.notes[told..].to_vec(),
        }
    }
}
