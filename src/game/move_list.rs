//! Lists of moves, on any board: names (`h8i9j10`), cell numbers (`113 129 145`), offsets from the
//! centre (`0,0, 1,1, 2,2`) or the Gomocup protocol's cells (`7,7 8,8 9,9`).
//! Among names and numbers, `pass` is a move too.

use super::Note;

const MAX_MOVES: usize = 400;

pub(crate) const PASS: &str = "pass";

/// Up to this side a pair is never the protocol's cell, since a class writes the row first.
const MAX_CLASSROOM_SIDE: usize = 8;

/// A row and a column, both from 0.
pub(crate) type Place = (usize, usize);

/// A move as it is written, and its place or what is wrong with it. A pass has no place.
pub(crate) type Move = (String, Result<Option<Place>, &'static str>);

pub(crate) fn is_pass(name: &str) -> bool {
    name.eq_ignore_ascii_case(PASS)
}

pub(crate) fn place(name: &str) -> Option<Place> {
    let (letter, digits) = name.split_at_checked(1)?;
    let letter = letter.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let is_number = digits.bytes().all(|digit| digit.is_ascii_digit());
    let row: usize = digits.parse().ok().filter(|_| is_number)?;

    let column = usize::from(letter.to_ascii_lowercase() - b'a');
    Some((row.checked_sub(1)?, column))
}

pub(crate) fn name((row, column): Place) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

/// Whether a text that is no board was meant as a list of moves. Numbers look much like a board's
/// own, so they count only where they are expected.
pub(crate) fn is_list(text: &str, expects_numbers: bool) -> bool {
    let mut names = names(text);
    names.retain(|name| !is_pass(name));
    let moves = names.iter().take_while(|name| place(name).is_some());

    // In a board, x, o and b are marks.
    let is_no_mark = |name: &&str| !name.starts_with(['x', 'o', 'b', 'X', 'O', 'B']);
    let is_named = moves.clone().count() == names.len().max(1) || moves.clone().any(is_no_mark);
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
    let mut moves = moves.unwrap_or_else(|| names(text));
    moves.retain(|name| !is_pass(name));

    let is_uniform = moves.iter().all(|name| place(name).is_some())
        || moves.iter().all(|name| name.parse::<u16>().is_ok());
    let is_new = |(number, name)| !moves[..number].contains(name);

    let is_list = (1..=MAX_MOVES).contains(&moves.len()) && is_uniform && is_evenly_parted(text);
    (is_list && moves.iter().enumerate().all(is_new)).then_some(moves)
}

/// The moves on a board of this size. Where the list has two readings, the note says which was taken.
pub(crate) fn moves(text: &str, (rows, columns): (usize, usize)) -> (Vec<Move>, Option<Note>) {
    const NO_MOVE: &str =
        "it is not a move; write a column and a row from 1, like b2, or a cell's number from 1";

    if let Some(pairs) = pairs(text, (rows, columns)) {
        return pairs;
    }

    let numbered = |name: &str| {
        let index = name.parse::<usize>().ok()?.checked_sub(1)?;
        Some((index / columns, index % columns))
    };
    let with_place = |name: &str| match place(name).or(numbered(name)) {
        None if !is_pass(name) => (name.into(), Err(NO_MOVE)),
        place => (name.into(), Ok(place)),
    };

    let digits = digits(text).filter(|_| rows * columns <= 9);
    let names = digits.unwrap_or_else(|| names(text));
    (names.into_iter().map(with_place).collect(), None)
}

/// The moves, if the text is pairs of numbers with the column first.
fn pairs(text: &str, (rows, columns): (usize, usize)) -> Option<(Vec<Move>, Option<Note>)> {
    if !text.contains(',') || text.contains(char::is_alphabetic) {
        return None;
    }

    let (numbers, gaps): (Vec<&str>, Vec<&str>) = (words(text).collect(), gaps(text).collect());
    let side = rows.max(columns);
    let is_near = |word: &&str| word.parse().is_ok_and(|offset: usize| offset <= side / 2);
    let are_near = numbers.len().is_multiple_of(2) && numbers.iter().all(is_near);

    // `113,129` is two cells' numbers.
    if !are_near && !text.contains('-') && is_evenly_parted(text) {
        return None;
    }

    let could_be_cells = side > MAX_CLASSROOM_SIDE
        && !text.contains('-')
        && gaps.iter().step_by(2).all(|gap| gap.trim() == ",");
    let has_commas_between = gaps.get(1).is_none_or(|gap| gap.trim() == ",");

    let (origin, note) = if could_be_cells && !(are_near && has_commas_between) {
        ((0, 0), Some(Note::ProtocolCells))
    } else {
        let centre = (rows / 2, columns / 2);
        (centre, could_be_cells.then_some(Note::Offsets))
    };

    // A pair beyond the top or the left lands far outside.
    let from = |start: usize, step: &str| Some(start.wrapping_add_signed(step.parse().ok()?));
    let with_place = |pair: &[&str]| {
        let place =
            (pair.get(1).and_then(|down| from(origin.0, down))).zip(from(origin.1, pair[0]));
        let unpaired = "write offsets or cells in pairs, like 0,0, -1,2 or 7,7 6,9";
        (pair.join(","), place.map(Some).ok_or(unpaired))
    };
    Some((numbers.chunks(2).map(with_place).collect(), note))
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",;_\"'[]()".contains(character)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

fn gaps(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.trim_matches(is_gap).split(|it| !is_gap(it));
    (pieces.filter(|gap| !gap.is_empty())).map(|gap| gap.trim_start_matches(' '))
}

/// In `7,5 1 9` the first word is no move.
fn is_evenly_parted(text: &str) -> bool {
    let mut gaps = gaps(text);
    let first = gaps.next();
    gaps.all(|gap| Some(gap) == first)
}

fn digits(text: &str) -> Option<Vec<&str>> {
    let word = text.trim_matches(is_gap);
    let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());

    is_digits.then(|| (0..word.len()).map(|start| &word[start..=start]).collect())
}

/// Cuts the text at its gaps, wherever a letter follows a digit, and after a pass.
pub(crate) fn names(text: &str) -> Vec<&str> {
    let is_joined = |a: &u8, b: &u8| !(a.is_ascii_digit() && b.is_ascii_alphabetic());
    let pieces = words(text).flat_map(|word| word.as_bytes().chunk_by(is_joined));
    let mut names = Vec::new();

    for mut piece in pieces.flat_map(str::from_utf8) {
        while let Some((pass, rest)) = piece.split_at_checked(PASS.len())
            && is_pass(pass)
            && !rest.is_empty()
        {
            names.push(pass);
            piece = rest;
        }
        names.push(piece);
    }
    names
}
