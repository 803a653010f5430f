//! A network of either kind: its weights, its scores and its moves.

use ndarray::Array1;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::layout::{Slot, Tensor};
use super::{CellScore, Example, TIE, near_best, nine, shared};
use crate::game::{Board, Cell, Cells, Position, Symmetry};
use crate::player::{Coverage, Detectors, Nature, Player, PlayerError, Rules};
use crate::random;

const MAX_HIDDEN: usize = 1024;
const MAX_LAYERS: usize = 8;

/// Where the weights start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Init {
    /// At the paper's 20, 10 and 5, with nothing else reaching the scores yet.
    Rules,
    /// All at random.
    Random,
}

/// Why a network cannot have the shape asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// Too many hidden units for the nine-input network.
    #[error("hidden goes from 0 to {MAX_HIDDEN} on 3x3")]
    Hidden,
    /// A width that the shared network is not compiled for.
    #[error("hidden must be one of {:?} on boards other than 3x3", shared::WIDTHS)]
    Width,
    /// Too few or too many layers.
    #[error("layers must be 1 on 3x3, and from 1 to {MAX_LAYERS} on other boards")]
    Layers,
}

/// A perceptron for one board. Its move is one forward pass.
#[derive(Clone, Debug, PartialEq)]
pub struct Net {
    board: Board,
    hidden: usize,
    layers: usize,
    is_nine_input: bool,
    layout: Vec<Slot>,
    /// The rule weights come first.
    pub(crate) weights: Array1<f32>,
}

impl Net {
    /// An untrained network with `layers` layers of `hidden` units.
    ///
    /// # Errors
    /// If the shape is out of range for this board.
    pub fn new(
        board: Board,
        hidden: usize,
        layers: usize,
        init: Init,
        seed: u64,
    ) -> Result<Self, ShapeError> {
        Self::check_shape(board, hidden, layers)?;

        let is_nine_input = board == Board::classic();
        let layout = if is_nine_input {
            nine::layout(hidden)
        } else {
            shared::layout(board, hidden, layers)
        };

        let mut generator = random::generator(seed, u64::MAX);
        let mut weights = Vec::new();

        for slot in &layout {
            let is_silent = slot.is_output && init == Init::Rules;
            weights.extend((0..slot.len()).map(|_| {
                let weight = generator.random_range(-1.0..1.0) * slot.spread;
                if is_silent { 0.0 } else { weight }
            }));
        }
        if init == Init::Rules {
            weights[..3].copy_from_slice(&[Rules::WIN, Rules::BLOCK, Rules::POSITION]);
        }

        Ok(Self {
            board,
            hidden,
            layers,
            is_nine_input,
            layout,
            weights: weights.into(),
        })
    }

    pub(crate) fn check_shape(
        board: Board,
        hidden: usize,
        layers: usize,
    ) -> Result<(), ShapeError> {
        match (board == Board::classic(), layers) {
            (true, 1) if hidden > MAX_HIDDEN => Err(ShapeError::Hidden),
            (false, 1..=MAX_LAYERS) if !shared::WIDTHS.contains(&hidden) => Err(ShapeError::Width),
            (true, 1) | (false, 1..=MAX_LAYERS) => Ok(()),
            _ => Err(ShapeError::Layers),
        }
    }

    /// The board that it plays on.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The units in each hidden layer.
    pub fn hidden(&self) -> usize {
        self.hidden
    }

    /// The number of hidden layers, if it has hidden units.
    pub fn layers(&self) -> usize {
        self.layers
    }

    /// Whether all cells share one set of weights, as on every board but 3×3.
    pub fn shares_weights(&self) -> bool {
        !self.is_nine_input
    }

    /// The number of trainable weights.
    pub fn parameters(&self) -> usize {
        self.weights.len()
    }

    /// The weight of each line detector. The first three are `win`, `block` and `position`.
    pub fn rule_weights(&self) -> impl Iterator<Item = (&'static str, f32)> {
        let names: &[&str] = if self.is_nine_input {
            &nine::DETECTORS
        } else {
            &shared::DETECTORS
        };
        names.iter().copied().zip(self.weights.iter().copied())
    }

    /// All the weights, as named matrices.
    pub fn tensors(&self) -> impl Iterator<Item = Tensor<'_>> {
        let mut rest = self.weight_slice();

