//! What all networks have in common: weights in one array, symmetry, scores and moves.

use ndarray::Array1;
use rand::RngExt;
use rayon::iter::Either;
use serde::{Deserialize, Serialize};

use super::design::{Design, Shape, ShapeError};
use super::nine::{self, NineInput};
use super::shared::Shared;
use super::{CellScore, Example, TIE, Target, Tensor, near_best};
use crate::game::random;
use crate::game::{Board, Cell, Cells, Position, Symmetry};
use crate::player::{Nature, Player, PlayerError, Rules, Seal};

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

/// Why a gradient was not applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GradientError {
    /// It does not have one slope for each weight.
    #[error("the gradient needs one slope for each of this network's weights")]
    Length,
    /// A weight would become infinite, or not a number.
    #[error("the step would leave a weight that is not finite; check the slopes and the step size")]
    NotFinite,
}

/// A perceptron for one board. Its move is one forward pass.
#[derive(Clone, Debug, PartialEq)]
pub struct Net {
    shape: Shape,
    is_symmetric: bool,
    /// The rule weights come first.
    pub(crate) weights: Array1<f32>,
}

fn design_for(board: Board) -> &'static dyn Design {
    if board == Board::classic() {
        &NineInput
    } else {
        &Shared
    }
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
        let layout = design_for(board).layout(board, hidden, layers)?;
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
            shape: Shape {
                board,
                hidden,
                layers,
                layout,
            },
            is_symmetric: true,
            weights: weights.into(),
        })
    }

    /// The same, less the aids that are switched off. Only the nine-input network can spare them.
    pub(crate) fn with_aids(mut self, has_detectors: bool, is_symmetric: bool) -> Self {
        if !has_detectors {
            let rules = std::mem::take(&mut self.shape.layout[0].columns);
            self.weights = self.weight_slice()[rules..].to_vec().into();
        }
        Self {
            is_symmetric,
            ..self
        }
    }

    pub(crate) fn check_shape(
        board: Board,
        hidden: usize,
        layers: usize,
    ) -> Result<(), ShapeError> {
        design_for(board).layout(board, hidden, layers).map(drop)
    }

    /// The board that it plays on.
    pub fn board(&self) -> Board {
        self.shape.board
    }

    /// The units in each hidden layer.
    pub fn hidden(&self) -> usize {
        self.shape.hidden
    }

    /// The number of hidden layers, if it has hidden units.
    pub fn layers(&self) -> usize {
        self.shape.layers
    }

    /// Whether all cells share one set of weights, as on every board but 3×3.
    pub fn shares_weights(&self) -> bool {
        self.shape.board != Board::classic()
    }

    /// The number of trainable weights.
    pub fn parameters(&self) -> usize {
        self.weights.len()
    }

    /// The weight of each line detector. The first three are `win`, `block` and `position`.
    /// A network that was trained without detectors has none.
    pub fn rule_weights(&self) -> impl Iterator<Item = (&'static str, f32)> {
        let names = &self.design().detectors()[..self.shape.layout[0].len()];
        names.iter().copied().zip(self.weights.iter().copied())
    }

    /// All the weights, as named matrices.
    pub fn tensors(&self) -> impl Iterator<Item = Tensor<'_>> {
        let mut rest = self.weight_slice();

        self.shape.layout.iter().map(move |slot| {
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
        PlayerError::check_board(self.shape.board, position)?;
        if position.is_over() {
            return Ok(Vec::new());
        }

        let (image, symmetries) = self.orient(position);
        let totals = self.forward(&[image]);
        let readings = self.design().readings(&image);

        let scores = position.legal_moves().iter().map(|cell| {
            let seen_as = best_image(cell, symmetries.clone(), &totals);
            let [win, block, position] = self.rule_parts(&readings[seen_as.index()]);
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
            .filter(|example| example.position.board() == self.shape.board)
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

    /// One step of gradient descent: each weight loses `step_size` times its slope.
    ///
    /// ```
    /// use dooz::net::{Example, Init, Net};
    /// use dooz::player::{Minimax, Player};
    ///
    /// // The paper's rules take a corner here, and lose.
    /// let trap = "x../.o./..x".parse()?;
    /// let right = Minimax::default().choices(&trap)?;
    /// let lesson = [Example::new(trap, right).unwrap()];
    /// let mut net = Net::new(trap.board(), 16, 1, Init::Rules, 1)?;
    ///
    /// while !net.choices(&trap)?.is_subset(right) {
    ///     let (_loss, gradient) = net.loss_and_gradient(&lesson);
    ///     net.apply_gradient(&gradient, 0.1)?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the gradient has another length, or a weight would not be finite. Then nothing changes.
    pub fn apply_gradient(
        &mut self,
        gradient: &[f32],
        step_size: f32,
    ) -> Result<(), GradientError> {
        if gradient.len() != self.parameters() {
            return Err(GradientError::Length);
        }

        let stepped: Array1<f32> = (self.weights.iter().zip(gradient))
            .map(|(weight, slope)| weight - step_size * slope)
            .collect();
        if !stepped.iter().all(|weight| weight.is_finite()) {
            return Err(GradientError::NotFinite);
        }

        self.weights = stepped;
        Ok(())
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
        self.design()
            .forward(&self.shape, self.weight_slice(), positions)
    }

    /// The summed loss of examples as they stand, unturned, and its gradient.
    pub(crate) fn backward(&self, examples: &[Example], polish: f32) -> (f32, Array1<f32>) {
        let weights = self.weight_slice();
        let (loss, gradient) = self
            .design()
            .backward(&self.shape, weights, examples, polish);
        (loss, gradient.into())
    }

    /// For the nine-input network: the gradient of the targets' summed loss, as they stand, unturned.
    pub(crate) fn squared_error_gradient(&self, targets: &[Target]) -> Array1<f32> {
        let positions = targets.iter().map(|target| &target.position);
        let loss_of = |row: usize, scores: &_, slopes: &mut _| targets[row].loss(scores, slopes);

        let (_, gradient) =
            nine::backward(&self.shape.layout, self.weight_slice(), positions, loss_of);
        gradient.into()
    }

    fn design(&self) -> &'static dyn Design {
        design_for(self.shape.board)
    }

    fn weight_slice(&self) -> &[f32] {
        self.weights.as_slice().expect("the weights are contiguous")
    }

    /// The position in its canonical orientation, and the symmetries that take it there.
    /// The network sees only that orientation, so its play is symmetric by construction.
    /// With the symmetry switched off, it sees the position as it stands.
    fn orient(
        &self,
        position: &Position,
    ) -> (Position, impl Iterator<Item = Symmetry> + Clone + use<>) {
        let (board, sides) = (self.shape.board, self.design().sides(position));
        let symmetries = if self.is_symmetric {
            Either::Left(board.symmetries_to_least_image(sides))
        } else {
            Either::Right(board.symmetries().take(1))
        };
        let first = symmetries.clone().next().expect("some image is the least");

        (position.transformed(first), symmetries)
    }

    /// What the win, the block and all other detectors add to the score of a cell.
    fn rule_parts(&self, readings: &[f32]) -> [f32; 3] {
        if self.rule_weights().next().is_none() {
            return [0.0; 3];
        }
        let part = |index: usize| readings[index] * self.weights[index] + 0.0;

        [part(0), part(1), (2..readings.len()).map(part).sum()]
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
        PlayerError::check_board(self.shape.board, position)?;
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
        let mut nature = Nature::listed(self.is_symmetric);
        self.design()
            .promise(self.board(), self.weight_slice(), &mut nature);
        nature
    }

    fn is_built_in(&self, _: Seal) -> bool {
        true
    }
}
