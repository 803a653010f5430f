//! From what is written in the cells to marks: which sign is X, which is O, and which is empty.

use std::fmt;
use std::str::FromStr;

use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::{LOST_LETTER, bare, excerpt, plain};
use crate::game::Mark;

const WORDS_FOR_NOTHING: [&str; 6] = ["none", "null", "nil", "nan", "empty", "blank"];

/// The contents of a cell. `1`, `+1` and `1.0` are the same sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Letter(Mark),
    /// Nothing, or something that stands for nothing, such as `.`, `None` or a forbidden cell's `!`.
    Blank,
    Number(i8),
    Other,
}

impl Sign {
    pub(super) fn of(text: &str) -> Self {
        let is_text = |word: &&str| word.eq_ignore_ascii_case(text);

        match text.as_bytes() {
            [b'x' | b'X'] => Self::Letter(Mark::X),
            [b'o' | b'O'] => Self::Letter(Mark::O),
            [] | [b'.' | b'-' | b'_' | b'b' | b'B' | b' ' | b'!'] => Self::Blank,
            [digit @ b'0'..=b'9'] => Self::Number((digit - b'0') as i8),
            b"-1" => Self::Number(-1),
            // `000` and `010` are rows of cells.
            [b'0', b'0'..=b'9', ..] => Self::Other,
            _ if bare(text).len() < text.len() => Self::of(bare(text)),
            _ if WORDS_FOR_NOTHING.iter().any(is_text) => Self::Blank,
            _ => whole_number(text).map_or(Self::Other, Self::Number),
        }
    }

    pub(super) fn is_letter_or_blank(self) -> bool {
        matches!(self, Self::Letter(_) | Self::Blank)
    }

    pub(super) fn mark(self) -> Option<Mark> {
        match self {
            Self::Letter(mark) => Some(mark),
            _ => None,
        }
    }
}

fn whole_number(text: &str) -> Option<i8> {
    let number: f32 = match text.split_once(',') {
        Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole.parse().ok()?,
        _ => text.parse().ok()?,
    };
    (number.fract() == 0.0 && number.abs() < 100.0).then_some(number as i8)
}

/// The signs for X, for O and for an empty cell. It is written as `X,O,EMPTY`, such as `1,0,-1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks([String; 3]);

impl FromStr for Marks {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match plain(text).split(',').collect::<Vec<_>>()[..] {
            [x, o, empty] if let Some(marks) = Self::new([x, o, empty]) => Ok(marks),
            _ => malformed(
                "give three different signs, for X, for O and for an empty cell, such as 1,0,-1",
            ),
        }
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0.join(","))
    }
}

impl Marks {
    fn new(signs: [&str; 3]) -> Option<Self> {
        let [x, o, empty] = signs.map(bare);
        let differ = !is_same(x, o) && !is_same(x, empty) && !is_same(o, empty);

        (differ && !x.is_empty() && !o.is_empty()).then(|| Self([x, o, empty].map(String::from)))
    }

    /// The mark that `text` stands for, or `Some(None)` for an empty cell.
    pub(super) fn meaning(&self, text: &str) -> Option<Option<Mark>> {
        let both_blank = || Sign::of(text) == Sign::Blank && Sign::of(&self.0[2]) == Sign::Blank;

        match self.0.iter().position(|sign| is_same(text, sign)) {
            Some(role) => Some(Mark::BOTH.get(role).copied()),
            None => both_blank().then_some(None),
        }
    }

    /// Every way to give the three commonest signs in `cells` to X, O and the empty cell, except
    /// those that would take the letter x or o for something else, or a blank for a mark.
    pub(super) fn candidates<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<Self> {
        const MAX_KINDS: usize = 16;

        let mut kinds: Vec<(&str, usize)> = Vec::new();
        for text in cells {
            match kinds.iter().position(|(kind, _)| is_same(kind, text)) {
                Some(known) => kinds[known].1 += 1,
                None if kinds.len() < MAX_KINDS => kinds.push((text, 1)),
                None => {}
            }
        }
        kinds.sort_by_key(|&(_, count)| std::cmp::Reverse(count));

        let [(a, _), (b, _), (c, _), ..] = kinds[..] else {
            return Vec::new();
        };
        let fits = |(text, role): (&&str, Sign)| {
            let sign = Sign::of(text);
            let is_free = matches!(sign, Sign::Number(_) | Sign::Other) || is_same(text, "b");
            let can_be_typed = !text.trim().contains([',', ' ', LOST_LETTER]) && text.len() <= 24;
            (is_free || sign == role) && can_be_typed
        };
        let roles = [Sign::Letter(Mark::X), Sign::Letter(Mark::O), Sign::Blank];

        let mut orders = [[a, b, c], [b, a, c], [c, a, b]]
            .map(|[x, one, other]| [[x, one, other], [x, other, one]])
            .concat();
        orders.retain(|signs| signs.iter().zip(roles).all(fits));
        orders.sort_by_key(|[x, ..]| Sign::of(x) != Sign::Number(1));
        orders.into_iter().filter_map(Self::new).collect()
    }
}

