//! The syntax that brackets, Python, JSON and plain lines share: words and lists, with or without
//! a key, and the place of each for an error.

use std::fmt;

use crate::formats::sheet::ascii_twin;
use crate::game::text::harmless;
use crate::search::ShapeError;
use crate::search::written::{MAX_LEVELS, MAX_NODES};

/// A record has a pair of brackets for itself, and one for its children.
const MAX_BRACKETS: usize = 2 * MAX_LEVELS + 10;

/// It takes several items to describe a node.
const MAX_ITEMS: usize = 5 * MAX_NODES;

const SIGNS: [&str; 7] = [":", "：", "=>", "->", "-->", "→", "="];

/// The fence of a Markdown block is skipped like a comment.
const COMMENTS: [&str; 3] = ["#", "//", "```"];

pub(super) type Read<T = ()> = Result<T, TreeError>;

/// Why a written tree was refused. It prints with the line and the column, if it has them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{reason}", spot.map_or(String::new(), |spot| format!("{spot}: ")))]
pub struct TreeError {
    pub(super) reason: String,
    pub(super) spot: Option<Spot>,
}

impl TreeError {
    /// The line and the column of the fault, both counted from 1.
    pub(crate) fn line_and_column(&self) -> Option<(usize, usize)> {
        (self.spot).map(|spot| (spot.line as usize, spot.column as usize))
    }
}

impl From<ShapeError> for TreeError {
    fn from(error: ShapeError) -> Self {
        let reason = error.to_string();
        Self { reason, spot: None }
    }
}

/// A place in the text, counted from 1. A column is a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) line: u32,
    pub(super) column: u32,
}

impl Spot {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    pub(super) fn refuse<T>(self, reason: impl fmt::Display) -> Read<T> {
        Err(TreeError {
            reason: reason.to_string(),
            spot: Some(self),
        })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 1 {
            write!(formatter, "line {}, ", self.line)?;
        }
        write!(formatter, "column {}", self.column)
    }
}

/// What ties a key to what follows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Sign {
    /// It may be left out before a bracket, as in `A[B, C]`.
    #[default]
    Colon,
    Equals,
    /// `A -> B`, `A B` or `(A, B)`, each of which gives a node one more child.
    Edge,
    /// The key came first in its brackets, as in `(A 3 6)` or `["A", 3, 6]`.
    Head,
}

/// A word, or else a list.
#[derive(Default)]
pub(super) struct Item {
    pub(super) key: Option<Box<str>>,
    pub(super) sign: Sign,
    pub(super) word: Option<Box<str>>,
    pub(super) is_quoted: bool,
    pub(super) members: Vec<Item>,
    pub(super) close: Option<char>,
    pub(super) spot: Spot,
    /// What parts it from the item before: a comma, a semicolon, a space or a newline.
    pub(super) separator: char,
}

impl Item {
    pub(super) fn word(&self) -> Option<&str> {
        self.word.as_deref()
    }

