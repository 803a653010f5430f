//! What a contest is told, and what it tells.

use std::io::Read;

use crate::arena::loader::LoadError;
use crate::formats::OpeningsError;
use crate::game::Record;
use crate::limits::Undecided;
use crate::verify::{GainTest, Tally};

/// How the games are played. By default there are 200, with seed 0.
#[non_exhaustive]
pub struct Terms {
    /// How many games each pair plays in all, where there are no exact odds.
    pub games: u32,
    /// The same seed gives the same games.
    pub seed: u64,
    /// How many moves of each game are drawn by lot, unless the referee is to decide.
    pub opening: Option<usize>,
    /// A text with an opening on each line, to be used in place of drawn ones.
    pub openings: Option<Box<dyn Read>>,
    /// A pair's games end as soon as this has an answer.
    pub test: Option<GainTest>,
    /// Whether games are played even where exact odds are possible.
    pub wants_games: bool,
}

impl Terms {
    /// The most games that a front should take.
    pub const MAX_GAMES: u32 = 10_000_000;

    /// The longest drawn opening that a front should take.
    pub const MAX_OPENING: usize = 16;
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            games: 200,
            seed: 0,
            opening: None,
            openings: None,
            test: None,
            wants_games: false,
        }
    }
}

/// What happens while a pair is scored.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The exact odds have reached a limit, so games are played instead.
    TooManyToWeigh(Undecided),
    /// A game has ended, and these are the first player's results so far.
    Game(&'a Record, &'a Tally),
}

/// Why a contest cannot begin.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ContestError {
    /// A player cannot be made.
    #[error(transparent)]
    Loader(#[from] LoadError),
    /// The openings cannot be read.
    #[error(transparent)]
    Openings(#[from] OpeningsError),
}
