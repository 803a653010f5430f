//! The syntax that brackets, Python, JSON and plain lines share: words and lists, with or without
//! a key.

use super::error::{Spot, TreeError};
use crate::search::ShapeError;
use crate::search::written::{MAX_LEVELS, MAX_NODES};

/// A record has a pair of brackets for itself, and one for its children.
const MAX_BRACKETS: usize = 2 * MAX_LEVELS + 10;

/// It takes several items to describe a node.
const MAX_ITEMS: usize = 5 * MAX_NODES;

const SIGNS: [(&str, Sign); 7] = [
    (":", Sign::Colon),
    ("：", Sign::Colon),
    ("-->", Sign::Edge),
    ("->", Sign::Edge),
    ("=>", Sign::Edge),
    ("→", Sign::Edge),
    ("=", Sign::Equals),
];

/// What ties a key to what follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    /// It may be left out before a bracket, as in `A[B, C]`.
    Colon,
    Equals,
    /// `A -> B`, `A B` or `(A, B)`, each of which gives a node one more child.
    Edge,
    /// The key came first in its brackets, as in `(A 3 6)` or `["A", 3, 6]`.
    Head,
}

pub(super) struct Item {
    pub(super) key: Option<Box<str>>,
    pub(super) sign: Sign,
    pub(super) body: Body,
    pub(super) spot: Spot,
    /// What parts it from the item before: a comma, a semicolon, a space or a newline.
    pub(super) separator: char,
    pub(super) is_quoted: bool,
}

pub(super) enum Body {
    Word(Box<str>),
    /// The members, and the bracket that closes them.
    List(Vec<Item>, char),
}

impl Item {
    pub(super) fn word(&self) -> Option<&str> {
        match &self.body {
            Body::Word(word) => Some(word),
            Body::List(..) => None,
        }
    }

    /// The word, if it has no key.
    pub(super) fn bare_word(&self) -> Option<&str> {
        self.word().filter(|_| self.key.is_none())
    }

    pub(super) fn members(&self) -> &[Self] {
        match &self.body {
            Body::Word(_) => &[],
            Body::List(members, _) => members,
        }
    }

    /// Whether it is Python's or JSON's way to say nothing.
    pub(super) fn is_null(&self) -> bool {
        matches!(self.word(), Some("" | "null" | "None"))
    }
}

/// A name starts with a letter. Anything else was meant as a number, and must not be dropped.
pub(super) fn looks_like_a_number(word: &str) -> bool {
    let starts_a_name = word.starts_with(|first: char| first.is_alphabetic() || first == '_');
    let is_missing_value = || ["n/a", "null", "none"].contains(&word.to_lowercase().as_str());

    !starts_a_name || is_missing_value() || word.parse::<f64>().is_ok()
}

/// A character in ASCII, if it is a typeset sign, or an Arabic, Persian or wide one.
pub(super) fn in_ascii(character: char) -> char {
    let shifted = |from: char, to: u8| char::from(to + (character as u32 - from as u32) as u8);

    match character {
        '−' | '‐'..='—' | '﹣' => '-',
        '٫' => '.',
        '،' | '、' => ',',
        '؛' => ';',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '٠'..='٩' => shifted('٠', b'0'),
        '۰'..='۹' => shifted('۰', b'0'),
        '！'..='～' => shifted('！', b'!'),
        other => other,
    }
}

/// The outermost items of a text: at least one.
pub(super) fn parse(text: &str) -> Result<Vec<Item>, TreeError> {
    // Without the blank end, an error there points just after the last thing written.
    let text = text.trim_end_matches(|end: char| end.is_whitespace() || end == '\u{1a}');
    let mut parser = Parser {
        rest: text.trim_start_matches('\u{feff}'),
        spot: Spot::START,
        items: 0,
    };

    let items = parser.list(0, false)?;
    match parser.peek() {
        Some(_) => (parser.spot).refuse("this bracket closes nothing: remove it"),
        None if items.is_empty() => {
            Spot::START.refuse("there is no tree: write one like [[3,6],[2,8]]")
        }
        None => Ok(items),
    }
}

