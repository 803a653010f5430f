//! From the signs in a board's cells to marks.

use std::fmt::Display;

use super::error::excerpt;
use super::sign::{Sign, bare};
use super::{Marks, ReadError};
use crate::game::Mark;

/// The mark in each cell, if there is one.
type Decoded = Result<Vec<Option<Mark>>, ReadError>;

/// Reads the cells under `marks`, or else under the usual codings.
pub(super) fn decode(cells: &[&str], marks: Option<&Marks>) -> Decoded {
    if let Some(marks) = marks {
        let meaning = |index: usize| marks.meaning(cells[index]);
        return collect(cells, meaning, format_args!("one of {marks}"));
    }

    let signs: Vec<Sign> = cells.iter().map(|text| Sign::of(text)).collect();

    if is_coded_in_numbers(&signs) {
        decode_numbers(cells, &signs)
    } else {
        decode_letters(cells, &signs)
    }
}

/// Whether the numbers stand for marks, and not for the cells that they are in.
fn is_coded_in_numbers(signs: &[Sign]) -> bool {
    let count = |wanted: Sign| signs.iter().filter(|&&sign| sign == wanted).count();
    let has_letters = signs.iter().any(|sign| sign.mark().is_some());
    let has_numbers = signs.iter().any(|sign| matches!(sign, Sign::Number(_)));

    let is_numbered =
        signs.iter().enumerate().skip(3).any(|(index, &sign)| {
            is_numbered_from(0, index, sign) || is_numbered_from(1, index, sign)
        });
    let is_lone_nought = count(Sign::Number(0)) == 1 && count(Sign::Blank) + 1 == signs.len();

    has_numbers && !has_letters && !is_numbered && !is_lone_nought
}

fn is_numbered_from(first: usize, index: usize, sign: Sign) -> bool {
    sign == Sign::Number((first + index) as i8)
}

fn decode_letters(cells: &[&str], signs: &[Sign]) -> Decoded {
    let mut numbers = signs
        .iter()
        .enumerate()
        .filter(|(_, sign)| matches!(sign, Sign::Number(_)));
    let counts_from_zero = numbers.clone().count() > 1
        && numbers.all(|(index, &sign)| is_numbered_from(0, index, sign));
    let first = usize::from(!counts_from_zero);

    let meaning = |index: usize| match signs[index] {
        Sign::Letter(mark) => Some(Some(mark)),
        Sign::Blank => Some(None),
        sign if is_numbered_from(first, index, sign) => Some(None),
        Sign::Number(0) => Some(Some(Mark::O)),
        _ => None,
    };
    collect(cells, meaning, "x, o, or . for an empty cell")
}

fn decode_numbers(cells: &[&str], signs: &[Sign]) -> Decoded {
    // One board has one sign for O, and one for an empty cell. A second is a fault or a gap.
    let either = |usual, other| if signs.contains(&usual) { usual } else { other };
    let nought = either(Sign::Number(-1), Sign::Number(2));
    let empty = either(Sign::Number(0), Sign::Blank);

    let meaning = |index: usize| match signs[index] {
        Sign::Number(1) => Some(Some(Mark::X)),
        sign if sign == nought => Some(Some(Mark::O)),
        sign => (sign == empty).then_some(None),
    };
    let expected = "1 for X, either -1 or 2 for O, and 0 for an empty cell";
    collect(cells, meaning, expected)
}

fn collect(
    cells: &[&str],
    meaning: impl Fn(usize) -> Option<Option<Mark>>,
    expected: impl Display,
) -> Decoded {
    let refusal = |index: usize| ReadError::Mark {
        text: excerpt(bare(cells[index])),
        cell: index + 1,
        expected: expected.to_string(),
    };
    let mark = |index| meaning(index).ok_or_else(|| refusal(index));
    (0..cells.len()).map(mark).collect()
}
