//! Where in a row the board is, and reading a row that way.

use std::borrow::Cow;

use super::header::Header;
use crate::formats::clean::plain;
use crate::formats::grid::Grid;
use crate::formats::likeness::is_written_sign;
use crate::formats::notes::{Notes, side_named};
use crate::formats::object::Object;
use crate::formats::sheet::{Fields, Separator};
use crate::formats::sign::Sign;
use crate::formats::{ReadError, Reader};
use crate::game::State;

/// A row's position and its label.
pub(super) type Labelled = (State, String);

#[derive(Clone, Debug)]
pub(super) enum Layout {
    /// The row is a board, in any form. A comment may follow.
    Whole,
    Table(Table),
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) separator: Separator,
    pub(super) board: Columns,
    has_header: bool,
    mover: Option<usize>,
    k: Option<usize>,
    own_label: Option<Option<usize>>,
}

#[derive(Clone, Debug)]
pub(super) enum Columns {
    /// One column holds the board.
    One(usize),
    /// Each of these columns holds a cell.
    Cells(CellColumns),
    /// Each of these columns holds a move, until the game has ended.
    Moves(Vec<usize>),
}

#[derive(Clone, Debug)]
pub(super) struct CellColumns {
    pub(super) columns: Vec<usize>,
    /// How many fields a row has.
    pub(super) width: usize,
    /// Other columns that look like cells. A row that lacks a field would shift one in.
    pub(super) look_alikes: Vec<usize>,
    /// How many of those the header does not tell from cells, and a guess passed over.
    pub(super) spare: usize,
}

impl Layout {
    pub(super) fn read(&self, reader: &Reader, row: &str) -> Result<Labelled, ReadError> {
        let (position, label) =
            self.with_grid(reader, row, |grid, notes| reader.build(grid, notes))?;
        Ok((position?, label))
    }

    /// What stands in the board's place, as a list of moves, with the row's notes and label.
    pub(super) fn list(
        &self,
        reader: &Reader,
        row: &str,
    ) -> Result<(String, Notes, String), ReadError> {
        let Self::Table(table) = self else {
            let (text, label) = split_off_label(reader, row);

            return Ok(match Object::parse(text) {
                Some(record) => (record.moves().unwrap_or_default(), record.notes()?, label),
                None => (text.to_owned(), Notes::default(), label),
            });
        };

        let fields = table.separator.split(row);
        let (notes, label) = table.beside_board(reader, &fields)?;
        let moves = table.board.all().iter().filter_map(|&it| fields.get(it));

        Ok((as_list(moves.map(AsRef::as_ref)), notes, label))
    }

    pub(super) fn cells(&self) -> Option<&CellColumns> {
        match self {
            Self::Table(table) if let Columns::Cells(cells) = &table.board => Some(cells),
            _ => None,
        }
    }

    /// How many fields beside the board could be taken for one more cell.
    pub(super) fn look_alikes(&self) -> usize {
        self.cells().map_or(0, |cells| cells.look_alikes.len())
    }

    /// Cuts out the row's cells and hands them to `then`. The label comes with its answer.
    pub(super) fn with_grid<T>(
        &self,
        reader: &Reader,
        row: &str,
        then: impl FnOnce(&Grid, Notes) -> T,
    ) -> Result<(T, String), ReadError> {
        let Self::Table(table) = self else {
            let (board, label) = split_off_label(reader, row);
            return Ok((reader.with_grid(board, Notes::default(), then)?, label));
        };

        let fields = table.separator.split(row);
        let field = |column: usize| fields.get(column).map_or("", |text| text.as_ref());
        let (notes, label) = table.beside_board(reader, &fields)?;

        let answer = match &table.board {
            Columns::One(column) => reader.with_grid(field(*column), notes, then)?,
            Columns::Cells(cells) => {
                cells.check_width(reader, &fields)?;

                let cleaned: Vec<_> = cells.columns.iter().map(|&c| plain(field(c))).collect();
                let cells = cleaned.iter().map(AsRef::as_ref).collect();
                then(&Grid::from_cells(cells, reader.expected().size)?, notes)
            }
            Columns::Moves(_) => return Err(ReadError::NoBoard),
        };
        Ok((answer, label))
    }
}