fn is_same(first: &str, second: &str) -> bool {
    match (Sign::of(first), Sign::of(second)) {
        (Sign::Number(first), Sign::Number(second)) => first == second,
        _ => bare(first).eq_ignore_ascii_case(bare(second)),
    }
}

/// The mark in each cell under `marks`, or else under the usual codings.
pub(super) fn decode(
    cells: &[&str],
    marks: Option<&Marks>,
) -> Result<Vec<Option<Mark>>, ReadError> {
    let signs: Vec<Sign> = cells.iter().map(|text| Sign::of(text)).collect();
    if marks.is_none() && signs.iter().all(|sign| sign.is_letter_or_blank()) {
        return Ok(signs.into_iter().map(Sign::mark).collect());
    }
    let is_in_numbers = is_coded_in_numbers(&signs);

    // One board has one sign for O, and one for an empty cell. A second is a fault or a gap.
    let either = |usual, other| if signs.contains(&usual) { usual } else { other };
    let nought = either(Sign::Number(-1), Sign::Number(2));
    let empty = either(Sign::Number(0), Sign::Blank);

    // Among letters, an empty cell may show its own number, from 0 or from 1.
    let holds_number = |(_, sign): &(usize, &Sign)| matches!(sign, Sign::Number(_));
    let mut numbers = signs.iter().enumerate().filter(holds_number);
    let counts_from_zero =
        numbers.clone().count() > 1 && numbers.all(|(index, &sign)| is_number(sign, index));
    let first = usize::from(!counts_from_zero);

    let meaning = |index: usize| match signs[index] {
        _ if let Some(marks) = marks => marks.meaning(cells[index]),
        Sign::Number(1) if is_in_numbers => Some(Some(Mark::X)),
        sign if is_in_numbers && sign == nought => Some(Some(Mark::O)),
        sign if is_in_numbers => (sign == empty).then_some(None),
        Sign::Letter(mark) => Some(Some(mark)),
        sign if sign == Sign::Blank || is_number(sign, first + index) => Some(None),
        Sign::Number(0) => Some(Some(Mark::O)),
        _ => None,
    };

    let refusal = |index: usize| {
        let (text, cell) = (excerpt(bare(cells[index])), index + 1);
        let expected = match marks {
            _ if text.contains(LOST_LETTER) => "the file in UTF-8, since it lost a letter".into(),
            Some(marks) => format!("one of {marks}"),
            None if is_in_numbers => {
                "1 for X, either -1 or 2 for O, and 0 for an empty cell".into()
            }
            None => "x, o, or . for an empty cell".into(),
        };
        let reason = format!("{text:?} in cell {cell} is not a mark: write {expected}");
        ReadError::Mark(reason)
    };
    let mark = |index| meaning(index).ok_or_else(|| refusal(index));
    (0..cells.len()).map(mark).collect()
}

/// Whether the numbers stand for marks, and not for the cells that they are in.
fn is_coded_in_numbers(signs: &[Sign]) -> bool {
    let count = |wanted: Sign| signs.iter().filter(|&&sign| sign == wanted).count();
    let is_own = |(index, &sign)| is_number(sign, index) || is_number(sign, index + 1);
    let is_lone_nought = || count(Sign::Number(0)) == 1 && count(Sign::Blank) + 1 == signs.len();

    signs.iter().all(|sign| sign.mark().is_none())
        && signs.iter().any(|sign| matches!(sign, Sign::Number(_)))
        && !signs.iter().enumerate().skip(3).any(is_own)
        && !is_lone_nought()
}

fn is_number(sign: Sign, number: usize) -> bool {
    i8::try_from(number).is_ok_and(|number| sign == Sign::Number(number))
}

/// Whether a text was meant as a board, even if it cannot be read as one.
pub(crate) fn resembles_board(text: &str) -> bool {
    let text = plain(text);
    let ink: Vec<char> = text.chars().filter(|c| !" ,;\t\"'".contains(*c)).collect();
    let count = |wanted: &str| ink.iter().filter(|c| wanted.contains(**c)).count();

    // `x1` is a column's name.
    let is_name = ink.len() <= 3 && count("0123456789") > 0;
    let has_letters = count("xoXO") > 0 || text.contains("..");
    let is_mostly_marks = count("xoXO.-_bB/|[]0123456789") * 10 >= ink.len() * 7;

    let is_lettered = ink.len() >= 2 && has_letters && is_mostly_marks && !is_name;
    let is_coded = ink.len() >= 7 && count("-/[]012") == ink.len();
    is_lettered || is_coded || text.trim_start().starts_with(['{', '['])
}
