//! What all networks have in common: weights in one array, symmetry, scores and moves.

use rand::RngExt;
use rayon::iter::Either;
use serde::{Deserialize, Serialize};

use super::layout::{Matrix, NetError, Slot};
use super::{CellScore, Example, TIE, Target, by_cell, mean_gradient, near_best, nine, shared};
use crate::game::{Board, Cell, Cells, Position, Symmetry, random};
use crate::player::{Detectors, Nature, Player, PlayerError, Rules, Seal};

/// Where the weights start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Init {
    /// At the paper's 20, 10 and 5, with nothing else reaching the scores yet.
    Rules,
    /// All at random.
    Random,
}

/// A perceptron for one board. Its move is one forward pass.
#[derive(Clone, Debug, PartialEq)]
pub struct Net {
    pub(crate) board: Board,
    pub(crate) hidden: usize,
    pub(crate) layers: usize,
    /// The rule weights come first.
    pub(crate) weights: Vec<f32>,
    layout: Vec<Slot>,
    is_symmetric: bool,
}

impl Net {
    /// An untrained network with `layers` layers of `hidden` units, if the board allows that shape.
    pub fn new(
        board: Board,
        hidden: usize,
        layers: usize,
        init: Init,
        seed: u64,
    ) -> Result<Self, NetError> {
        let layout = if board == Board::classic() {
            nine::layout(hidden, layers)?
        } else {
            shared::layout(board, hidden, layers)?
        };
        let mut rng = random::generator(seed, u64::MAX);
        let mut weights = Vec::new();

        for slot in &layout {
            let is_silent = slot.is_output && init == Init::Rules;
            weights.extend((0..slot.len()).map(|_| {
                let weight = rng.random_range(-1.0..1.0) * slot.spread;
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
            weights,
            layout,
            is_symmetric: true,
        })
    }

    /// The same, less the aids that are switched off. Only the nine-input network can spare them.
    pub(crate) fn with_aids(mut self, has_detectors: bool, is_symmetric: bool) -> Self {
        if !has_detectors {
            let rules = std::mem::take(&mut self.layout[0].columns);
            self.weights.drain(..rules);
        }
        self.is_symmetric = is_symmetric;
        self
    }

    /// Whether all cells share one set of weights, as on every board but 3×3.
    pub(crate) fn shares_weights(&self) -> bool {
        self.board != Board::classic()
    }

    /// The weight of each line detector. The first three are `win`, `block` and `position`.
    /// A network that was trained without detectors has none.
    pub fn rule_weights(&self) -> impl Iterator<Item = (&'static str, f32)> {
        let names = &nine::DETECTORS[..self.layout[0].len()];
        names.iter().copied().zip(self.weights.iter().copied())
    }

    pub(crate) fn matrices(&self) -> impl Iterator<Item = Matrix<'_>> {
        let mut rest = &self.weights[..];

        self.layout.iter().map(move |slot| Matrix {
            name: &slot.name,
            rows: slot.rows,
            columns: slot.columns,
            values: rest.split_off(..slot.len()).expect("the weights fit"),
        })
    }

    /// The score of each legal move, in reading order, with its parts. It refuses another board.
    pub fn scores(&self, position: &Position) -> Result<Vec<CellScore>, PlayerError> {
        PlayerError::check_board(self.board, position)?;
        if position.is_over() {
            return Ok(Vec::new());
        }

        let totals = self.totals(position);

        let scores = position.legal_moves().iter().map(|cell| {
            let [win, block, position] = self.rule_parts(position, cell);
            let total = totals[cell.index()];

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
    /// [a model's matrices](crate::train::Model::matrices). Examples on other boards are passed over.
    pub fn loss_and_gradient(&self, examples: &[Example]) -> (f32, Vec<f32>) {
        let oriented = |&Example { position, best, .. }: &Example| {
            let (image, mut symmetries) = self.orient(&position);
            Example::new(image, symmetries.next()?.map_cells(best))
        };
        let own = (examples.iter()).filter(|example| example.position.board() == self.board);
        let examples: Vec<Example> = own.filter_map(oriented).collect();

        let count = examples.len().max(1);
        let (loss, gradient) = self.backward(&examples, 1.0);
        (loss / count as f32, mean_gradient(vec![gradient], count))
    }

    /// The score of each legal move by the cell's index, in an unfinished game on its board.
    pub(crate) fn totals(&self, position: &Position) -> [f32; 64] {
        let (image, symmetries) = self.orient(position);
        let totals = self.forward(&[image]);

        // A symmetric position has several ways to turn. A cell takes the one that scores it highest.
        by_cell(position.legal_moves(), |cell| {
            let scores = (symmetries.clone()).map(|it| totals[it.map_cell(cell).index()]);
            let best = scores.max_by(f32::total_cmp);
            best.expect("some image is the least")
        })
    }

    /// The scores of positions as they stand, unturned: for each, one score a cell.
    pub(crate) fn forward(&self, positions: &[Position]) -> Vec<f32> {
        if self.shares_weights() {
            shared::forward(self.hidden, &self.weights, positions)
        } else {
            nine::forward(&self.layout, &self.weights, positions).scores
        }
    }

    /// The summed loss of examples as they stand, unturned, and its gradient.
    pub(crate) fn backward(&self, examples: &[Example], polish: f32) -> (f32, Vec<f32>) {
        if self.shares_weights() {
            return shared::backward(self.hidden, &self.weights, examples, polish);
        }

        let positions: Vec<_> = examples.iter().map(|example| example.position).collect();
        let loss_of =
            |row: usize, scores: &_, slopes: &mut _| examples[row].loss(scores, polish, slopes);
        nine::backward(&self.layout, &self.weights, &positions, &loss_of)
    }

    /// For the nine-input network: the gradient of half the summed squared errors of the targets,
    /// as they stand, unturned. A score's slope is its error.
    pub(crate) fn squared_error_gradient(&self, targets: &[Target]) -> Vec<f32> {
        let positions: Vec<_> = targets.iter().map(|target| target.position).collect();
        let loss_of = |row: usize, scores: &[f32], slopes: &mut [f32]| {
            let Target { cell, score, .. } = targets[row];
            let error = scores[cell.index()] - score;

            slopes[cell.index()] += error;
            error * error / 2.0
        };
        nine::backward(&self.layout, &self.weights, &positions, &loss_of).1
    }

    /// The position in its canonical orientation, and the symmetries that take it there.
    /// The network sees only that orientation, so its play is symmetric by construction.
    /// With the symmetry switched off, it sees the position as it stands.
    fn orient(
        &self,
        position: &Position,
    ) -> (Position, impl Iterator<Item = Symmetry> + Clone + use<>) {
        let sides = if self.shares_weights() {
            position.sides_sharing_dead_marks()
        } else {
            position.sides()
        };
        let symmetries = if self.is_symmetric {
            Either::Left(self.board.symmetries_to_least_image(sides))
        } else {
            Either::Right(self.board.symmetries().take(1))
        };
        let first = symmetries.clone().next().expect("some image is the least");

        (position.transformed(first), symmetries)
    }

    /// What the win, the block and all other detectors add to a cell's score, in any orientation.
    fn rule_parts(&self, position: &Position, cell: Cell) -> [f32; 3] {
        let readings: &[f32] = match self.layout[0].len() {
            0 => return [0.0; 3],
            _ if self.shares_weights() => &Detectors::read(position).at(cell),
            _ => &nine::detect(nine::marks(position)).map(|readings| readings[cell.index()]),
        };
        let part = |index: usize| readings[index] * self.weights[index] + 0.0;

        [part(0), part(1), (2..readings.len()).map(part).sum()]
    }
}

impl Player for Net {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        PlayerError::check_board(self.board, position)?;
        if position.is_over() {
            return Ok(Cells::NONE);
        }
        let totals = self.totals(position);
        Ok(near_best(position.legal_moves(), &totals, TIE))
    }

    fn promises(&self, _: Seal) -> Option<Nature> {
        let mut nature = Nature::listed(self.is_symmetric);
        if self.shares_weights() {
            nature.wins_or_blocks = shared::always_wins_or_blocks(self.board, &self.weights);
            nature.ignores_dead_marks = true;
        }
        Some(nature)
    }
}
