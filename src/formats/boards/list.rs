//! Boards as programs print them: lists and records from Python, numpy, JSON and their kin.

use super::grid::{Expected, Reading};
use super::marks::resembles_board;
use super::stated::{BOARD_NAMES, LIST_NAMES};
use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::{bare_name, unquoted};

const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];

/// Reads a flat list, a list of rows, or a list of strings. It gives `None` if there is no list.
///
/// What stands outside the brackets, such as `board = np.array(` or `dtype=int8`, is passed over.
pub(super) fn read<'a>(text: &'a str, expected: Expected) -> Option<Reading<'a>> {
    let (open, close) = BRACKETS.into_iter().find(|it| text.contains(it.0))?;

    if text.matches(open).count() != text.matches(close).count() {
        let mend = "the brackets do not match: write a list like [[1,-1,0],[0,1,0],[0,0,0]]";
        return Some(malformed(mend));
    } else if text.contains('{') && text.contains(':') {
        return Some(malformed("this record is cut short, or has text around it"));
    }

    let innermost = (text.split(open).skip(1)).filter_map(|piece| Some(piece.split_once(close)?.0));
    let rows: Vec<_> = innermost.flat_map(|it| it.split(';')).map(cells).collect();

    if rows.len() > 1 && rows.iter().any(|row| row.len() != 1) {
        return Some(expected.rows(rows));
    }

    // In `["xo.", ".x.", "..."]` each item is a row, and in `[xo./.x./...]` a whole board.
    // `None` is one cell, and numbers such as `121` are ids, unless a leading zero shows otherwise.
    let items = rows.concat();
    let is_word = |item: &str| !unquoted(item).contains(' ') && expected.is_sign(item);
    let is_row = |item: &&str| unquoted(item).chars().count() > 2 && !is_word(item);
    let is_id = |item: &&str| !item.starts_with('0') && item.parse::<u64>().is_ok();

    Some(match items[..] {
        [line] if is_row(&line) => expected.line(unquoted(line)),
        [_, _, ..] if items.iter().all(is_row) && !items.iter().all(is_id) => {
            expected.row_texts(&items.into_iter().map(unquoted).collect::<Vec<_>>())
        }
        _ if items.len() > 8 => expected.cells(items),
        _ => expected.rows(rows),
    })
}

/// The items of a list that holds no other. numpy parts them by spaces alone.
fn cells(list: &str) -> Vec<&str> {
    // The `1` of `np.int64(1)`.
    fn argument(item: &str) -> &str {
        let call = item.strip_suffix(')').and_then(|call| call.split_once('('));
        call.map_or(item, |(_, argument)| argument)
    }

    let Some((most, last)) = list.rsplit_once(',') else {
        return items(list, char::is_whitespace);
    };

    // Python allows a comma after the last item, and Java prints an empty cell as a space.
    let is_spare = last.trim().is_empty() && last != "  ";
    let list = if is_spare { most } else { list };
    list.split(',').map(|item| argument(item.trim())).collect()
}

/// Cuts `text` at each gap that is outside all quotes and brackets.
pub(super) fn items(text: &str, is_gap: impl Fn(char) -> bool) -> Vec<&str> {
    let mut scanner = Scanner::default();
    let pieces = text.split(|character| scanner.is_outside(character) && is_gap(character));

    pieces.map(str::trim).filter(|it| !it.is_empty()).collect()
}

/// How many more brackets a line opens than it closes, outside its strings.
pub(super) fn depth(line: &str) -> isize {
    let mut scanner = Scanner::default();
    line.chars().for_each(|it| _ = scanner.is_outside(it));
    scanner.depth
}

/// Follows the quotes and brackets of a text.
#[derive(Default)]
struct Scanner {
    depth: isize,
    quote: Option<char>,
    is_escaped: bool,
}

impl Scanner {
    /// Takes the next character, and says whether all is closed after it.
    fn is_outside(&mut self, character: char) -> bool {
        match (self.quote, character) {
            _ if self.is_escaped => self.is_escaped = false,
            (Some(_), '\\') => self.is_escaped = true,
            (Some(quote), _) if quote == character => self.quote = None,
            (None, '"' | '\'') => self.quote = Some(character),
            (None, '[' | '(' | '{') => self.depth += 1,
            (None, ']' | ')' | '}') => self.depth -= 1,
            _ => {}
        }
        self.depth == 0 && self.quote.is_none()
    }
}

