//! Reads nested brackets. It takes many spellings, and refuses those that could mean two trees.

use super::entry::{Entry, MAX_NAME_LENGTH, MAX_NESTING, MAX_NODES};
use super::error::{Problem, Spot, TreeError};
use super::number::{has_leading_zero, looks_like_a_number, number};
use super::tokens::{Cursor, Gap, Kind, Sign, Token};

/// The nodes of a tree, children first.
pub(super) fn read_tree(text: &str) -> Result<Vec<Entry>, TreeError> {
    let mut parser = Parser::new(text)?;

    // In `tree = {"A": [3, 6]}` the root has a name of its own, and the variable is no level.
    let variable = after_assignment(&parser.cursor).filter(|(_, rest)| {
        parser.cursor.after_next.kind == Kind::Sign(Sign::Equals)
            && matches!(rest.after_next.kind, Kind::Quoted(_))
    });

    if let Some((name, rest)) = variable {
        parser.cursor = rest;
        let root = parser.node(0)?;
        parser.entries[root].name.get_or_insert(name.into());
    } else {
        parser.node(0)?;
    }
    parser.expect_end()?;
    Ok(parser.entries)
}

/// The leaves of a flat list.
pub(super) fn read_leaves(text: &str) -> Result<Vec<Entry>, TreeError> {
    let mut parser = Parser::new(text)?;
    parser.is_flat = true;

    if let Some((_, rest)) = after_assignment(&parser.cursor) {
        parser.cursor = rest;
    }

    let bracket = match parser.cursor.next.kind {
        Kind::Open(close) => Some((parser.cursor.advance()?.spot, close)),
        _ => None,
    };

    parser.children(bracket, 1)?;
    parser.expect_end()?;
    Ok(parser.entries)
}

