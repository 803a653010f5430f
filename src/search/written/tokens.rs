//! Splits a written tree into brackets, separators and words.

use std::str::Chars;

use super::error::{Problem, Spot, TreeError};

const ARROWS: [&str; 4] = ["-->", "->", "=>", "→"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    /// An opening bracket, with the one that closes it.
    Open(char),
    Close(char),
    Comma,
    Semicolon,
    Sign(Sign),
    Word(String),
    Quoted(String),
    End,
}

/// What ties a name to what follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Colon,
    Equals,
    Arrow,
    /// Only that the name starts its line.
    Row,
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

impl Token {
    pub(super) fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(word) | Kind::Quoted(word) => Some(word),
            _ => None,
        }
    }

    pub(super) fn is_sign(&self) -> bool {
        matches!(self.kind, Kind::Sign(_))
    }
}

/// A place among the tokens, which sees two ahead.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    tokens: Tokens<'a>,
    pub(super) next: Token,
    pub(super) after_next: Token,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, TreeError> {
        let mut tokens = Tokens::new(text);
        let (next, after_next) = (tokens.read()?, tokens.read()?);

        if next.kind == Kind::End {
            return Err(Problem::Nothing.into());
        }
        Ok(Self {
            tokens,
            next,
            after_next,
        })
    }

    pub(super) fn advance(&mut self) -> Result<Token, TreeError> {
        let after_next = std::mem::replace(&mut self.after_next, self.tokens.read()?);
        Ok(std::mem::replace(&mut self.next, after_next))
    }

    /// Takes what ends a list: its closing bracket or, without one, the end of the text.
    pub(super) fn close(&mut self, bracket: Option<(Spot, char)>) -> Result<Spot, TreeError> {
        let end = self.advance()?;
        let problem = match (bracket, end.kind) {
            (None, Kind::Close(_)) => Problem::StrayClose,
            (Some((opened, close)), Kind::End) => Problem::Unclosed { opened, close },
            (Some((opened, close)), Kind::Close(found)) if found != close => {
                Problem::Mismatched { opened, close }
            }
            _ => return Ok(end.spot),
        };
        Err(problem.at(end.spot))
    }
}

#[derive(Clone)]
struct Tokens<'a> {
    characters: Chars<'a>,
    spot: Spot,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');

        // Without the blank end, an error there points just after the last thing written.
        let text = text.trim_end_matches(|end: char| end.is_whitespace() || end == '\u{1a}');

        Self {
            characters: text.chars(),
            spot: Spot { line: 1, column: 1 },
        }
    }

    fn read(&mut self) -> Result<Token, TreeError> {
        let gap = self.skip_gap();
        let spot = self.spot;

        if let Some(arrow) = self.arrow() {
            for _ in arrow.chars() {
                self.take_if(|_| true);
            }
            let kind = Kind::Sign(Sign::Arrow);
            return Ok(Token { kind, spot, gap });
        }

        let kind = match self.take_if(|_| true) {
            None => Kind::End,
            Some(first) if is_quote(first) => {
                Kind::Quoted(self.quoted(first).ok_or(Problem::UnclosedQuote.at(spot))?)
            }
            Some(first) => punctuation(first).unwrap_or_else(|| Kind::Word(self.word(first))),
        };
        Ok(Token { kind, spot, gap })
    }

    fn arrow(&self) -> Option<&'static str> {
        let rest = self.characters.as_str();
        ARROWS.into_iter().find(|arrow| rest.starts_with(arrow))
    }

    fn word(&mut self, first: char) -> String {
        let mut word = String::from(first);

        while self.arrow().is_none()
            && let Some(next) = self.take_if(|next| !ends_word(next))
        {
            word.extend(Some(next).filter(|&next| !is_invisible(next)));
        }
        word
    }

    /// The text up to the closing quotation mark, if this line has one.
    fn quoted(&mut self, opening: char) -> Option<String> {
        let closes = |next| next == opening || (!opening.is_ascii() && is_curly_quote(next));

        // JSON writes a rare character as two escapes, which are its halves in UTF-16.
        let mut units = Vec::new();

        while self.take_if(closes).is_none() {
            match self.take_if(|next| !is_newline(next))? {
                '\\' => units.push(self.escaped()),
                other => units.extend_from_slice(other.encode_utf16(&mut [0; 2])),
            }
        }

        let text = String::from_utf16_lossy(&units).replace(is_invisible, "");
        Some(text.trim().chars().map(harmless).collect())
    }

    /// What a backslash and the characters after it stand for. Before anything else it is itself.
    fn escaped(&mut self) -> u16 {
        let rest = self.characters.as_str();
        let digits = rest.strip_prefix('u').and_then(|rest| rest.get(..4));
        let code = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok());

        let (unit, length) = match (code, rest.bytes().next()) {
            (Some(code), _) => (code, 5),
            (_, Some(sign @ (b'"' | b'\'' | b'\\' | b'/'))) => (sign.into(), 1),
            (_, Some(b'n' | b'r' | b't' | b'b' | b'f')) => (b' '.into(), 1),
            _ => (b'\\'.into(), 0),
        };

        for _ in 0..length {
            self.take_if(|_| true);
        }
        unit
    }

    /// Skips white space, comments, the fences of a Markdown block, and a spreadsheet's empty rows.
    fn skip_gap(&mut self) -> Gap {
        let mut gap = Gap::None;

        loop {
            let rest = self.characters.as_str();

            if rest.starts_with('#') || rest.starts_with("//") {
                self.skip_while(|next| !is_newline(next));
            } else if rest.starts_with('`') {
                self.skip_while(|next| next == '`');
                if rest.starts_with("```") {
                    self.skip_while(|language| language.is_ascii_lowercase());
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
            self.skip_while(is_filler);
        }
    }

    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        while self.take_if(&wanted).is_some() {}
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
        Some(harmless(character))
    }
}

/// A name is shown in a terminal, where a control character could do harm.
fn harmless(character: char) -> char {
    match character {
        _ if !character.is_control() => character,
        _ if character.is_whitespace() => ' ',
        _ => '\u{fffd}',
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
        ':' | '：' => Kind::Sign(Sign::Colon),
        '=' => Kind::Sign(Sign::Equals),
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