#[derive(Clone)]
struct Parser<'a> {
    rest: &'a str,
    spot: Spot,
    items: usize,
}

impl Parser<'_> {
    /// Reads up to a closing bracket or the end of the text.
    fn list(&mut self, depth: usize, may_have_head: bool) -> Result<Vec<Item>, TreeError> {
        let mut items: Vec<Item> = Vec::new();

        loop {
            let mut separator = self.skip_gap();

            if let (Some(last), Some(sign @ (',' | ';'))) = (items.last(), self.peek()) {
                self.take();
                let has_leading_zero = matches!(self.rest.as_bytes(), [b'0', b'0'..=b'9', ..]);

                if has_leading_zero && last.word().is_some_and(looks_like_a_number) {
                    return self.spot.refuse(
                        "a comma separates leaves: write 1000 and 0.05, and no leaf with a leading zero",
                    );
                }
                separator = match self.skip_gap() {
                    '\n' => '\n',
                    _ => sign,
                };
            }

            if let None | Some(']' | ')' | '}') = self.peek() {
                items.shrink_to_fit();
                return Ok(items);
            }
            items.push(self.item(separator, depth, may_have_head && items.is_empty())?);
        }
    }

    fn item(&mut self, separator: char, depth: usize, is_head: bool) -> Result<Item, TreeError> {
        self.items += 1;
        if self.items > MAX_ITEMS {
            return Err(ShapeError::TooManyNodes.into());
        }

        let (spot, is_quoted) = (self.spot, matches!(self.peek(), Some('"' | '\'')));
        let (mut key, mut sign, mut word) = (None, Sign::Colon, self.word()?);
        let mut is_left_empty = false;

        if let Some(first) = &word {
            let mut ahead = self.clone();
            let is_same_line = ahead.skip_gap() != '\n';

            // In `(A (B 3 6) (C 2 8))`, the name A belongs to the outer brackets.
            let may_name_bracket = is_same_line && !is_head || self.closing_bracket().is_some();

            if let Some((text, found)) = ahead.sign() {
                text.chars().for_each(|_| _ = ahead.take());
                *self = ahead.clone();
                is_left_empty = ahead.skip_gap() == '\n' && ahead.closing_bracket().is_none();
                is_left_empty &= depth == 0;
                (key, sign) = (word.take(), found);

                if !is_left_empty {
                    *self = ahead;
                    word = self.word()?;
                }
            } else if ahead.closing_bracket().is_some()
                && may_name_bracket
                && !looks_like_a_number(first)
            {
                (*self, key) = (ahead, word.take());
            }
        }

        let body = match (word, self.closing_bracket()) {
            (Some(word), Some(_)) if looks_like_a_number(&word) => {
                return self.spot.refuse("a comma is missing before this bracket");
            }
            (Some(_), Some(_)) => return spot.refuse("this node has two names: leave one out"),
            (Some(word), None) => Body::Word(word),
            (None, Some(close)) => self.brackets(close, depth + 1, key.is_none())?,
            _ if is_left_empty || key.is_some() && self.peek().is_none() => Body::Word("".into()),
            _ if self.sign().is_some() => {
                return (self.spot).refuse("this sign needs a name of its own before it");
            }
            _ => return (self.spot).refuse("a number or an opening bracket is missing here"),
        };

        Ok(Item {
            key,
            sign,
            body,
            spot,
            separator,
            is_quoted,
        })
    }

    fn brackets(&mut self, close: char, depth: usize, is_bare: bool) -> Result<Body, TreeError> {
        let opened = self.spot;
        if depth > MAX_BRACKETS {
            return opened.refuse(ShapeError::TooDeep);
        }

        self.take();
        let members = self.list(depth, is_bare)?;
        let end = self.spot;

        match self.take().map(in_ascii) {
            Some(found) if found == close => Ok(Body::List(members, close)),
            Some(_) => end.refuse(format!(
                "the bracket at {opened} needs '{close}' to close it"
            )),
            None => end.refuse(format!(
                "the bracket at {opened} is never closed: add '{close}'"
            )),
        }
    }

    /// Takes the word that comes next, if one does.
    fn word(&mut self) -> Result<Option<Box<str>>, TreeError> {
        let mut word = String::new();

        if let Some(quote @ ('"' | '\'')) = self.peek() {
            word = self.quoted(quote)?;
        } else {
            let ends_word = |next: char| next.is_whitespace() || "[](){},;#".contains(next);

            while self.peek().is_some_and(|next| !ends_word(next)) && self.sign().is_none() {
                word.extend(self.take());
            }
            if word.is_empty() {
                return Ok(None);
            }
        }

        // A name is shown in a terminal, where a control character could do harm.
        let harmless = |character: char| match character {
            _ if !character.is_control() => character,
            _ if character.is_whitespace() => ' ',
            _ => '\u{fffd}',
        };
        let visible = word.trim().chars().filter(|&it| !is_invisible(it));
        Ok(Some(visible.map(harmless).collect()))
    }

    /// Takes a text in quotation marks, and undoes its escapes as JSON does.
    fn quoted(&mut self, quote: char) -> Result<String, TreeError> {
        let (opened, is_plain) = (self.spot, self.take() == Some(quote));
        let mut json = String::from('"');

        loop {
            match self.take() {
                None | Some('\n' | '\r') => {
                    return opened.refuse("this quotation mark is never closed");
                }
                Some(next) if next == quote || !is_plain && in_ascii(next) == quote => break,
                Some('\\') => match self.take() {
                    Some('\'') => json.push('\''),
                    escaped => json.extend(['\\', escaped.unwrap_or('\\')]),
                },
                Some(next @ ('"' | ..' ')) => json += &format!("\\u{:04x}", u32::from(next)),
                Some(next) => json.push(next),
            }
        }
        serde_json::from_str(&(json + "\""))
            .or_else(|_| opened.refuse(r"this text has a faulty escape: write a backslash as \\"))
    }

    /// Skips white space, comments, the fences of a Markdown block, and a spreadsheet's empty rows.
    /// Gives a newline if it passed one, and else a space.
    fn skip_gap(&mut self) -> char {
        let is_newline = |next| matches!(next, '\n' | '\r');
        let is_filler = |next| matches!(next, ',' | ';' | ' ' | '\t');
        let mut gap = ' ';

        loop {
            match self.peek() {
                _ if ["#", "//", "```"]
                    .iter()
                    .any(|it| self.rest.starts_with(it)) =>
                {
                    self.skip_while(|next| !is_newline(next));
                }
                Some('\n' | '\r') => {
                    self.take();
                    gap = '\n';

                    let after = self.rest.trim_start_matches(is_filler);
                    if after.is_empty() || after.starts_with(is_newline) {
                        self.skip_while(is_filler);
                    }
                }
                Some(next) if next.is_whitespace() || is_invisible(next) => _ = self.take(),
                _ => return gap,
            }
        }
    }

    fn sign(&self) -> Option<(&'static str, Sign)> {
        SIGNS.into_iter().find(|it| self.rest.starts_with(it.0))
    }

    /// If a bracket opens next: the one that closes it.
    fn closing_bracket(&self) -> Option<char> {
        match self.peek()? {
            '[' => Some(']'),
            '(' => Some(')'),
            '{' => Some('}'),
            _ => None,
        }
    }

    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        while self.rest.starts_with(&wanted) {
            self.take();
        }
    }

    fn peek(&self) -> Option<char> {
        self.rest.chars().next().map(in_ascii)
    }

    fn take(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];

        self.spot.column += 1;
        if character == '\n' {
            (self.spot.line, self.spot.column) = (self.spot.line + 1, 1);
        }
        Some(character)
    }
}

/// Marks of direction and zero-width spaces, which come along with text copied from a page.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}
