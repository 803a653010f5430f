//! Reads a written tree. It takes many spellings, and refuses those that could mean two trees.

use super::error::{Problem, Spot, TreeError};
use super::tokens::{Gap, Kind, Token, Tokens, in_ascii};
use super::{Entry, WrittenTree};

pub(super) const MAX_NAME_LENGTH: usize = 60;

/// Whole numbers up to here are exact.
const MAX_LEAF: f64 = 1e15;

/// The nodes of a tree, children first.
pub(super) fn read_tree(text: &str) -> Result<Vec<Entry>, TreeError> {
    let mut parser = Parser::new(text)?;

    parser.node(0)?;
    parser.expect_end()?;
    Ok(parser.entries)
}

/// The leaves of a flat list.
pub(super) fn read_leaves(text: &str) -> Result<Vec<Entry>, TreeError> {
    let mut parser = Parser::new(text)?;
    parser.is_flat = true;

    let bracket = match parser.next.kind {
        Kind::Open(close) => Some((parser.advance()?.spot, close)),
        _ => None,
    };

    parser.children(bracket, 1)?;
    parser.expect_end()?;
    Ok(parser.entries)
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    next: Token,
    after_next: Token,
    entries: Vec<Entry>,
    is_flat: bool,
}

/// What stood between a pair of brackets.
#[derive(Default)]
struct List {
    children: Vec<usize>,
    has_commas: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Result<Self, TreeError> {
        let mut tokens = Tokens::new(text);
        let (next, after_next) = (tokens.read()?, tokens.read()?);

        if next.kind == Kind::End {
            return Err(Problem::Nothing.into());
        }

        Ok(Self {
            tokens,
            next,
            after_next,
            entries: Vec::new(),
            is_flat: false,
        })
    }

    /// Reads a leaf or a bracket, with the name before it if there is one.
    fn node(&mut self, depth: usize) -> Result<usize, TreeError> {
        let name = self.name()?;
        if name.is_some() && self.next.kind == Kind::Colon {
            self.advance()?;
        }

        let token = self.advance()?;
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
        let (Kind::Word(word) | Kind::Quoted(word)) = &self.next.kind else {
            return Ok(None);
        };

        let has_colon = self.after_next.kind == Kind::Colon;
        if looks_like_a_number(word) && !has_colon {
            return Ok(None);
        }
        if word.chars().count() > MAX_NAME_LENGTH {
            return Err(Problem::LongName.at(self.next.spot));
        }

        // Read as a named node, such a field would add a level and swap MAX and MIN.
        if has_colon && word.eq_ignore_ascii_case("children") {
            return Err(Problem::ChildrenField.at(self.next.spot));
        }
        Ok(Some((word.clone(), self.advance()?.spot)))
    }

