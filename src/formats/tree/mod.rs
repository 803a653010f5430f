//! Game trees as people write them: nested, or listed as adjacency lists, edges or records.
//!
//! All forms take one way. `syntax` finds the words and lists, `outline` gives each node its name
//! as a key, this file says what they mean, and `graph` checks that they make a tree.

mod graph;
mod outline;
mod syntax;

use std::str::FromStr;

use graph::{Graph, Mover, NO_VALUE, check_name, number, quoted};
use outline::{FIELDS, is_among, is_listing, is_record, outline};
pub use syntax::TreeError;
use syntax::{Item, Read, Sign, Spot, looks_like_a_number};

use crate::search::{Side, WrittenTree};

/// Text that holds one of these is always meant as a tree.
pub(crate) const OPENING_BRACKETS: &[char] = &['[', '(', '{', '［', '（'];

/// The keys that head a part of a listing, as in `{"edges": [...], "values": {...}}`.
const HEADINGS: &str = "tree graph digraph nodes edges values";

const STRAY_RECORD: &str = "a record belongs under another's \"children\"";
const UNCLEAR: &str = "this gives neither a node's children, an edge nor a leaf's value: \
    write A: [B, C] or (A, B) or B = 3";

impl FromStr for WrittenTree {
    type Err = TreeError;

    fn from_str(text: &str) -> Read<Self> {
        let (statements, is_numbered) = outline(text)?;
        let mut reader = TreeReader {
            is_numbered,
            ..TreeReader::default()
        };

        let read = match (&statements[..], is_listing(&statements)) {
            ([root], false) => reader.child(root).map(drop),
            ([_, second, ..], false) => second.spot.refuse(
                "the tree has already ended: put one pair of brackets around all of it, \
                 or name this node as a child",
            ),
            _ => reader.listing(&statements),
        };

        let mut tree = read.and_then(|()| reader.graph.into_tree());
        if is_numbered && let Err(error) = &mut tree {
            error.reason += ". These nodes are numbered, so a number among the children is a node";
        }
        tree
    }
}

impl WrittenTree {
    /// Builds a tree on a flat list of leaves, such as `3 6 2 8` or `leaves = [3, 6, 2, 8]`.
    ///
    /// `branching` gives the children of a node at each level, from the root down. A single
    /// number holds for as many levels as the leaves need.
    pub fn from_leaves(text: &str, branching: &[usize]) -> Read<Self> {
        let items = syntax::parse(text)?;
        let items = match &items[..] {
            [list] if list.word.is_none() => &list.members[..],
            items => items,
        };
        check_separators(items)?;

        let mut leaves = Vec::new();
        for item in items {
            let Some(word) = item.word() else {
                let fault = "a branching needs a flat list of leaves, but this starts a node";
                return item.spot.refuse(fault);
            };
            check_name(item.key.as_deref(), item.spot)?;
            leaves.push((item.key.as_deref(), number(word, item.spot)?));
        }
        Ok(Self::above(&leaves, branching)?)
    }
}

/// Whether a text that is no position lists nodes, even if they make a faulty tree.
pub(crate) fn lists_nodes(text: &str) -> bool {
    let fits_a_board = |it: char| it.is_numeric() || "xXoOb.,;-_/| \t\r\n".contains(it);

    match outline(text) {
        Ok((statements, _)) => is_listing(&statements) && !text.chars().all(fits_a_board),
        Err(error) => error.spot.is_none() || text.contains([':', '>']),
    }
}

#[derive(Default)]
struct TreeReader<'a> {
    graph: Graph<'a>,
    /// Where nodes are numbered, a number among the children is a node and no value.
    is_numbered: bool,
    /// The parents that records name, each with its child.
    stated_parents: Vec<(usize, usize, Spot)>,
}

