//! Lists of moves, on any board: `h8i9j10`, `h8 i9 j10`, `113 129 145`, or offsets from the centre, `0,0, 1,1, 2,2`.

use std::fmt::Display;

use crate::game::text::shortened;

/// The cells of the largest board.
const MAX_MOVES: usize = 400;

/// A row and a column, both from 0.
pub(crate) type Place = (usize, usize);

/// Why a list of moves was refused. It names the first move that is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {text:?}: {reason}")]
pub struct MoveListError {
    number: usize,
    text: String,
    reason: String,
}

impl MoveListError {
    /// The move's place in the list, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }
}

/// The place that a name such as `h8` stands for.
pub(crate) fn place(name: &str) -> Option<Place> {
    let (letter, digits) = name.split_at_checked(1)?;
    let column = letter.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let is_number = digits.bytes().all(|digit| digit.is_ascii_digit());
    let row: usize = digits.parse().ok().filter(|_| is_number)?;

    Some((
        row.checked_sub(1)?,
        usize::from(column.to_ascii_lowercase() - b'a'),
    ))
}

pub(crate) fn name((row, column): Place) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

/// Whether a text that is no board was meant as a list of moves. Numbers look much like a board's
/// own, so they count only where they are expected.
pub(crate) fn is_list(text: &str, expects_numbers: bool) -> bool {
    let names = names(text);
    let moves: Vec<_> = names
        .iter()
        .take_while(|name| place(name).is_some())
        .collect();

    // In a board, x, o and b are marks.
    let is_no_mark = |name: &&&str| !name.starts_with(['x', 'o', 'b', 'X', 'O', 'B']);
    let is_named = moves.len() == names.len().max(1) || moves.iter().any(is_no_mark);
    let is_numbers = !text.trim().contains('\n')
        && !names.is_empty()
        && names.iter().all(|name| name.parse::<i64>().is_ok());

    !text.contains('/') && (is_named || expects_numbers && is_numbers)
}

/// The moves in a text that can hardly be anything else: all names or all numbers, evenly parted,
/// and none twice. A board has the same sign in many cells.
pub(crate) fn distinct(text: &str) -> Option<Vec<&str>> {
    // A game of 3×3 takes five moves, and no cell has a number that long.
    let moves = digits(text).filter(|digits| digits.len() >= 5);
    let moves = moves.unwrap_or_else(|| names(text));

    let is_uniform = moves.iter().all(|name| place(name).is_some())
        || moves.iter().all(|name| name.parse::<u16>().is_ok());
    let is_new = |(number, name)| !moves[..number].contains(name);

    let is_list = (1..=MAX_MOVES).contains(&moves.len()) && is_uniform && is_evenly_parted(text);
    (is_list && moves.iter().enumerate().all(is_new)).then_some(moves)
}

/// Hands each move to `play`, as the index of its cell on a board of this size.
pub(crate) fn replay<E: Display>(
    text: &str,
    (rows, columns): (usize, usize),
    mut play: impl FnMut(usize) -> Result<(), E>,
) -> Result<(), MoveListError> {
    let is_offsets = is_offsets(text, rows.max(columns) / 2);
    let moves = if is_offsets {
        offsets(text, (rows / 2, columns / 2))
    } else {
        let numbered = |name: &str| {
            let index = name.parse::<usize>().ok()?.checked_sub(1)?;
            Some((index / columns, index % columns))
        };
        let with_place = |name: &str| (name.to_owned(), place(name).or_else(|| numbered(name)));
        let names = digits(text).filter(|_| rows * columns <= 9);
        let names = names.unwrap_or_else(|| self::names(text));
        names.into_iter().map(with_place).collect()
    };

    for (number, (text, place)) in (1..).zip(moves) {
        let played = match place {
            Some((row, column)) if row < rows && column < columns => {
                play(row * columns + column).map_err(|refusal| refusal.to_string())
            }
            Some(_) => Err(format!(
                "it is off the board, which goes from a1 to {}",
                name((rows - 1, columns - 1))
            )),
            None if is_offsets => {
                Err("write offsets from the centre in pairs, like 0,0, -1,2".into())
            }
            None => Err("it is not a move; write a column and a row from 1, like b2, or a cell's number from 1".into()),
        };

        played.map_err(|reason| MoveListError {
            number,
            text: shortened(&text, 24),
            reason,
        })?;
    }
    Ok(())
}

/// Whether numbers with commas between them are offsets of up to `reach`, and not cells.
fn is_offsets(text: &str, reach: usize) -> bool {
    let is_near = |word: &str| word.parse().is_ok_and(|offset: usize| offset <= reach);
    let are_pairs = words(text).count().is_multiple_of(2) && words(text).all(is_near);

    text.contains(',')
        && !text.contains(char::is_alphabetic)
        && (are_pairs || text.contains('-') || !is_evenly_parted(text))
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",;\"'[]()".contains(character)
}

/// Whether the same stands between every two words. In `7,5 1 9` the first is no move.
fn is_evenly_parted(text: &str) -> bool {
    let gaps = text
        .trim_matches(is_gap)
        .split(|character| !is_gap(character));
    let mut gaps = gaps
        .filter(|gap| !gap.is_empty())
        .map(|gap| gap.trim_start_matches(' '));

    let first = gaps.next();
    gaps.all(|gap| Some(gap) == first)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// Each digit of a text such as `51924`.
fn digits(text: &str) -> Option<Vec<&str>> {
    let word = text.trim_matches(is_gap);
    let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());

    is_digits.then(|| (0..word.len()).map(|start| &word[start..=start]).collect())
}

/// Cuts the text at its gaps, and wherever a letter follows a digit.
fn names(text: &str) -> Vec<&str> {
    let mut names = Vec::new();

    for word in words(text) {
        let mut start = 0;

        for (before, pair) in word.as_bytes().windows(2).enumerate() {
            if pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic() {
                names.push(&word[start..=before]);
                start = before + 1;
            }
        }
        names.push(&word[start..]);
    }
    names
}

/// Each pair, the column first, with its place. One beyond the top or the left lands far outside.
fn offsets(text: &str, (middle_row, middle_column): Place) -> Vec<(String, Option<Place>)> {
    let numbers: Vec<&str> = words(text).collect();
    let from = |middle: usize, offset: &str| Some(middle.wrapping_add_signed(offset.parse().ok()?));

    let with_place = |pair: &[&str]| match *pair {
        [right, down] => (
            pair.join(","),
            from(middle_row, down).zip(from(middle_column, right)),
        ),
        _ => (pair.join(","), None),
    };
    numbers.chunks(2).map(with_place).collect()
}