    /// The word, if it has no key.
    pub(super) fn bare_word(&self) -> Option<&str> {
        self.word().filter(|_| self.key.is_none())
    }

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

pub(super) fn parse(text: &str) -> Read<Vec<Item>> {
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
    fn list(&mut self, depth: usize, may_have_head: bool) -> Read<Vec<Item>> {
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
                separator = if self.skip_gap() == '\n' { '\n' } else { sign };
            }

            if let None | Some(']' | ')' | '}') = self.peek() {
                items.shrink_to_fit();
                return Ok(items);
            }
            let item = self.item(depth, may_have_head && items.is_empty())?;
            items.push(Item { separator, ..item });
        }
    }

    fn item(&mut self, depth: usize, is_head: bool) -> Read<Item> {
        self.items += 1;
        if self.items > MAX_ITEMS {
            return Err(ShapeError::TooManyNodes.into());
        }

        let mut item = Item {
            spot: self.spot,
            is_quoted: matches!(self.peek(), Some('"' | '\'')),
            word: self.word()?,
            ..Item::default()
        };
        self.find_key(&mut item, is_head)?;
        item.close = self.closing_bracket();

        let fault = match (item.word(), item.close) {
            (Some(_), None) => return Ok(item),
            (None, Some(close)) => {
                item.members = self.brackets(close, depth + 1, item.key.is_none())?;
                return Ok(item);
            }
            (Some(word), _) if looks_like_a_number(word) => {
                "a comma is missing before this bracket"
            }
            (Some(_), _) => "this node has two names: leave one out",
            _ if self.sign().is_some() => {
                "this sign needs a name before it, and the name before that needs a value"
            }
            _ => "a number or an opening bracket is missing here",
        };
        self.spot.refuse(fault)
    }

    /// Makes the item's word its key, if a sign or a bracket follows, and reads on to the next word.
    fn find_key(&mut self, item: &mut Item, is_head: bool) -> Read {
        let Some(word) = item.word() else {
            return Ok(());
        };

        // In `(A (B 3 6) (C 2 8))`, the name A belongs to the outer brackets.
        let mut ahead = self.clone();
        let is_near = ahead.skip_gap() != '\n' && !is_head || self.closing_bracket().is_some();

        if let Some(sign) = ahead.sign() {
            sign.chars().for_each(|_| _ = ahead.take());
            ahead.skip_gap();

            item.sign = match sign {
                ":" | "：" => Sign::Colon,
                "=" => Sign::Equals,
                _ => Sign::Edge,
            };
        } else if !is_near || ahead.closing_bracket().is_none() || looks_like_a_number(word) {
            return Ok(());
        }

        *self = ahead;
        item.key = std::mem::replace(&mut item.word, self.word()?);
        Ok(())
    }

    fn brackets(&mut self, close: char, depth: usize, is_bare: bool) -> Read<Vec<Item>> {
        let opened = self.spot;
        if depth > MAX_BRACKETS {
            return opened.refuse(ShapeError::TooDeep);
        }

        self.take();
        let (members, end) = (self.list(depth, is_bare)?, self.spot);

        let fault = match self.take().and_then(ascii_twin) {
            Some(found) if found == close => return Ok(members),
            Some(_) => format!("needs '{close}' to close it"),
            None => format!("is never closed: add '{close}'"),
        };
        end.refuse(format!("the bracket at {opened} {fault}"))
    }

    fn word(&mut self) -> Read<Option<Box<str>>> {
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

        // A name is shown on one line of a terminal.
        let visible = word
            .replace(is_invisible, "")
            .replace(['\t', '\n', '\r'], " ");
        Ok(Some(harmless(visible.trim()).into()))
    }

    /// Takes a text in quotation marks, and undoes its escapes as JSON does.
    fn quoted(&mut self, quote: char) -> Read<String> {
        let (opened, is_plain) = (self.spot, self.take() == Some(quote));
        let mut json = String::from('"');

        loop {
            match self.take() {
                None | Some('\n' | '\r') => {
                    return opened.refuse("this quotation mark is never closed");
                }
                Some(next) if next == quote || !is_plain && ascii_twin(next) == Some(quote) => {
                    break;
                }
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

    /// Skips white space, comments and a spreadsheet's empty rows.
    /// Gives a newline if it passed one, and else a space.
    fn skip_gap(&mut self) -> char {
        let is_newline = |next| matches!(next, '\n' | '\r');
        let is_filler = |next| matches!(next, ',' | ';' | ' ' | '\t');
        let mut gap = ' ';

        loop {
            let is_comment = |start: &&str| self.rest.starts_with(start);

            match self.peek() {
                _ if COMMENTS.iter().any(is_comment) => self.skip_while(|it| !is_newline(it)),
                Some('\n') => {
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

    fn sign(&self) -> Option<&'static str> {
        SIGNS.into_iter().find(|it| self.rest.starts_with(it))
    }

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
        (self.rest.chars().next()).map(|next| ascii_twin(next).unwrap_or(next))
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

/// Marks of direction and zero-width spaces come along with text copied from a page.
fn is_invisible(character: char) -> bool {
    ascii_twin(character).is_none()
}
