//! Tells a tree that is listed node by node from one in nested brackets, and from a board.

use rustc_hash::FxHashMap;

use super::items::Item;
use super::number::looks_like_a_number;
use super::record::{Field, is_surely_record, word_in};
use super::sides::Mover;
use super::tokens::Sign;

#[derive(Clone, Copy, Default)]
pub(super) struct Clues {
    pub(super) has_records: bool,
    /// Whether a name stands alone in one place, and comes up in another too.
    shares_words: bool,
    /// How many numbers are both a key and a member of a list.
    pub(super) shared_numbers: usize,
    /// Where nodes are numbered, a number in a list of children is a node and no value.
    pub(super) is_numbered: bool,
    /// Whether some node is itself called `max` or the like, so that such a word is a child.
    pub(super) names_movers: bool,
}

/// How the text uses one word.
#[derive(Default)]
struct Uses {
    as_key: usize,
    alone: usize,
    /// Whether `:`, `=` or an arrow ever follows it. In a board or a list of leaves, none does.
    has_sign: bool,
}

impl Clues {
    pub(super) fn of(statements: &[Item]) -> Self {
        let mut clues = Self::default();
        let mut words: FxHashMap<&str, Uses> = FxHashMap::default();
        let mut waiting: Vec<&Item> = statements.iter().collect();

        while let Some(item) = waiting.pop() {
            clues.has_records |= is_surely_record(item);
            clues.is_numbered |= word_in(item, Field::Id).is_some_and(looks_like_a_number);
            waiting.extend(item.members());

            if let Some(key) = item.key.as_deref() {
                let uses = words.entry(key).or_default();
                uses.as_key += 1;
                uses.has_sign |= item.sign.is_some_and(|sign| sign != Sign::Row);
            }
            if let Some(word) = item.word() {
                words.entry(word).or_default().alone += 1;
            }
        }

        for (word, uses) in words {
            let (is_number, is_mover) = (looks_like_a_number(word), Mover::named(word).is_some());
            let is_marks = word.chars().all(|mark| "xXoOb.-_/|".contains(mark));
            let is_plain_name = !is_number && !is_mover && !is_marks;

            let is_repeated = uses.alone > 0 && uses.as_key + uses.alone > 1;
            if is_repeated && (uses.has_sign || is_plain_name) {
                clues.shared_numbers += usize::from(is_number);
                clues.shares_words = true;
            }

            clues.is_numbered |= is_number && uses.as_key > 0;
            clues.names_movers |= is_mover && uses.as_key > 0 && uses.alone > 0;
        }
        clues
    }

    pub(super) fn any(&self) -> bool {
        self.has_records || self.shares_words
    }
}
