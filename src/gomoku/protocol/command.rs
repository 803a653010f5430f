//! The lines that a manager sends.

use crate::game::text::shortened;
use crate::game::{Cell, Variant};

/// A column and a row, both from 0, as they were sent.
pub(super) type Place = (i64, i64);

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Command<'a> {
    Start {
        columns: usize,
        rows: usize,
    },
    Restart,
    Begin,
    Turn(Place),
    Takeback(Place),
    Variant,
    /// A line between `BOARD` and `DONE`.
    Stone(Place, i64),
    Done,
    Info {
        key: &'a str,
        value: &'a str,
    },
    About,
    End,
}

/// Why a line is no command.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Garbage {
    Unknown(String),
    /// A known command, with arguments that make no sense.
    Malformed(String),
}

impl<'a> Command<'a> {
    pub(super) fn parse(line: &'a str) -> Result<Self, Garbage> {
        let (word, rest) = first_word(line);
        let malformed =
            |form: &str| Garbage::Malformed(format!("write {form}, not {}", quoted(line)));

        let size = |[columns, rows]: [i64; 2]| {
            let (columns, rows) = (columns.try_into().ok()?, rows.try_into().ok()?);
            Some(Self::Start { columns, rows })
        };

        match word.to_ascii_uppercase().as_str() {
            "START" => (numbers(rest).and_then(|[side]| size([side, side])))
                .ok_or_else(|| malformed("START size")),
            "RECTSTART" => {
                (numbers(rest).and_then(size)).ok_or_else(|| malformed("RECTSTART width,height"))
            }
            "TURN" => place(rest)
                .map(Self::Turn)
                .ok_or_else(|| malformed("TURN x,y")),
            "TAKEBACK" => place(rest)
                .map(Self::Takeback)
                .ok_or_else(|| malformed("TAKEBACK x,y")),
            "RESTART" => Ok(Self::Restart),
            "BEGIN" => Ok(Self::Begin),
            "BOARD" => Ok(Self::Variant),
            "DONE" => Ok(Self::Done),
            "ABOUT" => Ok(Self::About),
            "END" => Ok(Self::End),
            "INFO" => {
                let (key, value) = first_word(rest);
                Ok(Self::Info { key, value })
            }
            _ => (numbers(line).map(|[x, y, who]| Self::Stone((x, y), who)))
                .ok_or_else(|| Garbage::Unknown(format!("{} is no command", quoted(line)))),
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let numbers: Option<Vec<i64>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

pub(super) fn place(text: &str) -> Option<Place> {
    numbers(text).map(|[x, y]| (x, y))
}

pub(super) fn cell_at(board: Variant, (x, y): Place) -> Result<Cell, String> {
    let cell = || board.cell_at(y.try_into().ok()?, x.try_into().ok()?);
    let (last_x, last_y) = (board.columns() - 1, board.rows() - 1);

    cell().ok_or_else(|| {
        format!("{x},{y} is off the board, which goes from 0,0 to {last_x},{last_y}")
    })
}

/// A cell as the protocol writes it.
pub(super) fn written(board: Variant, cell: Cell) -> String {
    let (row, column) = board.row_and_column(cell);
    format!("{column},{row}")
}

/// The other end's text, short and with its control characters spelt out.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text, 60))
}