        self.layout.iter().map(move |slot| {
            let (values, later) = rest.split_at(slot.len());
            rest = later;
            Tensor { slot, values }
        })
    }

    /// The score of each legal move, in reading order, with its parts.
    ///
    /// # Errors
    /// If the position is on another board.
    pub fn scores(&self, position: &Position) -> Result<Vec<CellScore>, PlayerError> {
        PlayerError::check_board(self.board, position)?;
        if position.is_over() {
            return Ok(Vec::new());
        }

        let (image, symmetries) = self.orient(position);
        let totals = self.forward(&[image]);
        let rule_parts = self.rule_parts(&image);

        let scores = position.legal_moves().iter().map(|cell| {
            let seen_as = best_image(cell, symmetries.clone(), &totals);
            let [win, block, position] = rule_parts(seen_as);
            let total = totals[seen_as.index()];

            CellScore {
                cell,
                total,
                win,
                block,
                position,
                hidden: total - (win + block + position),
            }
        });
        Ok(scores.collect())
    }

    /// The mean loss on `examples`, and its slope for each weight in the order of
    /// [`tensors`](Self::tensors). Examples on other boards are passed over.
    pub fn loss_and_gradient(&self, examples: &[Example]) -> (f32, Vec<f32>) {
        let oriented: Vec<Example> = examples
            .iter()
            .filter(|example| example.position.board() == self.board)
            .filter_map(|example| {
                let symmetry = self.orient(&example.position).1.next()?;
                Example::new(
                    example.position.transformed(symmetry),
                    symmetry.map_cells(example.best),
                )
            })
            .collect();

        let count = oriented.len().max(1) as f32;
        let (loss, gradient) = self.backward(&oriented, 1.0);
        (loss / count, (gradient / count).to_vec())
    }

    /// The score of each legal move by the cell's index, in an unfinished game on its board.
    pub(crate) fn totals(&self, position: &Position) -> [f32; 64] {
        let (image, symmetries) = self.orient(position);
        let image_totals = self.forward(&[image]);
        let mut totals = [0.0; 64];

        for cell in position.legal_moves() {
            let seen_as = best_image(cell, symmetries.clone(), &image_totals);
            totals[cell.index()] = image_totals[seen_as.index()];
        }
        totals
    }

    /// The scores of positions as they stand, unturned: for each, one score a cell.
    pub(crate) fn forward(&self, positions: &[Position]) -> Vec<f32> {
        if self.is_nine_input {
            let pass = nine::forward(&self.layout, self.weight_slice(), positions.iter());
            return pass.scores.into_raw_vec_and_offset().0;
        }

        let cells = self.board.cells().len();
        let mut scores = Vec::with_capacity(positions.len() * cells);

        for position in positions {
            scores.extend(&shared::forward(self.hidden, self.weight_slice(), position)[..cells]);
        }
        scores
    }

    /// The summed loss of examples as they stand, unturned, and its gradient.
    pub(crate) fn backward(&self, examples: &[Example], polish: f32) -> (f32, Array1<f32>) {
        let weights = self.weight_slice();
        let mut gradient = vec![0.0; weights.len()];

        let loss = if self.is_nine_input {
            nine::backward(&self.layout, weights, examples, polish, &mut gradient)
        } else {
            shared::backward(self.hidden, weights, examples, polish, &mut gradient)
        };
        (loss, gradient.into())
    }

    fn weight_slice(&self) -> &[f32] {
        self.weights.as_slice().expect("the weights are contiguous")
    }

    /// The position in its canonical orientation, and the symmetries that take it there.
    /// The network sees only that orientation, so its play is symmetric by construction.
    fn orient(
        &self,
        position: &Position,
    ) -> (Position, impl Iterator<Item = Symmetry> + Clone + use<>) {
        let sides = if self.is_nine_input {
            position.sides()
        } else {
            position.sides_sharing_dead_marks()
        };
        let symmetries = self.board.symmetries_to_least_image(sides);
        let first = symmetries.clone().next().expect("some image is the least");

        (position.transformed(first), symmetries)
    }

    /// For each cell, what the win, the block and all other detectors add to its score.
    fn rule_parts(&self, position: &Position) -> impl Fn(Cell) -> [f32; 3] {
        let shared = Detectors::read(position);
        let nine = self.is_nine_input.then(|| {
            nine::forward(&self.layout, self.weight_slice(), std::iter::once(position)).detectors
        });

        move |cell| {
            let readings = match &nine {
                Some(nine) => nine
                    .iter()
                    .map(|readings| readings[(0, cell.index())])
                    .collect(),
                None => shared.at(cell).to_vec(),
            };
            let part = |index: usize| readings[index] * self.weights[index] + 0.0;

            [part(0), part(1), (2..readings.len()).map(part).sum()]
        }
    }

    /// Whether the rule weights alone guarantee that a win outbids a block, and a block all else.
    fn wins_or_blocks(&self) -> bool {
        let [win, block, position] = [0, 1, 2].map(|index| self.weights[index]);
        let lines = self
            .board
            .cells()
            .iter()
            .map(|cell| self.board.lines_through(cell).len());
        let largest_share = lines.max().unwrap_or(0) as f32 / self.board.lines().len() as f32;

        // The share is never negative, so this bounds what two cells' third rule can differ by.
        let sway = position.abs() * largest_share + 0.01;
        self.shares_weights() && block > sway && win > block + sway && win < 1000.0
    }
}

/// A symmetric position has several ways to turn. A cell takes the one that scores it highest.
fn best_image(cell: Cell, symmetries: impl Iterator<Item = Symmetry>, totals: &[f32]) -> Cell {
    symmetries
        .map(|symmetry| symmetry.map_cell(cell))
        .max_by(|first, second| totals[first.index()].total_cmp(&totals[second.index()]))
        .expect("some image is the least")
}

impl Player for Net {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        PlayerError::check_board(self.board, position)?;
        if position.is_over() {
            return Ok(Cells::NONE);
        }
        Ok(near_best(
            position.legal_moves(),
            &self.totals(position),
            TIE,
        ))
    }

    fn nature(&self) -> Nature {
        let mut nature = Nature::new(Coverage::Listed).symmetric();
        nature.ignores_dead_marks = self.shares_weights();
        nature.wins_or_blocks = self.wins_or_blocks();
        nature
    }
}