/// The first word of an opening such as `leaves =` or `int scores[] =`, and the bracket after it.
fn after_assignment<'a>(start: &Cursor<'a>) -> Option<(String, Cursor<'a>)> {
    const MAX_TOKENS: usize = 8;

    let is_name =
        |word: &&str| !looks_like_a_number(word) && word.chars().count() <= MAX_NAME_LENGTH;
    let name = start.next.word().filter(is_name)?;
    let mut rest = start.clone();

    for _ in 0..MAX_TOKENS {
        match (rest.advance().ok()?.kind, &rest.next.kind) {
            (Kind::Sign(_), Kind::Open(_)) => return Some((name.into(), rest)),
            (Kind::Sign(_) | Kind::Comma, _) => break,
            _ => {}
        }
    }
    None
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    entries: Vec<Entry>,
    is_flat: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Result<Self, TreeError> {
        Ok(Self {
            cursor: Cursor::new(text)?,
            entries: Vec::new(),
            is_flat: false,
        })
    }

    /// Reads a leaf or a bracket, with the name before it if there is one.
    fn node(&mut self, depth: usize) -> Result<usize, TreeError> {
        let name = self.name()?;
        if name.is_some() && self.cursor.next.is_sign() {
            self.cursor.advance()?;
        }

        let token = self.cursor.advance()?;
        let node = match (&token.kind, &name) {
            (Kind::Open(close), _) => self.bracket(token.spot, *close, name.is_some(), depth)?,
            (Kind::Word(word) | Kind::Quoted(word), _) => self.leaf(word, token.spot)?,
            (_, Some((name, spot))) => return Err(Problem::NameAlone(name.clone()).at(*spot)),
            (Kind::Close(_), None) if depth == 0 => return Err(Problem::StrayClose.at(token.spot)),
            (_, None) => return Err(Problem::MissingNode.at(token.spot)),
        };

        match (name, &*self.entries[node].children) {
            // As a node, numpy's `array(...)` would add a level and swap MAX and MIN.
            (Some((name, _)), &[inner]) if token.kind == Kind::Open(')') && is_array(&name) => {
                self.entries.pop();
                Ok(inner)
            }
            (Some((name, _)), _) => {
                self.entries[node].name = Some(name.into());
                Ok(node)
            }
            (None, _) => Ok(node),
        }
    }

    /// Takes the next word if it is a name: it is not a number, or a colon follows it.
    fn name(&mut self) -> Result<Option<(String, Spot)>, TreeError> {
        let (Kind::Word(word) | Kind::Quoted(word)) = &self.cursor.next.kind else {
            return Ok(None);
        };

        let has_colon = self.cursor.after_next.is_sign();
        if looks_like_a_number(word) && !has_colon {
            return Ok(None);
        }
        if word.chars().count() > MAX_NAME_LENGTH {
            return Err(Problem::LongName.at(self.cursor.next.spot));
        }

        // Read as a named node, such a field would add a level and swap MAX and MIN.
        if has_colon && word.eq_ignore_ascii_case("children") {
            return Err(Problem::ChildrenField.at(self.cursor.next.spot));
        }
        Ok(Some((word.clone(), self.cursor.advance()?.spot)))
    }

    fn leaf(&mut self, word: &str, spot: Spot) -> Result<usize, TreeError> {
        let number = number(word, spot)?;

        if matches!(self.cursor.next.kind, Kind::Open(_)) && self.cursor.next.gap == Gap::None {
            return Err(Problem::MissingComma.at(self.cursor.next.spot));
        }
        self.add(Entry::leaf(number))
    }

    /// Reads on from an opening bracket.
    fn bracket(
        &mut self,
        opened: Spot,
        close: char,
        is_named: bool,
        depth: usize,
    ) -> Result<usize, TreeError> {
        if self.is_flat {
            return Err(Problem::NotFlat.at(opened));
        }
        if depth >= MAX_NESTING {
            return Err(Problem::TooDeep.at(opened));
        }

        // A name may also come first inside: `("A", 3, 6)` or `(A 3 6)`.
        let is_tuple = matches!(self.cursor.next.kind, Kind::Quoted(_))
            && self.cursor.after_next.kind == Kind::Comma;
        let is_spaced =
            self.cursor.after_next.gap != Gap::None && !self.cursor.after_next.is_sign();

        let mut head = None;
        if !is_named && (is_tuple || is_spaced) {
            head = self.name()?;
        }
        if is_tuple && head.is_some() {
            self.cursor.advance()?;
        }

        let (children, has_commas) = self.children(Some((opened, close)), depth + 1)?;
        let first = &mut self.entries[children[0]];
        let is_single = children.len() == 1;

        if let Some((name, _)) = head.take_if(|_| {
            // `("A", [3, 6])` is one node, and in `[a 3, b 6]` each name belongs to a child.
            first.name.is_none() && if is_tuple { is_single } else { has_commas }
        }) {
            first.name = Some(name.into());
            if is_tuple {
                return Ok(children[0]);
            }
        }

        // In `{"A": [3, 6]}` the braces only hold the name.
        if close == '}' && is_single && first.name.is_some() && !is_named && head.is_none() {
            return Ok(children[0]);
        }

        let mut entry = Entry::above(&children, &self.entries);
        entry.name = head.map(|(name, _)| name.into());
        self.add(entry)
    }

    /// Reads at least one node, up to the closing bracket or, without one, the end of the text.
    /// It also tells whether commas stood between them.
    fn children(
        &mut self,
        bracket: Option<(Spot, char)>,
        depth: usize,
    ) -> Result<(Vec<usize>, bool), TreeError> {
        let (mut children, mut has_commas) = (Vec::new(), false);
        let mut between_leaves = None;

        while !matches!(self.cursor.next.kind, Kind::Close(_) | Kind::End) {
            let child = self.node(depth)?;
            children.push(child);

            let separator = match self.cursor.next.kind {
                Kind::Comma | Kind::Semicolon => Some(self.cursor.advance()?),
                _ => None,
            };
            has_commas |= separator.is_some();

            let is_leaf = self.entries[child].children.is_empty();
            if is_leaf && matches!(self.cursor.next.kind, Kind::Word(_) | Kind::Quoted(_)) {
                self.check_separator(separator, &mut between_leaves)?;
            }
        }

        let end = self.cursor.close(bracket)?;
        if children.is_empty() {
            return Err(Problem::NoChildren.at(end));
        }
        Ok((children, has_commas))
    }

    /// Refuses a comma that may lie inside a number, as in `2,5; 3,5`, `2,5 3,5` or `1,000`.
    fn check_separator(
        &self,
        separator: Option<Token>,
        usual: &mut Option<Option<Kind>>,
    ) -> Result<(), TreeError> {
        if let (Kind::Word(word), Gap::None) = (&self.cursor.next.kind, self.cursor.next.gap)
            && has_leading_zero(word)
        {
            return Err(Problem::LeadingZero.at(self.cursor.next.spot));
        }

        if separator.is_none() && self.cursor.next.gap == Gap::Newline {
            return Ok(());
        }

        let spot = separator.as_ref().unwrap_or(&self.cursor.next).spot;
        let kind = separator.map(|token| token.kind);

        if *usual.get_or_insert_with(|| kind.clone()) != kind {
            return Err(Problem::MixedSeparators.at(spot));
        }
        Ok(())
    }

    fn expect_end(&mut self) -> Result<(), TreeError> {
        if matches!(self.cursor.next.kind, Kind::Comma | Kind::Semicolon) {
            self.cursor.advance()?;
        }

        match &self.cursor.next.kind {
            Kind::End => Ok(()),
            Kind::Word(word) if word == "." && self.cursor.after_next.kind == Kind::End => Ok(()),
            Kind::Close(_) => Err(Problem::StrayClose.at(self.cursor.next.spot)),
            _ => Err(Problem::AfterTheEnd.at(self.cursor.next.spot)),
        }
    }

    fn add(&mut self, entry: Entry) -> Result<usize, TreeError> {
        if self.entries.len() == MAX_NODES {
            return Err(Problem::TooManyNodes.into());
        }

        self.entries.push(entry);
        Ok(self.entries.len() - 1)
    }
}

/// Such as `array`, `np.array` or `torch.tensor`.
fn is_array(name: &str) -> bool {
    matches!(name.rsplit('.').next(), Some("array" | "tensor"))
}
