//! What is written in one cell, before a coding says whose it is.

use super::clean::unquoted;
use crate::game::Mark;

const WORDS_FOR_NOTHING: [&str; 6] = ["none", "null", "nil", "nan", "empty", "blank"];

/// The contents of a cell. `1`, `+1` and `1.0` are the same sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Letter(Mark),
    /// Nothing, or something that stands for nothing, such as `.` or `None`.
    Blank,
    Number(i8),
    Other,
}

impl Sign {
    pub(super) fn of(text: &str) -> Self {
        match text.as_bytes() {
            [b'x' | b'X'] => Self::Letter(Mark::X),
            [b'o' | b'O'] => Self::Letter(Mark::O),
            [] | [b'.' | b'-' | b'_' | b'b' | b'B' | b' '] => Self::Blank,
            [digit @ b'0'..=b'9'] => Self::Number((digit - b'0') as i8),
            b"-1" => Self::Number(-1),
            _ => Self::of_longer(text),
        }
    }

    fn of_longer(text: &str) -> Self {
        let inner = bare(text);

        if inner.len() < text.len() {
            Self::of(inner)
        } else if WORDS_FOR_NOTHING
            .iter()
            .any(|word| word.eq_ignore_ascii_case(text))
        {
            Self::Blank
        } else {
            whole_number(text).map_or(Self::Other, Self::Number)
        }
    }

    pub(super) fn mark(self) -> Option<Mark> {
        match self {
            Self::Letter(mark) => Some(mark),
            _ => None,
        }
    }
}

/// A cell's text without the spaces and quotes around it.
pub(super) fn bare(text: &str) -> &str {
    unquoted(text).trim()
}

fn whole_number(text: &str) -> Option<i8> {
    // `000` and `010` are rows of cells.
    if text.len() > 1 && text.starts_with('0') && text.as_bytes()[1].is_ascii_digit() {
        return None;
    }

    let number: f32 = match text.split_once(',') {
        Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole.parse().ok()?,
        _ => text.parse().ok()?,
    };
    (number.fract() == 0.0 && number.abs() < 100.0).then_some(number as i8)
}
