//! The replay buffer: the positions that the teacher has labelled, each once.

use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::game::random::{Generator, scramble};
use crate::game::{Board, Position};
use crate::net::Example;

/// Past this many, a new example takes the place of an old one. Unit tests get there sooner.
const MAX_EXAMPLES: usize = if cfg!(test) { 20 } else { 3_000_000 };

/// The same for positions that a learner cannot tell apart.
pub(super) type Key = (u64, u64);

pub(super) fn key(position: &Position) -> Key {
    let board = position.board();

    // Here an example is already turned, if the learner turns the board at all.
    if board == Board::classic() {
        let (own, other) = position.sides();
        return (own.bits(), other.bits());
    }

    let (own, other) = position.sides_sharing_dead_marks();
    (board.symmetry_tables()).least_image(own.bits(), other.bits())
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ReplayBuffer {
    pub(crate) examples: Vec<Example>,
    index: FxHashMap<Key, u32>,
    /// The examples that the prover sent, the newest last, each as often as it was sent.
    pub(crate) hard: Vec<u32>,
}

/// What it takes to undo some additions: how many examples there were, and those that made room.
pub(super) struct Additions {
    length: usize,
    replaced: Vec<(u32, Example)>,
}

impl ReplayBuffer {
    /// `None` if the parts do not fit together.
    pub(crate) fn from_parts(examples: Vec<Example>, hard: Vec<u32>) -> Option<Self> {
        let keys = examples.iter().map(|example| key(&example.position));
        let index = keys.zip(0..).collect();
        let fits = hard.iter().all(|&place| (place as usize) < examples.len());

        fits.then_some(Self {
            examples,
            index,
            hard,
        })
    }

    pub(super) fn contains(&self, key: Key) -> bool {
        self.index.contains_key(&key)
    }

    pub(super) fn add_all(&mut self, examples: Vec<Example>) -> Additions {
        let (length, mut replaced) = (self.examples.len(), Vec::new());

        for example in examples {
            let (place, old) = self.add(example);
            replaced.extend(old.map(|old| (place, old)));
        }
        Additions { length, replaced }
    }

    /// Undoes the latest [`add_all`](Self::add_all).
    pub(super) fn take_back(&mut self, additions: Additions) {
        for (place, old) in additions.replaced.into_iter().rev() {
            self.replace(place, old);
        }
        for example in self.examples.drain(additions.length..) {
            self.index.remove(&key(&example.position));
        }
    }

    /// Gives the example's place, and the one that had to make room for it.
    fn add(&mut self, example: Example) -> (u32, Option<Example>) {
        let new_key = key(&example.position);
        if let Some(&place) = self.index.get(&new_key) {
            return (place, None);
        }

        if self.examples.len() >= MAX_EXAMPLES {
            let place = (scramble(new_key.0 ^ scramble(new_key.1)) as usize % MAX_EXAMPLES) as u32;
            return (place, Some(self.replace(place, example)));
        }

        let place = self.examples.len() as u32;
        self.examples.push(example);
        self.index.insert(new_key, place);
        (place, None)
    }

    fn replace(&mut self, place: u32, example: Example) -> Example {
        let old = std::mem::replace(&mut self.examples[place as usize], example);

        self.index.remove(&key(&old.position));
        self.index.insert(key(&example.position), place);
        old
    }

    pub(super) fn add_hard(&mut self, example: Example) {
        if self.hard.len() >= MAX_EXAMPLES {
            self.hard.drain(..MAX_EXAMPLES / 2);
        }

        let (place, _) = self.add(example);
        self.hard.push(place);
    }

    /// One example at random. Half come from the prover's, and of those the newest most often.
    pub(super) fn sample(&self, generator: &mut Generator) -> Example {
        let place = if !self.hard.is_empty() && generator.random() {
            let age = generator.random::<f64>().powi(2) * self.hard.len() as f64;
            self.hard[self.hard.len() - 1 - age as usize]
        } else {
            generator.random_range(0..self.examples.len() as u32)
        };
        self.examples[place as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Distinct;
    use crate::train::census::Census;

    #[test]
    fn additions_can_be_taken_back_even_where_they_replaced_others() {
        let examples = Census::new(Board::classic(), Distinct::Classes).examples;
        let mut replay = ReplayBuffer::default();
        replay.add_all(examples[..15].to_vec());
        let before = replay.clone();

        let additions = replay.add_all(examples[10..90].to_vec());
        assert_eq!(additions.replaced.len(), 90 - MAX_EXAMPLES);

        replay.take_back(additions);
        assert_eq!(replay, before);
    }
}
