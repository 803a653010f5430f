//! Lists of moves: one on each line, or in a table's column, as `match --save` writes them.

use super::draft::Replay;
use super::error::Fault;
use crate::formats::TextError;
use crate::formats::clean::{column_named, plain};
use crate::formats::notes::LIST_NAMES;
use crate::formats::sheet::{Lines, MAX_BYTES, Separator};
use crate::game::{Mark, Outcome, Record, State, Variant, move_list};

#[derive(Clone, Debug)]
pub(super) enum Layout {
    Bare,
    /// What stands between the fields, and the names in the header.
    Table(Separator, Vec<String>),
}

/// The layout and the first `most` games, if the text has lists of moves.
pub(super) fn games(text: &str, most: usize) -> Result<Option<(Layout, Vec<String>)>, TextError> {
    let mut lines = Lines::new(text.as_bytes())?;
    let (mut rows, mut header, mut layout) = (Vec::new(), None, None);

    while rows.len() < most
        && let Some(line) = lines.next()?
    {
        if line.is_filler() {
            continue;
        }
        let row = line.text.ok_or(TextError::TooLong(MAX_BYTES as u64))?;

        // What comes before the first game is a title, or a table's units. Joined files repeat
        // their header.
        let is_units = rows.is_empty() && !row.contains(char::is_numeric);
        let is_game = !is_units && header.as_ref() != Some(&row);

        if header.is_none()
            && let Some(table) = Layout::of_header(&row)
        {
            (rows, header, layout) = (Vec::new(), Some(row), Some(table));
        } else if is_game && (layout.is_some() || is_list(&row)) {
            layout.get_or_insert(Layout::Bare);
            rows.push(row);
        }
    }

    if header.is_none() && is_one_game(&rows) {
        rows = vec![rows.join(" ")];
    }
    Ok(layout.map(|layout| (layout, rows)))
}

/// A botched list counts too: it must be reported.
fn is_list(row: &str) -> bool {
    let row = bare_list(row);
    let first = row.split([' ', ',']).next().unwrap_or_default();

    move_list::is_list(&row, true) || first.parse::<i64>().is_ok() && !row.contains(['/', '|'])
}

/// Whether one game runs over the lines: a move on each, or numbered as on a score sheet.
fn is_one_game(rows: &[String]) -> bool {
    let is_one_move = |row: &String| {
        let is_one = move_list::distinct(&plain(row)).is_some_and(|moves| moves.len() == 1);
        is_one && row.trim().len() <= 3
    };
    let is_start = |row: &String| matches!(row.split_whitespace().next(), Some("1." | "Moves:"));
    let starts = rows.iter().filter(|row| is_start(row)).count();

    rows.iter().filter(|row| is_one_move(row)).count() * 2 > rows.len()
        || starts == 1 && is_start(&rows[0])
}

/// The moves without their numbers, `1.` and `2.`, or the heading that `play` prints.
fn bare_list(row: &str) -> String {
    let is_number = |word: &str| {
        word.strip_suffix('.')
            .is_some_and(|it| it.parse::<u16>().is_ok())
    };
    let row = plain(row);

    let (list, _comment) = row.split_once(" #").unwrap_or((&row, ""));
    let mut moves: Vec<&str> = list.split_whitespace().collect();
    moves.retain(|it| *it != "Moves:" && !is_number(it));
    moves.join(" ")
}

impl Layout {
    fn of_header(row: &str) -> Option<Self> {
        let separator = Separator::ALL[..4].iter().find(|it| it.is_in(row));
        let separator = *separator.unwrap_or(&Separator::Character('\t'));
        let names = separator.names(row);

        column_named(&names, &LIST_NAMES).map(|_| Self::Table(separator, names))
    }

    /// The row's field in the first of these columns that the table has.
    fn field(&self, row: &str, wanted: &[&str]) -> Option<String> {
        let Self::Table(separator, names) = self else {
            return None;
        };

        let column = column_named(names, wanted)?;
        Some(separator.split(row).get(column)?.trim().to_owned())
    }

    pub(super) fn record(&self, row: &str, board: Variant) -> Result<Record, Fault> {
        let list = self.field(row, &LIST_NAMES);
        let mut game = Replay::new(State::start(board));

        let list = bare_list(list.as_deref().unwrap_or(row));
        move_list::replay(&list, board.size(), |index| game.play(index))
            .map_err(|fault| Fault::Illegal(fault.to_string(), board))?;

        let players = [["x", "black"], ["o", "white"]];
        let players = players.map(|names| self.field(row, &names).unwrap_or_default());

        let result = self.field(row, &["result"]).unwrap_or_default();
        let outcome = [Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Draw]
            .into_iter()
            .find(|&outcome| result.eq_ignore_ascii_case(Outcome::word(Some(outcome))));
        Ok(game.into_record(players, outcome))
    }
}