/// A JSON object or a Python dictionary: each field's bare name, and its value as it is written.
pub(super) struct Object<'a>(Vec<(String, &'a str)>);

impl<'a> Object<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let (before, inside) = text.trim().strip_suffix('}')?.split_once('{')?;
        let is_alone = before.is_empty() || before.trim_end().ends_with('=');

        let field = |item: &'a str| {
            let (name, value) = item.split_once(':')?;
            Some((bare_name(name), value.trim()))
        };
        let fields: Option<_> = items(inside, |c| c == ',').into_iter().map(field).collect();
        fields.filter(|_| is_alone).map(Self)
    }

    /// The record that `text` is, or that it holds as the one item of a list.
    pub(super) fn alone_in(text: &'a str) -> Result<Option<Self>, ReadError> {
        let list = (text.trim().strip_prefix('[')).and_then(|list| list.strip_suffix(']'));
        let list = list.filter(|list| list.trim_start().starts_with('{'));

        match list.map(|list| items(list, |c| c == ',')).as_deref() {
            None => Ok(Self::parse(text)),
            Some([only]) => Ok(Self::parse(only)),
            Some(_) => Err(ReadError::Several("record")),
        }
    }

    /// The text of the first of these fields that is there, or nothing.
    pub(super) fn field(&self, names: &[&str]) -> String {
        self.named(names).next().map(string).unwrap_or_default()
    }

    /// The text of the board, or of the moves that lead to it.
    pub(super) fn position(&self) -> Result<String, ReadError> {
        // A `state` may be an id, a `position` a move, and a `board` the name of a game.
        let is_text = |value: &&str| value.parse::<f64>().is_err();
        let boards = self.named(&BOARD_NAMES).filter(is_text).map(string);
        let (likely, others): (Vec<_>, Vec<_>) =
            boards.partition(|text| text.len() >= 9 && resembles_board(text));

        let moves = self.named(&LIST_NAMES).filter(is_text);
        let moves = moves.map(|list| string(list).replace('\n', " "));
        if let Some(text) = likely.into_iter().chain(moves).chain(others).next() {
            return Ok(text);
        }

        // Other keys than these could stand for any order of the cells.
        let keys = self.0.iter().map(|(name, _)| name.parse().ok());
        let counts_from = |first| keys.clone().eq((first..first + self.0.len()).map(Some));
        let cells: Vec<&str> = self.0.iter().map(|&(_, cell)| cell).collect();
        let holds_records = cells.iter().any(|cell| cell.starts_with(['{', '[']));

        if holds_records || !counts_from(0) && !counts_from(1) {
            return malformed(
                "a record needs a field called board, or keys that count the cells from 0 or 1; \
                 several boards go in a list of their own",
            );
        }
        Ok(format!("[{}]", cells.join(",")))
    }

    fn named(&self, names: &[&str]) -> impl Iterator<Item = &'a str> {
        let field = |wanted: &&str| self.0.iter().find(|(name, _)| name == wanted);
        let values = names.iter().filter_map(field).map(|&(_, value)| value);
        values.filter(|value| !["null", "None"].contains(value))
    }
}

/// What a string in JSON's or Python's quotes holds. Any other value stays as it is written.
fn string(value: &str) -> String {
    let quoted = value.strip_prefix('\'');
    let json = match quoted.and_then(|it| it.strip_suffix('\'')) {
        Some(python) => {
            let translate = |part: &str| {
                let part = part.replace("\\'", "'").replace("\\x", "\\u00");
                part.replace("\\\"", "\"").replace('"', "\\\"")
            };
            let parts: Vec<String> = python.split("\\\\").map(translate).collect();
            format!("\"{}\"", parts.join("\\\\"))
        }
        None => value.to_owned(),
    };
    serde_json::from_str(&json).unwrap_or_else(|_| unquoted(value).to_owned())
}