/// Fields as one list of moves. Empty ones at the end are padding; one between two moves stays,
/// and is refused.
fn as_list<'a>(fields: impl Iterator<Item = &'a str>) -> String {
    // pandas pads short games with `NaN`, and then writes the move 7 as `7.0`.
    let as_move = |field: &str| match Sign::of(&plain(field)) {
        Sign::Blank => "-".into(),
        Sign::Number(cell) => cell.to_string(),
        _ => field.trim().trim_end_matches(".0").into(),
    };

    let moves: Vec<String> = fields.map(as_move).collect();
    moves.join(" ").trim_end_matches([' ', '-']).to_owned()
}

/// A record has its label in a field, and any other row in a comment.
fn split_off_label<'a>(reader: &Reader, row: &'a str) -> (&'a str, String) {
    if let Some(record) = Object::parse(row) {
        return (
            row,
            record.field(&["label", "name", "id"]).unwrap_or_default(),
        );
    }

    match row.split_once(" #") {
        Some((board, comment)) if !reader.expected().is_sign("#") => (board, comment.trim().into()),
        _ => (row, String::new()),
    }
}

impl Table {
    pub(super) fn new(separator: Separator, board: Columns, header: Option<&Header>) -> Self {
        let beside_board = |column: &usize| !board.contains(*column);

        Self {
            separator,
            has_header: header.is_some(),
            mover: header.and_then(Header::mover).filter(beside_board),
            k: header.and_then(Header::k).filter(beside_board),
            own_label: header.and_then(Header::own_label),
            board,
        }
    }

    /// This table, if a column called `turn` counts the turns and names no side.
    pub(super) fn unless_turns_are_counted(mut self, body: &[Fields]) -> Self {
        let is_count = |column: &usize| {
            let mut values = body.iter().filter_map(|fields| fields.get(*column));
            values.any(|value| matches!(Sign::of(value), Sign::Number(3..)))
        };

        self.mover = self.mover.filter(|column| !is_count(column));
        self
    }

    /// What the other fields say of the board, and the label that the rest make.
    fn beside_board(&self, reader: &Reader, fields: &Fields) -> Result<(Notes, String), ReadError> {
        let field = |column: usize| fields.get(column).map_or("", |text| text.as_ref());

        // With no header to say otherwise, a lone x or o after a board is the side to move.
        let mover = match self.board {
            Columns::One(column) if !self.has_header => {
                Some(column + 1).filter(|&next| Sign::of(field(next)).mark().is_some())
            }
            _ => self.mover,
        };
        let notes = Notes {
            to_move: mover.map_or(Ok(None), |column| {
                side_named(field(column), reader.expected().marks)
            })?,
            k: Notes::k_named(self.k.map_or("", field))?,
        };
        Ok((notes, self.label(fields, mover)))
    }

    /// All that the row holds besides the position.
    fn label(&self, fields: &[Cow<str>], mover: Option<usize>) -> String {
        let is_label = |column: usize| match self.own_label {
            Some(label) => label == Some(column),
            None => !self.board.contains(column) && ![mover, self.k].contains(&Some(column)),
        };

        let own = (0..fields.len()).filter(|&column| is_label(column));
        let mut parts: Vec<&str> = own.map(|column| fields[column].trim()).collect();
        parts.retain(|part| !part.is_empty());
        parts.join(" ")
    }
}

impl CellColumns {
    /// Refuses a row whose cells may have moved, since it has a field too few or too many.
    fn check_width(&self, reader: &Reader, fields: &[Cow<str>]) -> Result<(), ReadError> {
        let cell_like = || self.columns.iter().chain(&self.look_alikes);
        let is_short = cell_like().any(|&column| column >= fields.len());

        let mut beyond = fields
            .iter()
            .skip(cell_like().max().map_or(0, |&last| last + 1));
        let is_long = fields.len() > self.width
            && beyond.any(|field| is_written_sign(field, reader.expected()));

        if is_short || is_long {
            return Err(ReadError::Fields {
                found: fields.len(),
                expected: self.width,
            });
        }
        Ok(())
    }
}

impl Columns {
    fn all(&self) -> &[usize] {
        match self {
            Self::One(column) => std::slice::from_ref(column),
            Self::Cells(CellColumns { columns, .. }) | Self::Moves(columns) => columns,
        }
    }

    fn contains(&self, column: usize) -> bool {
        self.all().contains(&column)
    }
}
