//! The syntax that Python, JSON and plain lines share: words and lists, with or without a key.

use super::entry::{MAX_NESTING, MAX_NODES};
use super::error::{Problem, Spot, TreeError};
use super::number::looks_like_a_number;
use super::tokens::{Cursor, Gap, Kind, Sign};

/// A record has a pair of brackets for itself, and one for its children.
const MAX_BRACKETS: usize = 2 * MAX_NESTING + 10;

/// It takes several items to describe a node.
const MAX_ITEMS: usize = 5 * MAX_NODES;

pub(super) struct Item {
    pub(super) key: Option<Box<str>>,
    /// What follows the key. There is none in `A[B, C]`.
    pub(super) sign: Option<Sign>,
    body: Body,
    pub(super) spot: Spot,
    /// What parts it from the item before: a comma, a semicolon, a space or a newline.
    pub(super) separator: char,
}

enum Body {
    Word(Box<str>),
    List(Vec<Item>),
}

impl Item {
    pub(super) fn word(&self) -> Option<&str> {
        match &self.body {
            Body::Word(word) => Some(word),
            Body::List(_) => None,
        }
    }

    /// The word, if it has no key.
    pub(super) fn bare_word(&self) -> Option<&str> {
        self.word().filter(|_| self.key.is_none())
    }

    /// What the list holds. A word holds nothing.
    pub(super) fn members(&self) -> &[Self] {
        match &self.body {
            Body::Word(_) => &[],
            Body::List(members) => members,
        }
    }

    /// Whether it is Python's or JSON's way to say nothing.
    pub(super) fn is_null(&self) -> bool {
        matches!(self.word(), Some("" | "null" | "None" | "nil"))
    }

    /// Takes in a word that follows on its line, so that `A B C` and `A: B C` are lists. Gives
    /// back an item that starts a statement of its own.
    fn extend_row(&mut self, next: Self) -> Option<Self> {
        let is_bare = self.bare_word().is_some();

        // In `d = 2,5` the comma may well be a decimal sign.
        let has_value =
            self.sign == Some(Sign::Equals) && self.word().is_some_and(looks_like_a_number);
        let ends_row = next.separator == '\n' || next.separator == ';' && !is_bare;

        if ends_row || has_value || next.bare_word().is_none() || self.key.is_none() && !is_bare {
            return Some(next);
        }

        self.body = match std::mem::replace(&mut self.body, Body::List(Vec::new())) {
            Body::Word(word) if is_bare => {
                (self.key, self.sign) = (Some(word), Some(Sign::Row));
                next.body
            }
            body @ Body::Word(_) => {
                let first = Self {
                    key: None,
                    sign: None,
                    body,
                    ..next
                };
                Body::List(vec![first, next])
            }
            Body::List(mut members) => {
                members.push(next);
                Body::List(members)
            }
        };
        None
    }
}

/// The statements of a text.
pub(super) fn read(text: &str) -> Result<Vec<Item>, TreeError> {
    let mut reader = Reader {
        cursor: Cursor::new(text)?,
        items: 0,
    };
    let mut statements: Vec<Item> = Vec::new();

    for item in reader.list(None, 0)? {
        let rest = match statements.last_mut() {
            Some(last) => last.extend_row(item),
            None => Some(item),
        };
        statements.extend(rest);
    }
    Ok(statements)
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    items: usize,
}

impl Reader<'_> {
    /// Reads up to the closing bracket or, without one, the end of the text.
    fn list(
        &mut self,
        bracket: Option<(Spot, char)>,
        depth: usize,
    ) -> Result<Vec<Item>, TreeError> {
        let mut items: Vec<Item> = Vec::new();
        let mut separator = ' ';

        loop {
            separator = match self.cursor.next.kind {
                Kind::Close(_) | Kind::End => break,
                _ if self.cursor.next.gap == Gap::Newline => '\n',
                _ => separator,
            };

            let follows_list = items.last().is_some_and(|last| last.word().is_none());
            separator = match self.cursor.next.kind {
                Kind::Comma => ',',
                Kind::Semicolon => ';',
                // As in `A (MAX): B, C`.
                Kind::Sign(_) if depth == 0 && follows_list => ' ',
                _ => {
                    items.push(self.item(std::mem::replace(&mut separator, ' '), depth)?);
                    continue;
                }
            };
            self.cursor.advance()?;
        }

        self.cursor.close(bracket)?;
        items.shrink_to_fit();
        Ok(items)
    }

    fn item(&mut self, separator: char, depth: usize) -> Result<Item, TreeError> {
        self.items += 1;
        if self.items > MAX_ITEMS {
            return Err(Problem::TooManyNodes.into());
        }

        let (spot, after) = (self.cursor.next.spot, &self.cursor.after_next);
        let (key, sign) = match (self.cursor.next.word(), &after.kind) {
            (Some(word), &Kind::Sign(sign)) => (Some(word.into()), Some(sign)),
            (Some(word), Kind::Open(_)) if after.gap != Gap::Newline => (Some(word.into()), None),
            _ => (None, None),
        };
        for _ in 0..usize::from(key.is_some()) + usize::from(sign.is_some()) {
            self.cursor.advance()?;
        }

        // In `root = Node(...)`, the class says nothing.
        let after = &self.cursor.after_next;
        if self.cursor.next.word().is_some()
            && (&after.kind, after.gap) == (&Kind::Open(')'), Gap::None)
        {
            self.cursor.advance()?;
        }

        let next = &self.cursor.next;
        let is_left_empty = sign.is_some() && depth == 0 && next.gap == Gap::Newline;

        let body = match next.kind {
            Kind::Open(_) if depth == MAX_BRACKETS => return Err(Problem::TooDeep.at(next.spot)),
            Kind::Open(close) => {
                let opened = self.cursor.advance()?.spot;
                Body::List(self.list(Some((opened, close)), depth + 1)?)
            }
            Kind::Word(ref word) | Kind::Quoted(ref word) if !is_left_empty => {
                let body = Body::Word(word.as_str().into());
                self.cursor.advance()?;
                body
            }
            Kind::Sign(_) => return Err(Problem::Unclear.at(next.spot)),
            _ => Body::List(Vec::new()),
        };

        Ok(Item {
            key,
            sign,
            body,
            spot,
            separator,
        })
    }
}
