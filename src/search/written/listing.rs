//! Reads a tree that is listed node by node: as adjacency lists, as edges or as records.

use super::clues::Clues;
use super::entry::Entry;
use super::error::{Problem, Spot, TreeError};
use super::facts::Facts;
use super::items::Item;
use super::number::{has_leading_zero, looks_like_a_number};
use super::record::{Field, fields, is_record, word_in};
use super::sides::Mover;
use super::tokens::Sign;
use crate::search::Side;

/// The nodes of the tree, children first.
pub(super) fn read(statements: &[Item], clues: Clues) -> Result<Vec<Entry>, TreeError> {
    let mut listing = Listing {
        clues,
        ..Listing::default()
    };

    for statement in statements {
        listing.statement(statement, true)?;
    }

    // A record may name its parent although the parent lists it too.
    for (parent, child, spot) in listing.stated_parents {
        if listing.facts.parent_of(child) != Some(parent) {
            listing.facts.link(parent, child, spot)?;
        }
    }
    listing.facts.into_entries(listing.stated_root)
}

#[derive(Default)]
struct Listing<'a> {
    facts: Facts<'a>,
    clues: Clues,
    stated_root: Option<usize>,
    stated_parents: Vec<(usize, usize, Spot)>,
}

impl<'a> Listing<'a> {
    fn statement(&mut self, item: &'a Item, is_outermost: bool) -> Result<(), TreeError> {
        let members = item.members();
        let starts_with_word = members
            .first()
            .is_none_or(|first| first.bare_word().is_some());

        match (item.key.as_deref(), members) {
            _ if matches!(item.bare_word(), Some("const" | "let" | "var")) => Ok(()),
            _ if is_record(item) => self.record(item, true).map(drop),
            (Some(key), _) if starts_with_word => self.describe(
                key,
                item,
                matches!(item.sign, Some(Sign::Arrow | Sign::Row)),
            ),

            // `(A, B)` is an edge, and `(A, [B, C])` gives all the children.
            (None, [first, second]) if starts_with_word && second.key.is_none() => self.describe(
                first.word().unwrap_or_default(),
                second,
                second.word().is_some(),
            ),

            // Any other key would be a node, and to pass over it would lose a level.
            (key, _) if !starts_with_word && (is_outermost || key.is_none_or(is_heading)) => {
                members
                    .iter()
                    .try_for_each(|member| self.statement(member, false))
            }
            _ => Err(Problem::Unclear.at(item.spot)),
        }
    }

    /// Takes in what `item` says of the node `name`: its children, its value or who moves there.
    fn describe(&mut self, name: &'a str, item: &'a Item, is_edge: bool) -> Result<(), TreeError> {
        let word = item.word();
        let is_header = Field::named(name) == Some(Field::Parent)
            && word.and_then(Field::named) == Some(Field::Child);

        match (name.to_lowercase().as_str(), word) {
            ("nodes" | "vertices", None) => return Ok(()),
            ("root" | "start", Some(root)) if !is_edge => {
                self.stated_root = Some(self.facts.named(root, item.spot)?);
                return Ok(());
            }
            _ if is_header => return Ok(()),
            _ => {}
        }

        let node = self.facts.named(name, item.spot)?;
        let mut children = match word {
            _ if item.is_null() => &[],
            Some(word) if looks_like_a_number(word) && !is_edge => {
                self.facts.define(node, item.spot)?;
                return self.facts.set_value(node, word, item.spot);
            }
            Some(_) => std::slice::from_ref(item),
            None => item.members(),
        };

        // As in `(A, MAX)` and `A: (max, [B, C])`. A name such as `max1` is a child.
        if let [first, rest @ ..] = children
            && let Some(word) = first.word()
            && !self.clues.names_movers
            && word.chars().all(char::is_alphabetic)
            && let Some(mover) = Mover::named(word)
        {
            self.facts.set_mover(node, mover);
            children = match rest {
                [list] if list.word().is_none() => list.members(),
                _ => rest,
            };
        }

        if !is_edge && !children.is_empty() {
            self.facts.define(node, item.spot)?;
        }
        match (word, children) {
            (Some(word), [_]) => self.add_child(node, None, word, item.spot),
            _ => self.add_children(node, children),
        }
    }

