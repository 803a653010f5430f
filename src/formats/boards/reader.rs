//! From the text of one board, or of the moves that lead to it, to a state.

use std::borrow::Cow;

use super::drawing;
use super::grid::{Expected, Grid, Reading, Size};
use super::list::{self, Object};
use super::marks::{Marks, Sign, decode};
use super::stated::{MOVER_NAMES, Stated, split_off_side};
use super::stones::Stones;
use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::{MAX_BYTES, plain, unquoted};
use crate::game::{
    Board, BoardChoice, Cell, MAX_SIDE, Mark, Note, Position, PositionError, State, Variant,
    move_list,
};

/// A state, and what was assumed in reading it.
pub(crate) type Noted = (State, Vec<Note>);

/// Reads boards. What is not set here comes from the text.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    /// The game. Without a size, cells with nothing between the rows must fill a square.
    pub board: BoardChoice,
    /// The side to move. Otherwise X started, unless the marks or the text say that O did.
    pub to_move: Option<Mark>,
    /// The coding. Otherwise cells hold letters, or 1 for X, −1 or 2 for O, and 0.
    pub marks: Option<Marks>,
}

impl From<BoardChoice> for Reader {
    fn from(board: BoardChoice) -> Self {
        Self {
            board,
            ..Self::default()
        }
    }
}

impl Reader {
    /// Reads one board: typed as `xo./.x./...` or much like it, drawn as a grid, written as a
    /// list of cells or of stones, or printed by dooz. The side to move may follow, as in `xo./.x./... o`.
    /// Where the size is set, it may also be a list of moves, such as `b2a1c3` or `5 1 9`.
    /// The text may have up to 65,536 bytes.
    pub fn state(&self, text: &str) -> Result<State, ReadError> {
        Ok(self.noted(text)?.0)
    }

    /// The same as a compact position, for a board of up to 8×8.
    pub fn position(&self, text: &str) -> Result<Position, ReadError> {
        let state = self.state(text)?;

        Board::try_from(state.board()).map_err(ReadError::TooLarge)?;
        state.small().ok_or(ReadError::NoBoard)
    }

    pub(crate) fn noted(&self, text: &str) -> Result<Noted, ReadError> {
        let drawn = self.drawn(text);

        match content(text, Stated::default())? {
            (list, stated) if drawn.is_err() && self.is_game(&list) => self.game(&list, stated),
            _ => drawn,
        }
    }

    /// Reads the text as a board, and never as moves.
    pub(crate) fn drawn(&self, text: &str) -> Result<Noted, ReadError> {
        if let Some(stones) = Stones::read(&content(text, Stated::default())?.0) {
            return self.placed(&stones?);
        }

        self.with_grid(text, Stated::default(), |grid, stated| {
            (self.build(grid, stated)).map_err(|cause| self.naming_marks(cause, grid, stated))
        })?
    }

    /// Stones show no size, and a puzzle is nearly always on 15×15.
    fn placed(&self, stones: &Stones) -> Result<Noted, ReadError> {
        let size = self.board.size.unwrap_or(Variant::GOMOKU.size());
        let to_move = self.to_move.or(stones.to_move);
        let read = |board| set_up(board, &stones.marks(board)?, to_move);

        let (state, mut notes) = self.on_board(size, Stated::default(), &read)?;
        notes.extend((self.board.size.is_none()).then(|| Note::Board(state.board().to_string())));
        Ok((state, notes))
    }

