//! The net as its users see it.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use rand::RngExt;

use super::head::chance;
use super::sums::{Rounded, SCORE_ONE, Sums};
use super::weights::{self, LAYOUT};
use crate::game::random::Generator;
use crate::game::{Cell, Rule, State};
use crate::gomoku::pattern::{Grid, Patterns};
use crate::player::Rules;

/// A perceptron for five in a row. One set of weights serves every board. Clones share them.
#[derive(Clone)]
pub struct Net(Arc<Shared>);

struct Shared {
    weights: Vec<f32>,
    /// For each rule, made when first needed.
    rounded: [OnceLock<Rounded>; 2],
}

/// A cell's score. The learned part is silent where a five can be made or must be blocked.
pub type CellScore = crate::net::CellScore<Cell>;

/// A named matrix of a net's weights. In a layer, a row belongs to one input.
#[derive(Clone, Copy, Debug)]
pub struct Matrix<'a> {
    name: &'static str,
    columns: usize,
    values: &'a [f32],
}

impl Net {
    /// The net before any training. It plays by the paper's rules, whatever the seed.
    pub fn untrained(seed: u64) -> Self {
        Self::from_weights(weights::untrained(seed))
    }

    pub(crate) fn from_weights(weights: Vec<f32>) -> Self {
        Self(Arc::new(Shared {
            weights,
            rounded: Default::default(),
        }))
    }

    pub(crate) fn weights(&self) -> &[f32] {
        &self.0.weights
    }

    pub(crate) fn rounded(&self, rule: Rule) -> &Rounded {
        let round = || Rounded::new(self.weights(), Patterns::of(rule));
        self.0.rounded[rule as usize].get_or_init(round)
    }

    /// The number of weights.
    pub fn parameters(&self) -> usize {
        self.weights().len()
    }

    /// The weights, matrix by matrix.
    pub fn matrices(&self) -> impl Iterator<Item = Matrix<'_>> {
        LAYOUT.into_iter().map(|(name, range, columns)| Matrix {
            name,
            columns,
            values: &self.weights()[range],
        })
    }

    /// The score of each legal move, in reading order, with its parts.
    pub fn scores(&self, position: &State) -> Vec<CellScore> {
        let grid = Grid::of(position);
        let mut sums = Sums::new(self.rounded(position.board().rule()), &grid);
        let summary = sums.summary(&grid);
        let taste = sums.taste(&grid, &summary);

        let (wins, blocks) = (grid.own().fives, grid.other().fives);
        let is_quiet = (wins | blocks).is_empty();

        let score = |cell: Cell| {
            let win = Rules::WIN * f32::from(wins.contains(cell));
            let block = Rules::BLOCK * f32::from(blocks.contains(cell));
            let position = Rules::POSITION * grid.geometry().line_shares[cell.index()];
            let hidden = if is_quiet {
                sums.learned(&taste, cell) as f32 / SCORE_ONE as f32
            } else {
                0.0
            };

            CellScore {
                cell,
                total: win + block + position + hidden,
                win,
                block,
                position,
                hidden,
            }
        };
        position.legal_moves().map(score).collect()
    }

    /// The moves with the highest score. In a finished game there are none.
    pub fn choices(&self, position: &State) -> Vec<Cell> {
        let scores = self.scores(position);
        let highest = scores
            .iter()
            .map(|score| score.total)
            .fold(f32::MIN, f32::max);

        let best = scores.iter().filter(|score| score.total == highest);
        best.map(|score| score.cell).collect()
    }

    /// A move drawn by lot. A cell is e times as likely as one that scores `temperature` less.
    pub(crate) fn sample(
        &self,
        position: &State,
        temperature: f32,
        generator: &mut Generator,
    ) -> Option<Cell> {
        // The highest score after adding Gumbel noise is such a draw.
        let noisy = self.scores(position).into_iter().map(|score| {
            let noise = -(-generator.random::<f32>().ln()).ln();
            (score.total + temperature * noise, score.cell)
        });
        noisy
            .max_by(|first, second| first.0.total_cmp(&second.0))
            .map(|(_, cell)| cell)
    }

    /// The net's guess at the mover's share of the points, from 0 to 1, without any search.
    pub fn win_chance(&self, position: &State) -> f32 {
        let grid = Grid::of(position);
        let mut sums = Sums::new(self.rounded(position.board().rule()), &grid);
        let summary = sums.summary(&grid);

        chance(sums.value(&summary))
    }
}

/// An untrained net, which is made only once.
impl Default for Net {
    fn default() -> Self {
        static UNTRAINED: LazyLock<Net> = LazyLock::new(|| Net::untrained(0));

        UNTRAINED.clone()
    }
}

impl PartialEq for Net {
    fn eq(&self, other: &Self) -> bool {
        self.weights() == other.weights()
    }
}

impl fmt::Debug for Net {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Net({} weights)", self.parameters())
    }
}

impl<'a> Matrix<'a> {
    /// The name that the manual uses for it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The weights, row after row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &'a [f32]> + use<'a> {
        self.values.chunks(self.columns)
    }
}
