//! Splits a written tree into brackets, separators and words.

use std::str::Chars;

use super::error::{Problem, Spot, TreeError};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    /// An opening bracket, with the one that closes it.
    Open(char),
    Close(char),
    Comma,
    Semicolon,
    /// `:` or `=`, after a name.
    Colon,
    Word(String),
    Quoted(String),
    End,
}

/// What lies between a token and the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Space,
    Newline,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) spot: Spot,
    pub(super) gap: Gap,
}

pub(super) struct Tokens<'a> {
    characters: Chars<'a>,
    spot: Spot,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');

        // Without the blank end, an error there points just after the last thing written.
        let text = text.trim_end_matches(|end: char| end.is_whitespace() || end == '\u{1a}');

        Self {
            characters: text.chars(),
            spot: Spot { line: 1, column: 1 },
        }
    }

    pub(super) fn read(&mut self) -> Result<Token, TreeError> {
        let gap = self.skip_gap();
        let spot = self.spot;

        let kind = match self.take_if(|_| true) {
            None => Kind::End,
            Some(first) if is_quote(first) => {
                let closes = |next| next == first || (!first.is_ascii() && is_curly_quote(next));
                let text = self.take_while(|next| !closes(next) && !is_newline(next));

                self.take_if(closes)
                    .ok_or(Problem::UnclosedQuote.at(spot))?;
                Kind::Quoted(text.trim().into())
            }
            Some(first) => punctuation(first).unwrap_or_else(|| {
                let rest = self.take_while(|next| !ends_word(next));
                Kind::Word(format!("{first}{rest}"))
            }),
        };
        Ok(Token { kind, spot, gap })
    }

    /// Skips white space, comments, the fences of a Markdown block, and a spreadsheet's empty rows.
    fn skip_gap(&mut self) -> Gap {
        let mut gap = Gap::None;

        loop {
            let rest = self.characters.as_str();

            if rest.starts_with('#') || rest.starts_with("//") {
                self.take_while(|next| !is_newline(next));
            } else if rest.starts_with('`') {
                self.take_while(|next| next == '`');
                if rest.starts_with("```") {
                    self.take_while(|language| language.is_ascii_lowercase());
                }
            } else if self.take_if(is_newline).is_some() {
                gap = Gap::Newline;
                self.skip_empty_row();
            } else if self.take_if(char::is_whitespace).is_some() {
                gap = gap.max(Gap::Space);
            } else if self.take_if(is_invisible).is_none() {
                return gap;
            }
        }
    }

    fn skip_empty_row(&mut self) {
        let is_filler = |next| matches!(next, ',' | ';' | ' ' | '\t');
        let after = self.characters.as_str().trim_start_matches(is_filler);

        if after.is_empty() || after.starts_with(is_newline) {
            self.take_while(is_filler);
        }
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.take_if(&wanted))
            .filter(|&character| !is_invisible(character))
            .collect()
    }

    fn take_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let character = self
            .characters
            .clone()
            .next()
            .filter(|&next| wanted(next))?;
        self.characters.next();

        if character == '\n' {
            self.spot.line += 1;
            self.spot.column = 1;
        } else {
            self.spot.column += 1;
        }
        Some(if character.is_control() && !character.is_whitespace() {
            '\u{fffd}'
        } else {
            character
        })
    }
}

fn punctuation(character: char) -> Option<Kind> {
    Some(match character {
        '[' | '［' => Kind::Open(']'),
        '(' | '（' => Kind::Open(')'),
        '{' => Kind::Open('}'),
        ']' | '］' => Kind::Close(']'),
        ')' | '）' => Kind::Close(')'),
        '}' => Kind::Close('}'),
        ',' | '،' | '，' | '、' => Kind::Comma,
        ';' | '؛' => Kind::Semicolon,
        ':' | '=' | '：' => Kind::Colon,
        _ => return None,
    })
}

fn ends_word(character: char) -> bool {
    character.is_whitespace() || matches!(character, '#' | '`') || punctuation(character).is_some()
}

fn is_newline(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'') || is_curly_quote(character)
}

fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '‘' | '’')
}

/// Marks of direction and zero-width spaces, which come along with text copied from a page.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// A word with its typeset minus signs, and its Arabic, Persian or wide digits, put into ASCII.
pub(super) fn in_ascii(word: &str) -> String {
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
