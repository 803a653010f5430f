//! The paper's rule weights, as a player.

use super::{Detectors, Nature, Player, PlayerError, Seal};
use crate::game::{Cell, Cells, Position};

/// Plays the cell with the highest score: 20 if it wins, plus 10 if it blocks, plus 5 times the
/// share of the board's lines that pass through it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Rules;

impl Rules {
    /// The weight of completing one's own line.
    pub const WIN: f32 = 20.0;
    /// The weight of blocking a line that the opponent is about to complete.
    pub const BLOCK: f32 = 10.0;
    /// The weight of lying on many lines.
    pub const POSITION: f32 = 5.0;

    /// The rule player.
    pub fn new() -> Self {
        Self
    }

    /// The function that gives a free cell of `position` its points for each of the three rules.
    pub(crate) fn parts(position: &Position) -> impl Fn(Cell) -> [f32; 3] + use<> {
        let detectors = Detectors::read(position);

        move |cell| {
            let [wins, blocks, share] = detectors.at(cell);
            [
                Self::WIN * wins,
                Self::BLOCK * blocks,
                Self::POSITION * share,
            ]
        }
    }
}

impl Player for Rules {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let parts = Self::parts(position);
        Ok(position
            .legal_moves()
            .best_by_key(|cell| parts(cell).iter().sum::<f32>()))
    }

    fn nature(&self) -> Nature {
        Nature::BUILT_IN
    }

    fn is_built_in(&self, _: Seal) -> bool {
        true
    }
}
