//! Undoing what terminals, word processors and keyboards do to plain text.

use std::borrow::Cow;

use crate::game::text::shortened;

const ESCAPE: &str = "\u{1b}";

/// The text without colour codes, and with ASCII in place of its look-alikes.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| byte.is_ascii() && !matches!(byte, 0x1b | b'\r' | b'\\');
    if text.bytes().all(is_plain) {
        return Cow::Borrowed(text);
    }

    let text = without_colour(text)
        .replace("\r\n", "\n")
        .replace("\\n", "\n")
        .replace('…', "...");
    Cow::Owned(text.chars().filter_map(ascii_twin).collect())
}

pub(super) fn without_colour(text: &str) -> String {
    let is_argument = |c: char| c.is_ascii_digit() || c == ';';
    let mut pieces = text.split(ESCAPE);
    let mut visible = pieces.next().unwrap_or_default().to_owned();

    for piece in pieces {
        let code = piece.strip_prefix('[').unwrap_or_default();
        match code
            .trim_start_matches(is_argument)
            .strip_prefix(['m', 'K'])
        {
            Some(after_code) => visible.push_str(after_code),
            None => visible.extend([ESCAPE, piece]),
        }
    }
    visible
}

/// What `character` stands for, or `None` if it is invisible.
pub(crate) fn ascii_twin(character: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;

    Some(match character {
        '\u{feff}' | '\u{fe0f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => return None,
        '\u{61c}' | '\u{2060}'..='\u{2069}' => return None,
        '\r' => '\n',
        '،' | '、' => ',',
        '؛' => ';',
        '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{3000}' => ' ',
        '×' | '✕' | '✖' | '✗' | '✘' | '❌' | 'х' | 'Х' | 'Χ' => 'x',
        '○' | '◯' | '〇' | '⭕' | 'о' | 'О' | 'ο' | 'Ο' => 'o',
        '٫' | '·' | '•' | '□' | '⬜' | '⬛' => '.',
        '−' | '﹣' | '‐'..='—' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '│' | '┃' | '║' | '¦' | '┆' | '┊' => '|',
        '─' | '━' | '═' | '┄' | '┈' => '=',
        '┌'..='╬' | '╭'..='╰' => '+',
        '！'..='～' => char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET)?,
        '٠'..='٩' => char::from_digit(u32::from(character) - u32::from('٠'), 10)?,
        '۰'..='۹' => char::from_digit(u32::from(character) - u32::from('۰'), 10)?,
        other => other,
    })
}

/// The text without its quotes: a pair, or the lone one that keeps it text in a spreadsheet.
pub(crate) fn unquoted(text: &str) -> &str {
    let trimmed = text.trim();
    let Some(quote) = trimmed.chars().next().filter(|c| "\"'`".contains(*c)) else {
        return text;
    };

    match trimmed[1..].split_once(quote) {
        Some((inside, "")) => inside,
        None if text.starts_with('\'') => &text[1..],
        _ => text,
    }
}

/// A column's name without case, spaces or punctuation: `To move` gives `tomove`.
pub(crate) fn bare_name(name: &str) -> String {
    plain(name)
        .chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Among bare `names`, the place of the first of the `wanted` that is there.
pub(crate) fn column_named(names: &[String], wanted: &[&str]) -> Option<usize> {
    let column = |wanted: &&str| names.iter().position(|name| name == wanted);
    wanted.iter().find_map(column)
}

/// A field's text without the spaces and quotes around it.
pub(crate) fn bare(text: &str) -> &str {
    unquoted(text).trim()
}

pub(crate) fn excerpt(text: &str) -> String {
    shortened(text, 24)
}