    pub(super) fn expected(&self) -> Expected<'_> {
        let (size, marks) = (self.board.size, self.marks.as_ref());
        Expected { size, marks }
    }

    pub(super) fn with_marks(&self, marks: &Marks) -> Self {
        let marks = Some(marks.clone());
        Self { marks, ..*self }
    }

    /// Whether cells of this shape are likely one board. A list of boards looks like an oblong one.
    pub(super) fn is_likely(&self, size: Size) -> bool {
        let is_settled = size.0 == size.1 || self.board.size.is_some();
        !Variant::is_large_size(size) || size.0.max(size.1) <= MAX_SIDE && is_settled
    }

    pub(super) fn with_grid<T>(
        &self,
        text: &str,
        stated: Stated,
        then: impl FnOnce(&Grid, Stated) -> T,
    ) -> Result<T, ReadError> {
        use ReadError::{CellCount, NoBoard, Ragged, WrongSize};

        // Files hold millions of boards in dooz's own notation, which has only one reading.
        if let Some(grid) = self.expected().notation(text) {
            return Ok(then(&grid, stated));
        }

        let (text, mut stated) = content(text, stated)?;
        let text = drawing::without_brackets(unquoted(&text));

        let grid = match self.cut(&text, &mut stated) {
            Err(Ragged | CellCount(_) | WrongSize(..) | NoBoard)
                if let Some((board, side)) = split_off_side(&text) =>
            {
                stated.to_move = Some(side);
                self.cut(board, &mut stated)?
            }
            // To count the cells of a sentence would only confuse.
            Err(CellCount(_)) if self.is_words(&text) => return Err(NoBoard),
            grid => grid?,
        };
        Ok(then(&grid, stated))
    }

    fn is_words(&self, text: &str) -> bool {
        let letters = text.matches(char::is_alphabetic);
        let strange = letters.filter(|letter| !self.expected().is_sign(letter));
        strange.count() * 2 > text.trim().len()
    }

    fn cut<'a>(&self, text: &'a str, stated: &mut Stated) -> Reading<'a> {
        let (expected, line) = (self.expected(), text.trim_matches('\n'));

        // Around a row of letters and spaces, empty lines may be empty rows.
        let is_trimmed = line.chars().all(|c| "xoXO ".contains(c)) && text.lines().count() > 2;

        if !line.contains('\n') && !is_trimmed {
            let Some(listed) = list::read(line, expected) else {
                return expected.line(line);
            };
            let after = line.rsplit([']', ')', '}', ',']).next();
            stated.to_move = after.and_then(|it| Sign::of(it).mark()).or(stated.to_move);
            return listed;
        }

        let lines: Vec<&str> = text.lines().collect();
        let is_prose = |line: &&str| drawing::is_prose(line, expected);
        for caption in lines.iter().copied().filter(is_prose) {
            stated.take_from(caption);
        }

        let height = |part: &[&str]| part.iter().filter(|it| !it.trim().is_empty()).count();
        let is_drawn = |part: &[&str]| !part.concat().contains(['[', '(', '{']);
        let parts: Vec<&[&str]> = lines.split(is_prose).filter(|it| height(it) > 0).collect();
        let drawings = parts.iter().filter(|it| is_drawn(it) && height(it) > 1);

        match parts[..] {
            [part] if is_drawn(part) => {
                drawing::check_shape(drawing::read(part, expected, stated)?, &lines, expected)
            }
            _ if drawings.count() > 1 => Err(ReadError::Several("drawing")),
            _ => list::read(text, expected).unwrap_or(Err(ReadError::NoBoard)),
        }
    }

    pub(super) fn build(&self, grid: &Grid, stated: Stated) -> Result<Noted, ReadError> {
        let marks = decode(&grid.cells, self.marks.as_ref())?;
        let to_move = self.to_move.or(stated.to_move);

        let (state, mut notes) =
            self.on_board(grid.size, stated, &|board| set_up(board, &marks, to_move))?;
        notes.extend(stated.is_from_the_bottom.then_some(Note::FromTheBottom));
        Ok((state, notes))
    }

    /// Whether a text that is no board was meant as a list of moves.
    fn is_game(&self, text: &str) -> bool {
        // Ones and twos alone are more likely a board that lacks a cell.
        let moves = move_list::distinct(text).unwrap_or_default();
        let is_numbered = !moves.contains(&"0") && moves.iter().any(|it| !["1", "2"].contains(it));

        let expects_numbers = match self.board.size {
            Some(size) => is_numbered || Variant::is_large_size(size),
            None => is_numbered && moves.len() > 2,
        };
        move_list::is_list(unquoted(text), expects_numbers)
    }

    pub(super) fn game(&self, list: &str, stated: Stated) -> Result<Noted, ReadError> {
        let size = (self.board.size.or(stated.board.size)).or(self.board.usual_size());
        let size = size.ok_or(ReadError::OpenSize("a list of moves needs its board"))?;

        let (state, notes) = self.on_board(size, stated, &|board| {
            let mut state = State::start(board);
            let note = state.replay(list);
            let note = note.map_err(|fault| ReadError::Moves(fault, board))?;
            Ok((state, note.into_iter().collect()))
        })?;

        self.check_mover(&state).map(|()| (state, notes))
    }

    pub(crate) fn check_mover(&self, end: &State) -> Result<(), ReadError> {
        let mover = end.to_move();
        if self.to_move == Some(mover.other()) {
            return malformed(format!("after these moves {mover} is to move"));
        }
        Ok(())
    }

    /// What `read` makes of the board. Where k was not given, its refusal names one that fits.
    fn on_board(
        &self,
        size: Size,
        stated: Stated,
        read: &dyn Fn(Variant) -> Result<Noted, ReadError>,
    ) -> Result<Noted, ReadError> {
        let given = self.board.k.or(stated.board.k);
        let rule = self.board.rule.or(stated.board.rule).unwrap_or_default();

        read(Variant::new(size, given, rule)?).map_err(|cause| {
            let is_plain = |board| read(board).is_ok_and(|(_, notes)| notes.is_empty());
            let fits = |&k: &usize| Variant::new(size, Some(k), rule).is_ok_and(is_plain);

            match (4..=size.0.max(size.1)).find(|k| given.is_none() && fits(k)) {
                Some(k) => ReadError::OtherK(Box::new(cause), k),
                None => cause,
            }
        })
    }

    fn naming_marks(&self, cause: ReadError, grid: &Grid, stated: Stated) -> ReadError {
        let fitting = (Marks::candidates(grid.cells.iter().copied()).into_iter())
            .filter_map(|it| Some((self.with_marks(&it).build(grid, stated).ok()?.0, it)))
            .min_by_key(|(state, _)| o_started(state));

        match fitting {
            Some((_, marks)) if self.marks.is_none() => {
                ReadError::OtherCoding(cause.to_string(), marks.to_string())
            }
            _ => cause,
        }
    }
}

