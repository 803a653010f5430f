//! What a search needs to know about a game.

use std::fmt;
use std::ops::RangeInclusive;

use rand::RngExt;

use crate::game::Position;
use crate::game::random::{self, Generator};

/// A game of two sides, with no chance and nothing hidden, in which every play comes to an end.
///
/// The six required methods are the textbook's definition. `examples/nim.rs` fills them in.
pub trait Game {
    /// A moment of the game, with whose turn it is.
    type State: Clone;
    /// A move.
    type Action: Clone + fmt::Display;

    /// Where the search starts.
    fn initial_state(&self) -> Self::State;

    /// Whose turn it is. The sides need not alternate.
    fn to_move(&self, state: &Self::State) -> Side;

    /// The moves from a state that is not terminal: at least one, and always in the same order.
    fn actions(&self, state: &Self::State) -> impl Iterator<Item = Self::Action>;

    /// The state that a move leads to.
    fn result(&self, state: &Self::State, action: &Self::Action) -> Self::State;

    /// Whether the game is over.
    fn is_terminal(&self, state: &Self::State) -> bool;

    /// What a terminal state is worth to MAX.
    fn utility(&self, state: &Self::State) -> f64;

    /// The lowest and the highest utility. [`Uct`](super::Uct) scales its exploration to them.
    fn utility_range(&self) -> RangeInclusive<f64> {
        -1.0..=1.0
    }

    /// Plays uniformly random moves to the end, and gives the utility there.
    ///
    /// A game may replace this with a faster way to do the same.
    fn playout(&self, state: &Self::State, rng: &mut Rng) -> f64 {
        let mut state = state.clone();

        while !self.is_terminal(&state) {
            let choice = rng.below(self.actions(&state).count());
            let Some(action) = self.actions(&state).nth(choice) else {
                break;
            };
            state = self.result(&state, &action);
        }
        self.utility(&state)
    }

    /// What a [`Trace`](super::Trace) calls this state. By default, the moves that lead to it.
    fn state_name(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// The board that a trace shows for this state, if there is one.
    fn position(&self, _state: &Self::State) -> Option<Position> {
        None
    }

    /// The number by which a trace knows this move, if the game numbers its moves from 1.
    fn action_number(&self, _action: &Self::Action) -> usize {
        0
    }

    /// What a trace calls this move.
    fn action_name(&self, action: &Self::Action) -> String {
        action.to_string()
    }

    /// Whether the whole tree is at hand, so that a trace can list everything below a cut.
    /// Otherwise it lists only the moves that the cut skips.
    fn is_written_out(&self) -> bool {
        false
    }
}

/// One of the two sides of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Wants the highest utility.
    #[default]
    Max,
    /// Wants the lowest utility.
    Min,
}

impl Side {
    /// The opposing side.
    pub fn other(self) -> Self {
        match self {
            Self::Max => Self::Min,
            Self::Min => Self::Max,
        }
    }

    /// +1 for MAX and −1 for MIN: the factor that turns a utility into this side's own gain.
    pub fn sign(self) -> f64 {
        match self {
            Self::Max => 1.0,
            Self::Min => -1.0,
        }
    }

    pub(super) fn worst(self) -> f64 {
        -self.sign() * f64::INFINITY
    }
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Max => "MAX",
            Self::Min => "MIN",
        })
    }
}

/// Seeded random numbers for a playout, the same on every machine.
#[derive(Clone, Debug)]
pub struct Rng(Generator);

impl Rng {
    /// The numbers that follow from this seed.
    pub fn new(seed: u64) -> Self {
        Self(random::generator(seed, 0))
    }

    /// One of the numbers from 0 to `count - 1`, each as likely as the others; 0 if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        let count = u32::try_from(count).unwrap_or(u32::MAX).max(1);
        self.0.random_range(0..count) as usize
    }
}