    /// Takes in a record, and gives its node. Unless it `stands_alone`, its name need not be unique.
    fn record(&mut self, record: &'a Item, stands_alone: bool) -> Result<usize, TreeError> {
        let (word, spot) = (|field| word_in(record, field), record.spot);
        let key = record.key.as_deref().filter(|_| record.sign.is_some());

        let id = word(Field::Child)
            .filter(|_| word(Field::Parent).is_some())
            .or(word(Field::Id));
        let unique = if stands_alone {
            key.or(id).or(word(Field::Name))
        } else {
            id
        };

        let node = match unique {
            Some(name) => self.facts.named(name, spot)?,
            None => self.facts.nameless(spot)?,
        };
        if let Some(name) = word(Field::Name).or(id).or(key) {
            self.facts.label(node, name)?;
        }

        if let Some(parent) = word(Field::Parent) {
            let parent = self.facts.named(parent, spot)?;
            self.stated_parents.push((parent, node, spot));
        }
        if word(Field::Child).is_none() || word(Field::Value).is_some() {
            self.facts.define(node, spot)?;
        }

        let mut is_leaf = true;
        for member in record.members() {
            let mover = match (member.key.as_deref().and_then(Field::named), member.word()) {
                _ if member.is_null() => None,
                (Some(Field::Children), None) => {
                    is_leaf &= member.members().is_empty();
                    self.add_children(node, member.members()).map(|()| None)?
                }
                (Some(Field::Branch), _) => {
                    is_leaf = false;
                    self.add_children(node, std::slice::from_ref(member))
                        .map(|()| None)?
                }
                (Some(Field::Mover), Some(word)) => Mover::named(word),
                (Some(Field::IsMax), Some(word)) => truth(word).map(player),
                (Some(Field::IsMin), Some(word)) => truth(word).map(|is_min| player(!is_min)),
                (Some(Field::IsChance), Some(word)) => {
                    (truth(word) == Some(true)).then_some(Mover::Chance)
                }
                (Some(Field::Probability), None) => Some(Mover::Chance),
                (Some(Field::Children), _) => return Err(Problem::Unclear.at(member.spot)),

                // Other fields are passed over, but no node may be lost with them.
                _ if member.key.is_none()
                    || is_record(member)
                    || member.members().iter().any(is_record) =>
                {
                    return Err(Problem::Unclear.at(member.spot));
                }
                _ => None,
            };

            if let Some(mover) = mover {
                self.facts.set_mover(node, mover);
            }
        }

        // A class gives every node a value. Above the leaves it is a placeholder, or an answer.
        if let Some(value) = word(Field::Value).filter(|_| is_leaf) {
            self.facts.set_value(node, value, spot)?;
        }
        Ok(node)
    }

    fn add_children(&mut self, parent: usize, children: &'a [Item]) -> Result<(), TreeError> {
        check_separators(children)?;

        for item in children {
            if let Some(word) = item.word() {
                self.add_child(parent, item.key.as_deref(), word, item.spot)?;
                continue;
            }
            if !self.clues.is_numbered && is_plain_list(item) {
                let child = self.facts.nameless(item.spot)?;
                self.add_children(child, item.members())?;
                self.facts.link(parent, child, item.spot)?;
                continue;
            }
            if fields(item).next().is_none() {
                return Err(Problem::Unclear.at(item.spot));
            }
            if word_in(item, Field::Probability).is_some() {
                self.facts.set_mover(parent, Mover::Chance);
            }

            let child = self.record(item, false)?;
            self.facts.link(parent, child, item.spot)?;
        }
        Ok(())
    }

    /// Adds the node that `word` names, or a leaf with that value and this `label`.
    fn add_child(
        &mut self,
        parent: usize,
        label: Option<&'a str>,
        word: &'a str,
        spot: Spot,
    ) -> Result<(), TreeError> {
        let child = if looks_like_a_number(word) && !self.clues.is_numbered {
            let leaf = self.facts.nameless(spot)?;
            if let Some(label) = label {
                self.facts.label(leaf, label)?;
            }
            self.facts.set_value(leaf, word, spot)?;
            leaf
        } else {
            self.facts.named(word, spot)?
        };
        self.facts.link(parent, child, spot)
    }
}

/// Such as `[3, 6]` or `[[3, 6], 2]`. A pair with a name in it could be a node and its weight.
fn is_plain_list(list: &Item) -> bool {
    let is_plain = |it: &Item| it.key.is_none() && it.word().is_none_or(looks_like_a_number);
    list.key.is_none() && !list.members().is_empty() && list.members().iter().all(is_plain)
}

/// What a flag says. In `"max": 10` there is no flag.
fn truth(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

fn player(is_max: bool) -> Mover {
    Mover::Player(if is_max { Side::Max } else { Side::Min })
}

/// Whether a key heads a part of a listing, as in `{"edges": [...], "values": {...}}`.
fn is_heading(key: &str) -> bool {
    let stems = [
        "tree", "graph", "adj", "node", "edge", "link", "lea", "value", "utilit", "score",
        "terminal",
    ];
    let key = key.to_lowercase();
    stems.iter().any(|stem| key.contains(stem))
}

/// Refuses a comma that may lie inside a number, as in `2,5 3,5` or `1,000`.
fn check_separators(list: &[Item]) -> Result<(), TreeError> {
    let is_number = |item: &Item| item.bare_word().is_some_and(looks_like_a_number);
    let mut usual = None;

    for pair in list.windows(2).filter(|pair| pair.iter().all(is_number)) {
        let item = &pair[1];

        if item.separator == ',' && item.word().is_some_and(has_leading_zero) {
            return Err(Problem::LeadingZero.at(item.spot));
        }
        if item.separator != '\n' && *usual.get_or_insert(item.separator) != item.separator {
            return Err(Problem::MixedSeparators.at(item.spot));
        }
    }
    Ok(())
}
