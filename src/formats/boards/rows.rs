//! A file of boards, read as a stream.

use std::io::Read;

use super::grid::Grid;
use super::reader::{Noted, Reader};
use super::source;
use super::survey::{Plan, Survey};
use crate::formats::error::ReadError;
use crate::formats::sheet::{Fields, LOST_LETTER, Line, Lines, MAX_BYTES, TextError};
use crate::game::{Note, State, move_list};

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

/// The rows of a file of boards. It ends after the first error; a bad row is no error.
pub struct Rows<'a> {
    reader: Reader,
    lines: Lines<'a>,
    plan: Option<Plan>,
    /// A file of drawings has no plan, but so many empty lines between the rows of each.
    spacing: usize,
    header: Option<String>,
    /// The notes so far, and how many of them have gone out with a row.
    notes: Vec<Note>,
    told: usize,
    has_failed: bool,
}

impl Reader {
    /// Reads a file with a board or a list of moves in each row, in constant memory.
    ///
    /// The separator, a header, titles and labels are found from the first rows.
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
    ///
    /// # Errors
    /// If the input is not text, makes sense only in another coding, or leaves its size open.
    pub fn rows<'a>(&self, input: impl Read + 'a) -> Result<Rows<'a>, ReadError> {
        let mut rows = Rows {
            reader: self.clone(),
            lines: Lines::new(input)?,
            plan: None,
            spacing: 0,
            header: None,
            notes: Vec::new(),
            told: 0,
            has_failed: false,
        };
        rows.survey().map(|()| rows)
    }
}

impl Rows<'_> {
    /// Works out how the file is laid out, and leaves its first board to be read next.
    fn survey(&mut self) -> Result<(), ReadError> {
        let mut sample = self.sample()?;
        let is_arff = source::name_arff_columns(&mut sample)?;

        let is_row = |line: &Line| line.text.is_some() && !source::is_filler(line, &self.reader);
        let places: Vec<usize> = (0..sample.len())
            .filter(|&it| is_row(&sample[it]))
            .collect();
        let texts: Vec<&str> = places.iter().map(|&it| sample[it].as_str()).collect();
        let survey = Survey::of(&self.reader, &texts, is_arff);

        // A drawing's rule, `---------`, is also an empty board.
        let rules = texts
            .iter()
            .filter(|it| it.trim().chars().all(|c| c == '-'));
        let has_boards = survey.tally.boards > rules.count();

        if let Some(spacing) = source::drawings(&self.reader, &sample, has_boards) {
            self.spacing = spacing;
        } else {
            let plan = survey.plan()?;
            let above = &places[..plan.rows_above];
            let titles = &above[..plan.layout.header_row.unwrap_or(above.len())];

            if let Some((&first, &last)) = titles.first().zip(titles.last()) {
                (self.notes).push(Note::Titles(sample[first].number, sample[last].number));
            }
            if let Some(Note::Board(_)) = plan.note {
                self.reader.board.size = Some((3, 3));
            }

            self.notes.extend(plan.note.clone());
            self.header = plan.layout.header_row.map(|row| texts[row].to_owned());
            self.plan = Some(plan);
            above
                .iter()
                .for_each(|&it| sample[it].text = Some(String::new()));
        }

        self.lines.put_back(sample.into_iter());
        Ok(())
    }

    /// The first entries. A board in letters needs no others to be understood, and someone may be
    /// waiting for its answer, so it ends the sample if nothing more has arrived.
    fn sample(&mut self) -> Result<Vec<Line>, TextError> {
        let (mut sample, mut rows, mut bytes) = (Vec::new(), 0, 0);

        let is_lettered = |row: &str| {
            let tally = Survey::of(&self.reader, &[row], false).tally;
            let has_numbers = row.contains(|c: char| c.is_ascii_digit());
            row.contains(['x', 'X', 'o', 'O', '.'])
                && tally.letters > if has_numbers { 8 } else { 0 }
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

    fn next_entry(&mut self) -> Result<Option<Line>, TextError> {
        if self.plan.is_none() {
            return source::next_drawing(&mut self.lines, &self.reader, self.spacing);
        }

        while let Some(line) = source::next_entry(&mut self.lines, &self.reader)? {
            // Files that were joined end to end repeat their header.
            let is_header = self.header.is_some() && line.text == self.header;

            if !is_header && !source::is_filler(&line, &self.reader) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn row(&mut self, entry: Line) -> Row {
        let (read, label) = match (&entry.text, &self.plan) {
            (None, _) => (Err(ReadError::TooLong(MAX_BYTES)), String::new()),
            (Some(drawing), None) => (self.reader.noted(drawing), String::new()),
            (Some(row), Some(plan)) => {
                let fields = plan.layout.split(&self.reader, row);

                match read(&self.reader, plan, &fields) {
                    // Without a header, a row in brackets or in one piece may have its own form.
                    Err(_)
                        if self.header.is_none()
                            && (fields.len() == 1 || row.starts_with(['[', '(', '{']))
                            && let Ok(whole) = self.reader.noted(row) =>
                    {
                        (Ok(whole), String::new())
                    }
                    read => (read, plan.layout.label(&fields)),
                }
            }
        };

        let state = read.map(|(state, notes)| {
            for note in notes
                .into_iter()
                .chain(label.contains(LOST_LETTER).then_some(Note::LostLetter))
            {
                if !self.notes.contains(&note) {
                    self.notes.push(note);
                }
            }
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

/// Reads a row as what the file holds, or else as the other. Among boards, numbers are not moves.
fn read(reader: &Reader, plan: &Plan, fields: &Fields) -> Result<Noted, ReadError> {
    let build = |grid: &Grid, stated| reader.build(grid, stated);
    let board = || plan.layout.with_grid(reader, fields, build)?;
    let game = || {
        let (list, stated) = plan.layout.list(reader, fields)?;
        move_list::is_list(&list, plan.is_games).then(|| reader.game(&list, stated))
    };

    if plan.is_games {
        game().unwrap_or_else(board)
    } else {
        board().or_else(|fault| game().unwrap_or(Err(fault)))
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }

        let entry = self.next_entry().transpose()?;
        self.has_failed = entry.is_err();
        Some(entry.map(|entry| self.row(entry)).map_err(ReadError::from))
    }
}
