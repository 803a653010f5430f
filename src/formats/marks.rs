//! Codings: which sign is X, which is O, and which is an empty cell.

use std::fmt;
use std::str::FromStr;

use super::clean::plain;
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
        const MAX_CHARACTERS: usize = 24;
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
                    && text.chars().count() <= MAX_CHARACTERS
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
