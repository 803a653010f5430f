//! Codings: which sign is X, which is O, and which is an empty cell.

use std::fmt;
use std::str::FromStr;

use super::ReadError;
use super::clean::plain;
use super::error::excerpt;
use super::sign::{Sign, bare};
use crate::game::Mark;

/// The signs for X, for O and for an empty cell. It is written as `X,O,EMPTY`, such as `1,0,-1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks([String; 3]);

/// A text that is not three different signs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give three different signs, for X, for O and for an empty cell, such as 1,0,-1")]
#[non_exhaustive]
pub struct MarksError;

impl FromStr for Marks {
    type Err = MarksError;

    fn from_str(text: &str) -> Result<Self, MarksError> {
        let text = plain(text);
        let signs: Vec<&str> = text.split(',').collect();

        Self::new(signs.try_into().map_err(|_| MarksError)?).ok_or(MarksError)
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

    /// The coding as it must be typed into a shell.
    pub(super) fn as_argument(&self) -> String {
        let text = self.to_string();

        if text.contains(|c: char| !c.is_alphanumeric() && !",.-_+".contains(c)) {
            shlex::try_quote(&text).unwrap_or_default().into_owned()
        } else {
            text
        }
    }

    /// Whether `text` is one of the three signs.
    pub(super) fn holds(&self, text: &str) -> bool {
        self.meaning(text).is_some()
    }

    /// The mark that `text` stands for, or `Some(None)` for an empty cell.
    pub(super) fn meaning(&self, text: &str) -> Option<Option<Mark>> {
        let [x, o, empty] = &self.0;

        if is_same(text, x) {
            Some(Some(Mark::X))
        } else if is_same(text, o) {
            Some(Some(Mark::O))
        } else {
            let both_blank = || Sign::of(text) == Sign::Blank && Sign::of(empty) == Sign::Blank;
            (is_same(text, empty) || both_blank()).then_some(None)
        }
    }

    /// Every way to give the three commonest signs in `cells` to X, O and the empty cell, except
    /// those that would take the letter x or o for something else, or a blank for a mark.
    pub(super) fn candidates<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<Self> {
        const MAX_KINDS: usize = 16;
        const ORDERS: [[usize; 3]; 6] = [
            [0, 1, 2],
            [0, 2, 1],
            [1, 0, 2],
            [1, 2, 0],
            [2, 0, 1],
            [2, 1, 0],
        ];

        let mut kinds: Vec<(&str, usize)> = Vec::new();
        for text in cells {
            match kinds.iter().position(|(kind, _)| is_same(kind, text)) {
                Some(known) => kinds[known].1 += 1,
                None if kinds.len() < MAX_KINDS => kinds.push((text, 1)),
                None => {}
            }
        }
        kinds.sort_by_key(|&(_, count)| std::cmp::Reverse(count));

        let [(first, _), (second, _), (third, _), ..] = kinds[..] else {
            return Vec::new();
        };
        let is_natural = |signs: &[&str; 3]| {
            let roles = [Sign::Letter(Mark::X), Sign::Letter(Mark::O), Sign::Blank];
            signs.iter().zip(roles).all(|(text, role)| {
                let sign = Sign::of(text);
                let is_free = matches!(sign, Sign::Number(_) | Sign::Other) || is_same(text, "b");
                (is_free || sign == role)
                    && !text.trim().contains([',', ' '])
                    && excerpt(text) == *text
            })
        };

        let mut orders = ORDERS.map(|order| order.map(|kind| [first, second, third][kind]));
        orders.sort_by_key(|[x, ..]| Sign::of(x) != Sign::Number(1));
        orders
            .into_iter()
            .filter(is_natural)
            .filter_map(Self::new)
            .collect()
    }
}

fn is_same(first: &str, second: &str) -> bool {
    match (Sign::of(first), Sign::of(second)) {
        (Sign::Number(first), Sign::Number(second)) => first == second,
        _ => bare(first).eq_ignore_ascii_case(bare(second)),
    }
}

/// Hands the index of each mark to `place`, under `marks` or else under the usual codings.
pub(super) fn decode(
    cells: &[&str],
    marks: Option<&Marks>,
    place: impl FnMut(usize, Mark),
) -> Result<(), ReadError> {
    if let Some(marks) = marks {
        let expected = || format!("one of {marks}");
        return collect(cells, place, |index| marks.meaning(cells[index]), expected);
    }

    let signs: Vec<Sign> = cells.iter().map(|text| Sign::of(text)).collect();

    if is_coded_in_numbers(&signs) {
        decode_numbers(cells, &signs, place)
    } else {
        decode_letters(cells, &signs, place)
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

fn decode_letters(
    cells: &[&str],
    signs: &[Sign],
    place: impl FnMut(usize, Mark),
) -> Result<(), ReadError> {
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
    collect(cells, place, meaning, || {
        "x, o, or . for an empty cell".into()
    })
}

fn decode_numbers(
    cells: &[&str],
    signs: &[Sign],
    place: impl FnMut(usize, Mark),
) -> Result<(), ReadError> {
    // One board has one sign for O, and one for an empty cell. A second is a fault or a gap.
    let either = |usual, other| if signs.contains(&usual) { usual } else { other };
    let nought = either(Sign::Number(-1), Sign::Number(2));
    let empty = either(Sign::Number(0), Sign::Blank);

    let meaning = |index: usize| match signs[index] {
        Sign::Number(1) => Some(Some(Mark::X)),
        sign if sign == nought => Some(Some(Mark::O)),
        sign => (sign == empty).then_some(None),
    };
    collect(cells, place, meaning, || {
        "1 for X, either -1 or 2 for O, and 0 for an empty cell".into()
    })
}

fn collect(
    cells: &[&str],
    mut place: impl FnMut(usize, Mark),
    meaning: impl Fn(usize) -> Option<Option<Mark>>,
    expected: impl Fn() -> String,
) -> Result<(), ReadError> {
    for (index, text) in cells.iter().enumerate() {
        let mark = meaning(index).ok_or_else(|| ReadError::Mark {
            text: excerpt(bare(text)),
            cell: index + 1,
            expected: expected(),
        })?;

        if let Some(mark) = mark {
            place(index, mark);
        }
    }
    Ok(())
}
