//! How the first player of a pair did.

use crate::game::Mark;
use crate::verify::{Odds, OddsBySide, Tally};

/// A pair's result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Score {
    /// Every game was weighed by its chance.
    Exact(OddsBySide),
    /// A sample of games was played.
    Played(Tally, Openings),
}

/// What the openings of a sample mean for its result.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Openings {
    /// Where the solver was asked: in how many games it found the opening level.
    pub level: Option<u64>,
    /// For each player that was trained towards a proof.
    pub strayed: [Strayed; 2],
}

/// The games in which the opening made a move that the player would not have made.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
#[non_exhaustive]
pub struct Strayed {
    /// How many there were.
    pub games: u64,
    /// How many of them it lost.
    pub lost: u64,
}

impl Score {
    /// The shares over both sides.
    pub fn overall(&self) -> Odds {
        match self {
            Self::Exact(odds) => odds.overall(),
            Self::Played(tally, _) => tally.overall(),
        }
    }

    /// The shares as `side`, if it had that in any game.
    pub fn playing(&self, side: Mark) -> Option<Odds> {
        match self {
            Self::Exact(odds) => Some(odds.playing(side)),
            Self::Played(tally, _) => tally.playing(side),
        }
    }

    /// The count of a sample's games.
    pub fn tally(&self) -> Option<&Tally> {
        match self {
            Self::Exact(_) => None,
            Self::Played(tally, _) => Some(tally),
        }
    }

    /// What a sample's openings mean for it.
    pub fn openings(&self) -> Option<&Openings> {
        match self {
            Self::Exact(_) => None,
            Self::Played(_, openings) => Some(openings),
        }
    }
}