impl<'a> TreeReader<'a> {
    fn listing(&mut self, statements: &'a [Item]) -> Read {
        statements.iter().try_for_each(|it| self.statement(it))?;

        // A record may name its parent although the parent lists it too.
        for &(parent, child, spot) in &self.stated_parents {
            if self.graph.nodes[child].parent != Some(parent) {
                self.graph.link(parent, child, spot)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, item: &'a Item) -> Read {
        if is_record(item) {
            return self.record(item, true).map(drop);
        }

        // Any other key is a node, and to pass over it would lose a level.
        let key = item.key.as_deref();
        let may_hold = item.sign == Sign::Equals || key.is_none_or(|key| is_among(HEADINGS, key));
        let is_statement = |it: &Item| it.key.is_some() || is_record(it) || key.is_none();

        if may_hold && !item.members.is_empty() && item.members.iter().all(is_statement) {
            return item.members.iter().try_for_each(|it| self.statement(it));
        }
        key.map_or_else(|| item.spot.refuse(UNCLEAR), |it| self.describe(it, item))
    }

    /// Takes in what `item` says of the node `name`: its children, its value or who moves there.
    fn describe(&mut self, name: &'a str, item: &'a Item) -> Read {
        let is_edge = matches!(item.sign, Sign::Edge | Sign::Head);

        match item.word() {
            // This is the header of a table of edges.
            Some(word) if is_among("parent from", name) && is_among("child to", word) => {
                return Ok(());
            }
            // As a node, it would add a level above the root.
            Some(root) if is_among("root start", name) && !is_edge => {
                self.graph.root = Some(self.graph.named(root, item.spot)?);
                return Ok(());
            }
            _ => {}
        }

        let node = self.graph.named(name, item.spot)?;
        self.graph.nodes[node].has_edges |= is_edge && item.word().is_some();

        match item.word() {
            _ if item.is_null() => {}
            Some(word) if is_edge && is_among("max min chance", word) => {
                self.graph.nodes[node].mover = Mover::named(word);
            }
            Some(word) if is_edge || !looks_like_a_number(word) => {
                let child = self.leaf_or_named(None, word, item.spot)?;
                self.graph.link(node, child, item.spot)?;
            }
            Some(word) => {
                self.graph.define(node, item.spot)?;
                self.graph.nodes[node].value = Some(number(word, item.spot)?);
            }
            None => {
                if item.sign != Sign::Edge && !item.members.is_empty() {
                    self.graph.define(node, item.spot)?;
                }
                self.children(node, &item.members, false)?;
            }
        }
        Ok(())
    }

    fn children(&mut self, parent: usize, items: &'a [Item], takes_records: bool) -> Read {
        check_separators(items)?;

        for item in items {
            let child = match is_record(item) {
                true if takes_records => self.record(item, false)?,
                true => return item.spot.refuse(STRAY_RECORD),
                false => self.child(item)?,
            };
            self.graph.link(parent, child, item.spot)?;
        }
        Ok(())
    }

    /// The node that stands at this place among some children, with all that is nested in it.
    fn child(&mut self, item: &'a Item) -> Read<usize> {
        let key = item.key.as_deref();

        match (key, item.word()) {
            (Some(name), _) if item.sign == Sign::Edge => {
                item.spot.refuse(format!("{} {NO_VALUE}", quoted(name)))
            }
            (_, Some(word)) => self.leaf_or_named(key, word, item.spot),
            _ if item.members.is_empty() => {
                (item.spot).refuse("these brackets are empty: a node needs at least one child")
            }
            _ => {
                let node = self.graph.add(key, item.spot)?;
                self.children(node, &item.members, false)?;
                Ok(node)
            }
        }
    }

    /// A leaf that is worth `word`, or else the node of that name.
    fn leaf_or_named(&mut self, key: Option<&'a str>, word: &'a str, spot: Spot) -> Read<usize> {
        let may_be_value = !self.is_numbered || key.is_some_and(looks_like_a_number);
        if !may_be_value || !looks_like_a_number(word) {
            return self.graph.named(word, spot);
        }

        let leaf = self.graph.add(key, spot)?;
        self.graph.nodes[leaf].value = Some(number(word, spot)?);
        Ok(leaf)
    }

    /// Takes in a record, and gives its node. Unless it `stands_alone`, its name need not be unique.
    fn record(&mut self, record: &'a Item, stands_alone: bool) -> Read<usize> {
        let (fields, spot) = (&record.members, record.spot);
        let word = |names| {
            let is_wanted = |it: &&Item| it.key.as_deref().is_some_and(|key| is_among(names, key));
            let field = fields.iter().find(is_wanted)?;
            field.word().filter(|_| !field.is_null())
        };

        let (key, id, name) = (
            record.key.as_deref(),
            word("to").or(word("id")),
            word("name"),
        );
        let node = match id.or(key.or(name).filter(|_| stands_alone)) {
            Some(unique) => self.graph.named(unique, spot)?,
            None => self.graph.add(key, spot)?,
        };
        self.graph.nodes[node].name = name.or(self.graph.nodes[node].name);

        if let Some(parent) = word("parent from") {
            let parent = self.graph.named(parent, spot)?;
            self.stated_parents.push((parent, node, spot));
        }
        if word("to").is_none() || word("value").is_some() {
            self.graph.define(node, spot)?;
        }
        for field in fields.iter().filter(|field| !field.is_null()) {
            self.field(node, field)?;
        }

        // A class gives every node a value. Above the leaves it is a placeholder, or an answer.
        if let Some(value) = word("value").filter(|_| self.graph.nodes[node].children.is_empty()) {
            self.graph.nodes[node].value = Some(number(value, spot)?);
        }
        Ok(node)
    }

    fn field(&mut self, node: usize, field: &'a Item) -> Read {
        let key = field.key.as_deref().unwrap_or_default().to_lowercase();

        match (key.as_str(), field.word()) {
            ("children", None) => self.children(node, &field.members, true)?,
            ("left" | "right", _) => self.children(node, std::slice::from_ref(field), true)?,
            ("id" | "name" | "value" | "parent" | "from" | "to", Some(_)) => {}
            ("type", Some(word)) => self.graph.nodes[node].mover = Mover::named(word),
            ("is_max" | "is_min", Some(word)) if is_among("true false 1 0", word) => {
                let is_max = is_among("true 1", word) == (key == "is_max");
                let side = if is_max { Side::Max } else { Side::Min };
                self.graph.nodes[node].mover = Some(Mover::Player(side));
            }
            _ if is_among(FIELDS, &key) => {
                return field.spot.refuse(format!(
                    "the field {key} cannot hold this: \
                     write a record like {{name: A, is_max: true, children: [3, 6]}}"
                ));
            }
            // To pass over it could lose a node, or swap MAX and MIN.
            _ => {
                let (key, known) = (quoted(&key), FIELDS.replace(' ', ", "));
                return field.spot.refuse(format!(
                    "a record has no field {key}: leave it out, or use one of {known}"
                ));
            }
        }
        Ok(())
    }
}

/// Refuses a comma that may lie inside a number, as in `2,5; 3,5` or `2,5 3,5`.
fn check_separators(list: &[Item]) -> Read {
    let is_number = |item: &Item| item.word().is_some_and(looks_like_a_number);
    let mut usual = None;

    for pair in list.windows(2).filter(|pair| pair.iter().all(is_number)) {
        let separator = pair[1].separator;

        if separator != '\n' && *usual.get_or_insert(separator) != separator {
            return pair[1].spot.refuse(
                "this list mixes separators: put a comma between all leaves, and write decimals like 2.5",
            );
        }
    }
    Ok(())
}
