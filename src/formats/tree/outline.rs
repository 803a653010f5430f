//! Brings the ways to name a node to one, a key before its item, and sees what kind of text it is.

use rustc_hash::FxHashSet;

use super::syntax::{self, Item, Read, Sign, looks_like_a_number};

/// The keys of a node's record, or of an edge's.
pub(super) const FIELDS: &str =
    "id name value children left right parent from to type is_max is_min";

/// Other programs' words for those. As the names of nodes they would make another tree, so they
/// mark a record too, which is then refused.
const FOREIGN_FIELDS: &str =
    "label val score utility eval kids successors subtrees branches source";

pub(super) fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// Whether a list describes one node. In `{"left": [3, 6], "right": [2, 8]}` the keys are names.
pub(super) fn is_record(list: &Item) -> bool {
    list.members.iter().any(|member| match &member.key {
        None => false,
        Some(key) if is_among("left right", key) => member.is_null() || is_record(member),
        Some(key) if is_among("children", key) || is_among(FOREIGN_FIELDS, key) => true,
        Some(key) => is_among(FIELDS, key) && member.word().is_some(),
    })
}

/// The statements of a text, and whether its nodes are numbered.
pub(super) fn outline(text: &str) -> Read<(Vec<Item>, bool)> {
    let mut statements: Vec<Item> = Vec::new();

    for item in syntax::parse(text)? {
        match statements.last_mut() {
            _ if matches!(item.bare_word(), Some("const" | "let" | "var")) => {}
            Some(row) if continues(row, &item) => extend(row, item),
            _ => statements.push(item),
        }
    }

    let is_whole = |word: &str| word.parse::<u64>().is_ok();
    let is_numbered = all_items(&statements).any(|item| match item.key.as_deref() {
        Some(key) if is_among("id from", key) => item.word().is_some_and(is_whole),
        key => key.is_some_and(is_whole),
    });

    // In `tree = {"A": [3, 6]}` the root has a name of its own, and the variable is no level.
    if let [only] = &mut statements[..]
        && only.sign == Sign::Equals
        && !only.key.as_deref().is_some_and(is_whole)
    {
        let variable = only.key.take();
        lift_name(only, is_numbered);
        only.key = only.key.take().or(variable);
    }
    lift_names(&mut statements, is_numbered);
    Ok((statements, is_numbered))
}

/// Whether `next` goes on with a row such as `A B C` or `A: B, C`.
fn continues(row: &Item, next: &Item) -> bool {
    let is_bare = row.bare_word().is_some();
    let is_open = is_bare || row.key.is_some() && row.close.is_none();
    let ends_row = next.separator == '\n' || next.separator == ';' && !is_bare;

    // In `d = 2,5` the comma may well be a decimal sign.
    let has_value = row.sign == Sign::Equals && row.word().is_some_and(looks_like_a_number);

    next.bare_word().is_some() && is_open && !ends_row && !has_value
}

fn extend(row: &mut Item, next: Item) {
    if row.key.is_none() {
        row.key = std::mem::replace(&mut row.word, next.word);
        row.sign = Sign::Edge;
        return;
    }

    let first = row.word.take().map(|word| Item {
        word: Some(word),
        spot: row.spot,
        ..Item::default()
    });
    row.members.extend(first.into_iter().chain([next]));
}

fn lift_names(items: &mut [Item], is_numbered: bool) {
    for item in items {
        lift_name(item, is_numbered);
        lift_names(&mut item.members, is_numbered);
    }
}

/// Makes a key of a name that stands inside its node's brackets.
fn lift_name(item: &mut Item, is_numbered: bool) {
    let is_braced = item.close == Some('}') && !is_record(item);
    let is_call = item.close == Some(')');

    match (item.key.as_deref(), &mut item.members[..]) {
        // As a node, numpy's `array(...)` would add a level and swap MAX and MIN.
        (Some(key), [only]) if is_call && is_array(key) && only.key.is_none() => item.key = None,

        // In `{"A": [3, 6]}` the braces only hold the name.
        (None, [only]) if is_braced => {
            lift_name(only, is_numbered);
            if only.key.is_none() {
                return;
            }
            (item.key, item.sign) = (only.key.take(), only.sign);
        }

        // In `[x, 3, 6]` the x is a leaf that lacks its value, unless it is quoted.
        (None, [head, rest @ ..]) if head.bare_word().is_some() && !rest.is_empty() => {
            let is_name = !head.word().is_some_and(looks_like_a_number);
            let is_spaced = rest.iter().all(|it| it.separator.is_whitespace());

            item.sign = match rest {
                _ if is_name && (head.is_quoted || is_spaced) => Sign::Head,
                [_] if is_name || is_numbered => Sign::Edge,
                _ => return,
            };
            item.key = item.members.remove(0).word;

            // `(A [3, 6])` is `(A[3, 6])`, but in `("A", [3, 6])` the list holds the children of A.
            if is_spaced {
                return;
            }
        }
        _ => return,
    }

    if item.members.len() == 1 && item.members[0].key.is_none() {
        let only = item.members.remove(0);
        (item.word, item.members) = (only.word, only.members);
    }
}

/// Such as `array`, `np.array` or `torch.tensor`.
fn is_array(name: &str) -> bool {
    matches!(name.rsplit('.').next(), Some("array" | "tensor"))
}

/// Whether the tree is given node by node, and not as one nest of brackets: there is a record,
/// or a node that comes up again after it was named.
pub(super) fn is_listing(statements: &[Item]) -> bool {
    let mut keys = FxHashSet::default();
    let mut words = Vec::new();

    for item in all_items(statements) {
        let key = item.key.as_deref();
        let is_repeated = key.is_some_and(|key| !keys.insert(key));

        if is_repeated && item.sign == Sign::Edge || is_record(item) {
            return true;
        }
        // In `[1: 2, 2: 1]`, the second number of each is a value.
        let is_value = key.is_some_and(looks_like_a_number) && item.sign != Sign::Edge;
        words.extend(item.word().filter(|_| !is_value));
    }
    words.iter().any(|word| keys.contains(word))
}

fn all_items(statements: &[Item]) -> impl Iterator<Item = &Item> {
    let mut waiting: Vec<&Item> = statements.iter().collect();
    std::iter::from_fn(move || waiting.pop().inspect(|it| waiting.extend(&it.members)))
}
