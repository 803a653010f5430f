//! The players that do not search: the paper's "simple" level, and its rule weights.

use super::{Nature, Player, PlayerError, Seal};
use crate::game::{Board, Cell, Cells, Position};

/// Plays any legal move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl Random {
    /// The random player.
    pub fn new() -> Self {
        Self
    }
}

impl Player for Random {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        Ok(position.legal_moves())
    }

    fn promises(&self, _: Seal) -> Option<Nature> {
        Some(Nature::listed(true))
    }
}

/// Plays the cell with the highest score: 20 if it wins, plus 10 if it blocks, plus 5 times the
/// share of the board's lines that pass through it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules;

impl Rules {
    pub(crate) const WIN: f32 = 20.0;
    pub(crate) const BLOCK: f32 = 10.0;
    pub(crate) const POSITION: f32 = 5.0;

    /// The rule player.
    pub fn new() -> Self {
        Self
    }

    /// The function that gives a free cell of `position` its points for each of the three rules.
    pub(crate) fn parts(position: &Position) -> impl Fn(Cell) -> [f32; 3] + use<> {
        let detectors = Detectors::read(position);

        move |cell| {
            let [win, block, share] = detectors.at(cell);
            [Self::WIN * win, Self::BLOCK * block, Self::POSITION * share]
        }
    }
}

impl Player for Rules {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let parts = Self::parts(position);
        let score = |cell| parts(cell).iter().sum::<f32>();
        Ok(position.legal_moves().best_by_key(score))
    }

    fn promises(&self, _: Seal) -> Option<Nature> {
        Some(Nature::listed(true))
    }
}

/// What the paper's three rules detect. The rule player and the nets weigh the same readings.
pub(crate) struct Detectors {
    board: Board,
    wins: Cells,
    blocks: Cells,
}

impl Detectors {
    pub(crate) fn read(position: &Position) -> Self {
        Self {
            board: position.board(),
            wins: position.winning_cells(position.to_move()),
            blocks: position.winning_cells(position.to_move().other()),
        }
    }

    /// Whether the cell wins, whether it blocks, and its share of the board's lines.
    pub(crate) fn at(&self, cell: Cell) -> [f32; 3] {
        let share = self.board.lines_through(cell).len() as f32 / self.board.lines().len() as f32;
        let (wins, blocks) = (self.wins.contains(cell), self.blocks.contains(cell));
        [wins.into(), blocks.into(), share]
    }

    /// Whether no cell wins or blocks.
    pub(crate) fn is_quiet(&self) -> bool {
        (self.wins | self.blocks).is_empty()
    }
}