/// The text without its look-alikes, or the part of a record that holds the board or the moves.
pub(super) fn content(text: &str, stated: Stated) -> Result<(Cow<'_, str>, Stated), ReadError> {
    if text.len() > MAX_BYTES {
        return Err(ReadError::TooLong(MAX_BYTES));
    }

    let Some(record) = Object::alone_in(text)? else {
        return Ok((plain(text), stated));
    };
    let position = plain(&record.position()?).into_owned();
    let [game, k, mover] = [&["board"][..], &["k"], &MOVER_NAMES].map(|it| record.field(it));
    let stated = Stated::in_fields([&game, &k, &mover], None)?;
    Ok((position.into(), stated))
}

/// The state with these marks. In five in a row the sides need not have taken turns, as in a
/// puzzle, provided that the side to move is known and nobody has won.
pub(crate) fn set_up(
    board: Variant,
    marks: &[Option<Mark>],
    to_move: Option<Mark>,
) -> Result<Noted, ReadError> {
    use PositionError::{Counts, WrongTurn};

    let cause = match State::from_marks(board, marks, to_move) {
        Err(cause @ (Counts { .. } | WrongTurn(_))) if board.k() == 5 => cause,
        state => return Ok((state?, Vec::new())),
    };

    let [x, o]: [Vec<Cell>; 2] = board.sides(marks);
    let puzzle = State::set_up(board, [&x, &o], to_move.unwrap_or(Mark::X));

    match to_move {
        _ if puzzle.is_over() => Err(cause.into()),
        Some(side) => Ok((puzzle, vec![Note::Puzzle(side)])),
        None => Err(ReadError::Uneven(cause)),
    }
}

/// X and O can always be swapped, and most games are started by X.
pub(super) fn o_started(state: &State) -> bool {
    state.moves().len().is_multiple_of(2) == (state.to_move() == Mark::O)
}
