//! From the text of one board to a position.

use super::clean::{plain, unquoted};
use super::grid::{self, Expected, Grid, Size};
use super::notes::{Notes, side_after_list, split_off_side};
use super::object::Object;
use super::sheet::MAX_BYTES;
use super::{Marks, ReadError, drawing, list};
use crate::game::{Board, Mark, Position, Rule, State};

/// Reads one board in any of the forms that a [`Reader`] knows, for three in a row.
///
/// # Errors
/// If the text is not a board, or no game reaches it.
pub fn position(text: &str) -> Result<Position, ReadError> {
    Reader::new().position(text)
}

/// Reads boards. Each setting takes a value or an `Option`; what is not set comes from the text.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub(super) size: Option<Size>,
    pub(super) k: Option<usize>,
    pub(super) to_move: Option<Mark>,
    pub(super) marks: Option<Marks>,
    /// Boards with a side over 8 are read only if there is a rule for them.
    pub(super) rule: Option<Rule>,
}

impl Reader {
    /// A reader with nothing set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only boards of these rows and columns. Otherwise a board gives its own size, and
    /// cells with nothing between the rows must fill a square.
    #[must_use]
    pub fn with_size(self, size: impl Into<Option<(usize, usize)>>) -> Self {
        let size = size.into();
        Self { size, ..self }
    }

    /// Sets how many marks in a row win. Otherwise it is what the text says, or three.
    #[must_use]
    pub fn with_k(self, k: impl Into<Option<usize>>) -> Self {
        let k = k.into();
        Self { k, ..self }
    }

    /// Sets the side to move. Otherwise X started, unless the marks or the text say that O did.
    #[must_use]
    pub fn with_to_move(self, to_move: impl Into<Option<Mark>>) -> Self {
        let to_move = to_move.into();
        Self { to_move, ..self }
    }

    /// Sets the coding. Otherwise cells hold letters, or 1 for X, −1 or 2 for O, and 0.
    #[must_use]
    pub fn with_marks(self, marks: impl Into<Option<Marks>>) -> Self {
        let marks = marks.into();
        Self { marks, ..self }
    }

    /// Reads one board: typed as `xo./.x./...` or much like it, drawn as a grid, written as a
    /// list, or printed by dooz. The side to move may follow, as in `xo./.x./... o`.
    /// Where the size is set, it may also be a list of moves, such as `b2a1c3` or `5 1 9`.
    ///
    /// # Errors
    /// If the text is not a board, is longer than 65,536 bytes, or no game reaches it.
    pub fn position(&self, text: &str) -> Result<Position, ReadError> {
        if let Some((rows, columns)) = self.size {
            Board::new(rows, columns, 1)?;
        }
        small(&self.read(text)?)
    }

    /// Like [`position`](Self::position), for boards of up to 20×20 under `rule`.
    ///
    /// # Errors
    /// If the text is not a board or a list of moves, or no game reaches it.
    pub fn any_position(&self, text: &str, rule: Rule) -> Result<State, ReadError> {
        self.under(rule).read(text)
    }

    pub(super) fn under(&self, rule: Rule) -> Self {
        Self {
            rule: Some(rule),
            ..self.clone()
        }
    }

    pub(super) fn read(&self, text: &str) -> Result<State, ReadError> {
        if text.len() > MAX_BYTES {
            return Err(ReadError::TooLong(MAX_BYTES));
        }

        let drawn = self.with_grid(text, Notes::default(), |grid, notes| {
            self.build(grid, notes)
                .map_err(|cause| self.naming_marks(cause, grid, notes))
        });

        drawn.flatten().or_else(|fault| {
            let list = Object::parse(text).and_then(|record| record.moves());
            let list = list.as_deref().unwrap_or(text);

            if !self.is_game(list) {
                return Err(fault);
            }
            self.game(list, Notes::default())
        })
    }

    /// Cuts `text` into cells, and hands them to `then`.
    pub(super) fn with_grid<T>(
        &self,
        text: &str,
        mut notes: Notes,
        then: impl FnOnce(&Grid, Notes) -> T,
    ) -> Result<T, ReadError> {
        let from_object = match Object::alone_in(text)? {
            Some(record) => {
                notes = record.notes()?;
                record.board()?
            }
            None => None,
        };
        let text = plain(from_object.as_deref().unwrap_or(text));
        let text = drawing::without_highlights(unquoted(&text));

        let grid = self.cut(&text, &mut notes).or_else(|fault| {
            let (board, side) = split_off_side(&text)
                .filter(|_| !matches!(fault, ReadError::Unclear(_)))
                .ok_or_else(|| self.blame(&text, fault))?;
            notes.to_move = Some(side);
            self.cut(board, &mut notes)
        })?;
        Ok(then(&grid, notes))
    }

    pub(super) fn expected(&self) -> Expected<'_> {
        Expected {
            size: self.size,
            marks: self.marks.as_ref(),
        }
    }

    /// To count the cells of a sentence would only confuse.
    fn blame(&self, text: &str, fault: ReadError) -> ReadError {
        let letters = text.matches(char::is_alphabetic);
        let strange = letters
            .filter(|letter| !self.expected().is_sign(letter))
            .count();

        if matches!(fault, ReadError::CellCount(_)) && strange * 2 > text.trim().len() {
            ReadError::NoBoard
        } else {
            fault
        }
    }

    fn cut<'a>(&self, text: &'a str, notes: &mut Notes) -> Result<Grid<'a>, ReadError> {
        let expected = self.expected();
        let one_line = text.trim_matches('\n');

        // Around a row of letters and spaces, empty lines may be empty rows.
        let is_trimmed = text.lines().count() > 2 && one_line.chars().all(|c| "xoXO ".contains(c));

        if !one_line.contains('\n') && !is_trimmed {
            let listed = list::read(one_line, expected);
            notes.to_move = listed
                .as_ref()
                .and(side_after_list(one_line))
                .or(notes.to_move);
            return listed.unwrap_or_else(|| grid::from_line(one_line, expected));
        }

        let lines: Vec<&str> = text.lines().collect();
        let is_prose = |line: &&str| drawing::is_prose(line, expected);
        let is_written = |line: &&&str| !line.trim().is_empty();
        let parts: Vec<&[&str]> = lines
            .split(is_prose)
            .filter(|part| part.iter().any(|line| is_written(&line)))
            .collect();
        let is_drawn = |part: &&[&str]| !part.concat().contains(['[', '(', '{']);
        let is_tall = |part: &&[&str]| part.iter().filter(is_written).count() > 1;
        let drawings = parts.iter().copied().filter(is_drawn).filter(is_tall);

        for caption in lines.iter().copied().filter(is_prose) {
            notes.take_from(caption);
        }

        match parts[..] {
            [part] if is_drawn(&part) => {
                let grid = drawing::from_lines(part, expected)?;
                drawing::check_shape(&grid, &lines, expected)?;
                Ok(grid)
            }
            _ if drawings.count() > 1 => Err(ReadError::Unclear(drawing::SEVERAL.to_owned())),
            _ => list::read(text, expected).unwrap_or(Err(ReadError::NoBoard)),
        }
    }
}

/// The position, if its board is small.
pub(super) fn small(position: &State) -> Result<Position, ReadError> {
    let (rows, columns) = position.board().size();

    Board::new(rows, columns, 1)?;
    position.small().ok_or(ReadError::NoBoard)
}
