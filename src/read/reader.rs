//! From the text of one board to a position.

use super::clean::{plain, unquoted};
use super::error::excerpt;
use super::grid::{self, Expected, Grid, Size};
use super::marks::decode;
use super::object::Object;
use super::sign::Sign;
use super::{Marks, ReadError, drawing, list};
use crate::game::{Board, Cell, Cells, Mark, Position};

/// The most bytes in the text of one board, and in one row of a file.
pub(super) const MAX_BYTES: usize = 65_536;

/// What a column or a JSON field that holds a board is called, as `bare_name` gives it.
pub(super) const BOARD_NAMES: [&str; 5] = ["position", "board", "state", "cells", "grid"];

/// The same for the side to move.
pub(super) const MOVER_NAMES: [&str; 5] = ["tomove", "mover", "turn", "sidetomove", "toplay"];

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
}

/// What a text says about its board, besides the cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Notes {
    pub(super) to_move: Option<Mark>,
    pub(super) k: Option<usize>,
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
    /// Where the size is set, it may also be a list of moves, such as `b2a1c3`.
    ///
    /// # Errors
    /// If the text is not a board, is longer than 65,536 bytes, or no game reaches it.
    pub fn position(&self, text: &str) -> Result<Position, ReadError> {
        if text.len() > MAX_BYTES {
            return Err(ReadError::TooLong(MAX_BYTES));
        }
        if let Some((rows, columns)) = self.size {
            Board::new(rows, columns, 1)?;
        }

        let drawn = self.with_grid(text, Notes::default(), |grid, notes| {
            self.build(grid, notes)
                .map_err(|cause| self.with_advice(cause, grid, notes))
        });
        drawn
            .flatten()
            .or_else(|fault| self.small_moves(text, fault))
    }

    /// Cuts `text` into cells, and hands them to `then`.
    pub(super) fn with_grid<T>(
        &self,
        text: &str,
        mut notes: Notes,
        then: impl FnOnce(&Grid, Notes) -> T,
    ) -> Result<T, ReadError> {
        let from_object = board_in_object(text, &mut notes)?;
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

        if !one_line.contains('\n') {
            let listed = list::read(one_line, expected);
            notes.to_move = listed
                .as_ref()
                .and(side_after_list(one_line))
                .or(notes.to_move);
            return listed.unwrap_or_else(|| grid::from_line(one_line, expected));
        }

        let lines: Vec<&str> = text.lines().collect();
        let is_prose = |line: &&str| drawing::is_prose(line, expected);
        let mut parts = lines
            .split(is_prose)
            .filter(|part| part.iter().any(|line| !line.trim().is_empty()));

        for caption in lines.iter().copied().filter(is_prose) {
            notes.take_from(caption);
        }

        match (parts.next(), parts.next()) {
            (Some(part), None) if !part.concat().contains(['[', '(', '{']) => {
                let grid = drawing::from_lines(part, expected)?;
                drawing::check_shape(&grid, &lines, expected)?;
                Ok(grid)
            }
            _ => list::read(text, expected).unwrap_or(Err(ReadError::NoBoard)),
        }
    }

    /// The position that the cells stand for.
    pub(super) fn build(&self, grid: &Grid, notes: Notes) -> Result<Position, ReadError> {
        let (rows, columns) = grid.size;

        // The size is checked first and k last, so that a stray word is blamed for its letters.
        Board::new(rows, columns, 1)?;
        let mut sides = [Cells::NONE; 2];
        decode(&grid.cells, self.marks.as_ref(), |index, mark| {
            sides[mark as usize].insert(Cell::from_index(index));
        })?;
        let [x, o] = sides;
        let board = Board::new(rows, columns, self.k.or(notes.k).unwrap_or(3))?;

        Ok(Position::from_marks(
            board,
            x,
            o,
            self.to_move.or(notes.to_move),
        )?)
    }

    /// Names a coding under which refused cells make sense, unless they look like a slip.
    fn with_advice(&self, cause: ReadError, grid: &Grid, notes: Notes) -> ReadError {
        let fitting = Marks::candidates(grid.cells.iter().copied())
            .into_iter()
            .filter_map(|marks| {
                let reader = self.clone().with_marks(marks.clone());
                Some((reader.build(grid, notes).ok()?, marks))
            })
            .min_by_key(|(position, _)| !x_started(position));

        match fitting {
            Some((_, marks)) if self.marks.is_none() => ReadError::OtherCoding {
                cause: Box::new(cause),
                marks: Box::new(marks),
            },
            _ => cause,
        }
    }
}

