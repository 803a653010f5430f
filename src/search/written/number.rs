//! Which words are numbers, and what they are worth.

use super::entry::MAX_NAME_LENGTH;
use super::error::{Problem, Spot, TreeError};

/// Whole numbers up to here are exact.
const MAX_LEAF: f64 = 1e15;

/// A name starts with a letter. Anything else was meant as a number, and must not be dropped.
pub(super) fn looks_like_a_number(word: &str) -> bool {
    let starts_a_name = word.starts_with(|first: char| first.is_alphabetic() || first == '_');
    let is_missing_value = ["n/a", "null", "none"].contains(&word.to_lowercase().as_str());

    !starts_a_name || is_missing_value || word.parse::<f64>().is_ok()
}

pub(super) fn number(word: &str, spot: Spot) -> Result<f64, TreeError> {
    let problem = match in_ascii(word).replace('∞', "inf").parse::<f64>() {
        // Adding zero turns −0 into 0.
        Ok(number) if number.abs() <= MAX_LEAF => return Ok(number + 0.0),
        Ok(number) if !number.is_nan() => Problem::OutOfRange,
        _ => Problem::NotANumber(word.chars().take(MAX_NAME_LENGTH).collect()),
    };
    Err(problem.at(spot))
}

/// After a comma, such a word is the rest of a number, as in `1,000` or `0,05`.
pub(super) fn has_leading_zero(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// A word with its typeset minus signs, and its Arabic, Persian or wide digits, put into ASCII.
fn in_ascii(word: &str) -> String {
    let digit =
        |character: char, zero: char| char::from(b'0' + (character as u32 - zero as u32) as u8);

    word.chars()
        .map(|character| match character {
            '−' | '‐'..='—' | '﹣' | '－' => '-',
            '٫' | '．' => '.',
            '٠'..='٩' => digit(character, '٠'),
            '۰'..='۹' => digit(character, '۰'),
            '０'..='９' => digit(character, '０'),
            other => other,
        })
        .collect()
}