    fn leaf(&mut self, word: &str, spot: Spot) -> Result<usize, TreeError> {
        let number = number(word).map_err(|problem| problem.at(spot))?;

        if matches!(self.next.kind, Kind::Open(_)) && self.next.gap == Gap::None {
            return Err(Problem::MissingComma.at(self.next.spot));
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
        if depth >= WrittenTree::MAX_NESTING {
            return Err(Problem::TooDeep.at(opened));
        }

        // A name may also come first inside: `("A", 3, 6)` or `(A 3 6)`.
        let is_tuple =
            matches!(self.next.kind, Kind::Quoted(_)) && self.after_next.kind == Kind::Comma;
        let is_spaced = self.after_next.gap != Gap::None && self.after_next.kind != Kind::Colon;

        let mut head = None;
        if !is_named && (is_tuple || is_spaced) {
            head = self.name()?;
        }
        if is_tuple && head.is_some() {
            self.advance()?;
        }

        let list = self.children(Some((opened, close)), depth + 1)?;
        let first = &mut self.entries[list.children[0]];
        let is_single = list.children.len() == 1;

        if let Some((name, _)) = head.take_if(|_| {
            // `("A", [3, 6])` is one node, and in `[a 3, b 6]` each name belongs to a child.
            first.name.is_none() && if is_tuple { is_single } else { list.has_commas }
        }) {
            first.name = Some(name.into());
            if is_tuple {
                return Ok(list.children[0]);
            }
        }

        // In `{"A": [3, 6]}` the braces only hold the name.
        if close == '}' && is_single && first.name.is_some() && !is_named && head.is_none() {
            return Ok(list.children[0]);
        }

        let mut entry = Entry::above(&list.children, &self.entries);
        entry.name = head.map(|(name, _)| name.into());
        self.add(entry)
    }

    /// Reads at least one node, up to the closing bracket or, without one, the end of the text.
    fn children(&mut self, bracket: Option<(Spot, char)>, depth: usize) -> Result<List, TreeError> {
        let mut list = List::default();
        let mut between_leaves = None;

        while !matches!(self.next.kind, Kind::Close(_) | Kind::End) {
            let child = self.node(depth)?;
            list.children.push(child);

            let separator = match self.next.kind {
                Kind::Comma | Kind::Semicolon => Some(self.advance()?),
                _ => None,
            };
            list.has_commas |= separator.is_some();

            let is_leaf = self.entries[child].children.is_empty();
            if is_leaf && matches!(self.next.kind, Kind::Word(_) | Kind::Quoted(_)) {
                self.check_separator(separator, &mut between_leaves)?;
            }
        }

        let end = self.advance()?;
        let problem = match (bracket, end.kind) {
            (None, Kind::Close(_)) => Problem::StrayClose,
            (Some((opened, close)), Kind::End) => Problem::Unclosed { opened, close },
            (Some((opened, close)), Kind::Close(found)) if found != close => {
                Problem::Mismatched { opened, close }
            }
            _ if list.children.is_empty() => Problem::NoChildren,
            _ => return Ok(list),
        };
        Err(problem.at(end.spot))
    }

    /// Refuses a comma that may lie inside a number, as in `2,5; 3,5`, `2,5 3,5` or `1,000`.
    fn check_separator(
        &self,
        separator: Option<Token>,
        usual: &mut Option<Option<Kind>>,
    ) -> Result<(), TreeError> {
        if let (Kind::Word(word), Gap::None) = (&self.next.kind, self.next.gap)
            && matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..])
        {
            return Err(Problem::LeadingZero.at(self.next.spot));
        }

        if separator.is_none() && self.next.gap == Gap::Newline {
            return Ok(());
        }

        let spot = separator.as_ref().unwrap_or(&self.next).spot;
        let kind = separator.map(|token| token.kind);

        if *usual.get_or_insert_with(|| kind.clone()) != kind {
            return Err(Problem::MixedSeparators.at(spot));
        }
        Ok(())
    }

    fn expect_end(&mut self) -> Result<(), TreeError> {
        if matches!(self.next.kind, Kind::Comma | Kind::Semicolon) {
            self.advance()?;
        }

        match &self.next.kind {
            Kind::End => Ok(()),
            Kind::Word(word) if word == "." && self.after_next.kind == Kind::End => Ok(()),
            Kind::Close(_) => Err(Problem::StrayClose.at(self.next.spot)),
            _ => Err(Problem::AfterTheEnd.at(self.next.spot)),
        }
    }

    fn add(&mut self, entry: Entry) -> Result<usize, TreeError> {
        if self.entries.len() == WrittenTree::MAX_NODES {
            return Err(Problem::TooManyNodes.into());
        }

        self.entries.push(entry);
        Ok(self.entries.len() - 1)
    }

    fn advance(&mut self) -> Result<Token, TreeError> {
        let after_next = std::mem::replace(&mut self.after_next, self.tokens.read()?);
        Ok(std::mem::replace(&mut self.next, after_next))
    }
}

/// Such as `array`, `np.array` or `torch.tensor`.
fn is_array(name: &str) -> bool {
    matches!(name.rsplit('.').next(), Some("array" | "tensor"))
}

/// A name starts with a letter. Anything else was meant as a number, and must not be dropped.
fn looks_like_a_number(word: &str) -> bool {
    let starts_a_name = word.starts_with(|first: char| first.is_alphabetic() || first == '_');
    let is_missing_value = ["n/a", "null", "none"].contains(&word.to_lowercase().as_str());

    !starts_a_name || is_missing_value || word.parse::<f64>().is_ok()
}

fn number(word: &str) -> Result<f64, Problem> {
    match in_ascii(word).replace('∞', "inf").parse::<f64>() {
        // Adding zero turns −0 into 0.
        Ok(number) if number.abs() <= MAX_LEAF => Ok(number + 0.0),
        Ok(number) if !number.is_nan() => Err(Problem::OutOfRange),
        _ => Err(Problem::NotANumber(
            word.chars().take(MAX_NAME_LENGTH).collect(),
        )),
    }
}