impl Notes {
    /// The k that a field gives, if it is filled in.
    pub(super) fn k_named(text: &str) -> Result<Option<usize>, ReadError> {
        match Sign::of(&plain(text)) {
            Sign::Blank => Ok(None),
            Sign::Number(k @ 0..) => Ok(Some(k as usize)),
            _ => Err(ReadError::LineLength(excerpt(text))),
        }
    }

    /// Takes what a caption such as `4x4 k4, O to move` says. The first caption to say it counts.
    fn take_from(&mut self, caption: &str) {
        let caption = caption.to_lowercase();
        let words: Vec<&str> = caption
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();

        let side = words.windows(3).find_map(|words| match *words {
            [side, "to", "move" | "play"] | ["to", "move" | "play", side] => Sign::of(side).mark(),
            _ => None,
        });
        let k = words
            .iter()
            .find_map(|word| word.strip_prefix('k')?.parse().ok());

        self.to_move = self.to_move.or(side);
        self.k = self.k.or(k);
    }
}

pub(super) fn x_started(position: &Position) -> bool {
    let [x, o] = Mark::BOTH.map(|side| position.marks(side).len());
    x > o || x == o && position.to_move() == Mark::X
}

/// Splits `xo./.x./... o` into the board and the side to move.
fn split_off_side(text: &str) -> Option<(&str, Mark)> {
    let text = text.trim_end();
    let (board, side) = text
        .strip_suffix(" to move")
        .unwrap_or(text)
        .rsplit_once(char::is_whitespace)?;

    // In `x o x . . . . . . o` the last letter is as likely a cell too many.
    let is_one_list = !board.contains(['/', '\n']) && board.split_whitespace().count() > 8;
    let is_listed = board.contains(',') && board.matches(',').count() > 1;

    let side = Sign::of(side)
        .mark()
        .filter(|_| !is_one_list && !is_listed)?;
    Some((board.trim_end_matches(','), side))
}

fn side_after_list(text: &str) -> Option<Mark> {
    let (_, after) = text.rsplit_once([']', ')', '}'])?;
    Sign::of(after.trim_start_matches(',')).mark()
}

/// The board in a JSON object such as `{"position": "xo./.x./...", "to_move": "o"}`.
fn board_in_object(text: &str, notes: &mut Notes) -> Result<Option<String>, ReadError> {
    let Some(object) = Object::parse(text) else {
        return Ok(None);
    };

    notes.to_move = side_named(&object.field(&MOVER_NAMES).unwrap_or_default(), None)?;
    notes.k = Notes::k_named(&object.field(&["k"]).unwrap_or_default())?;
    Ok(object.field(&BOARD_NAMES))
}

/// The side that a field such as `o` or `-1` names, if it is filled in.
pub(super) fn side_named(text: &str, marks: Option<&Marks>) -> Result<Option<Mark>, ReadError> {
    let text = plain(text);
    if let Some(side) = marks.and_then(|marks| marks.meaning(&text)) {
        return Ok(side);
    }

    match Sign::of(&text) {
        Sign::Letter(side) => Ok(Some(side)),
        Sign::Number(1) => Ok(Some(Mark::X)),
        Sign::Number(-1 | 2) => Ok(Some(Mark::O)),
        Sign::Blank | Sign::Number(0) => Ok(None),
        _ => Err(ReadError::Side(excerpt(&text))),
    }
}
