//! The net as its users see it.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use rand::RngExt;

use super::accumulator::{Accumulator, QuantisedNet};
use super::head::chance;
use super::policy::POLICY_ONE;
use super::weights::{self, LAYOUT, RENJU};
use crate::game::random::Generator;
use crate::game::{Cell, MAX_SIDE, Mark, Rule, State, Variant};
use crate::gomoku::pattern::{CellSet, Grid, Threat};
use crate::net::{CellScore, Matrix};
use crate::player::Rules;

/// A perceptron for five in a row. One set of weights serves every board. Clones share them.
#[derive(Clone)]
pub struct Net(Arc<Shared>);

struct Shared {
    weights: Vec<f32>,
    /// For each rule, made when first needed.
    quantised: [OnceLock<QuantisedNet>; Rule::ALL.len()],
}

/// How much higher a net scores a cell than one that is far from every mark: where the mover would
/// make a threat, and where the other side would. A forbidden move has no score.
#[derive(Clone, Copy)]
pub(crate) struct Worth {
    pub(crate) making: Option<f32>,
    pub(crate) blocking: Option<f32>,
}

impl Net {
    /// The net before any training. It plays by the paper's rules, whatever the seed.
    pub fn untrained(seed: u64) -> Self {
        Self::from_weights(weights::untrained(seed))
    }

    pub(crate) fn from_weights(weights: Vec<f32>) -> Self {
        Self(Arc::new(Shared {
            weights,
            quantised: Default::default(),
        }))
    }

    pub(crate) fn weights(&self) -> &[f32] {
        &self.0.weights
    }

    pub(crate) fn accumulator(&self, grid: &Grid) -> Accumulator<'_> {
        let geometry = grid.geometry();
        let quantise = || QuantisedNet::new(self.weights(), geometry.patterns);
        let net = self.0.quantised[geometry.board.rule() as usize].get_or_init(quantise);
        Accumulator::new(net, grid)
    }

    /// How many weights it has, without renju's if it has learned none of those.
    pub(crate) fn parameters(&self) -> usize {
        let knows_renju = self.weights()[RENJU].iter().any(|&weight| weight != 0.0);
        if knows_renju { RENJU.end } else { RENJU.start }
    }

    pub(crate) fn matrices(&self) -> impl Iterator<Item = Matrix<'_>> {
        let used = self.parameters();
        let layout = LAYOUT.into_iter().filter(move |it| it.1.end <= used);

        layout.map(|(name, range, columns)| Matrix {
            name,
            rows: range.len() / columns,
            columns,
            values: &self.weights()[range],
        })
    }

    /// The score of each legal move, in reading order, with its parts. The learned part is silent
    /// where a five can be made or must be blocked.
    pub(crate) fn scores(&self, position: &State) -> Vec<CellScore> {
        let grid = Grid::of(position);
        let mut accumulator = self.accumulator(&grid);
        let summary = accumulator.summary(&grid);
        let cells: CellSet = position.legal_moves().collect();
        let policy = accumulator.policy(&grid, &summary, cells);

        let (wins, blocks) = (grid.own().fives, grid.other().fives);
        let is_quiet = (wins | blocks).is_empty();

        let score = |(cell, &learned): (Cell, &i32)| {
            let win = Rules::WIN * f32::from(wins.contains(cell));
            let block = Rules::BLOCK * f32::from(blocks.contains(cell));
            let position = Rules::POSITION * grid.geometry().line_shares[cell.index()];
            let learned = is_quiet.then_some(learned);
            let hidden = learned.unwrap_or(0) as f32 / POLICY_ONE as f32;

            CellScore::new(cell, [win, block, position], hidden)
        };
        cells.into_iter().zip(policy).map(score).collect()
    }

    /// The moves with the highest score. In a finished game there are none.
    pub fn choices(&self, position: &State) -> Vec<Cell> {
        let scores = self.scores(position);
        let highest = scores.iter().map(|it| it.total).fold(f32::MIN, f32::max);

        let best = scores.iter().filter(|score| score.total == highest);
        best.map(|score| score.cell).collect()
    }

    /// A random move. A cell is e times as likely as one that scores `temperature` less.
    pub(crate) fn sample(
        &self,
        position: &State,
        temperature: f32,
        rng: &mut Generator,
    ) -> Option<Cell> {
        // The highest score after adding Gumbel noise is such a draw.
        let noisy = self.scores(position).into_iter().map(|score| {
            let noise = -(-rng.random::<f32>().ln()).ln();
            (score.total + temperature * noise, score.cell)
        });
        Some(noisy.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// The net's guess at the mover's share of the points, from 0 to 1, without any search. A four
    /// counts as blocked.
    pub fn win_chance(&self, position: &State) -> f32 {
        let mut grid = Grid::of(position);
        chance(self.accumulator(&grid).settled_value(&mut grid))
    }

    /// The worth of the cell where the [examples](Threat::example) of two threats of `maker` cross,
    /// on an otherwise empty board. For one threat alone, cross it with [`Threat::OpenOne`].
    pub(crate) fn worth(&self, rule: Rule, maker: Mark, [across, down]: [Threat; 2]) -> Worth {
        let board = Variant::gomoku(MAX_SIDE, MAX_SIDE, rule).expect("it is the largest");
        let at = |row, column| Cell::from_index(row * MAX_SIDE + column);

        // The idle cell sees neither the examples nor the edge.
        let (crossing, idle) = (at(7, 7), at(15, 14));
        let letters = Mark::BOTH.map(|side| if side == maker { 'x' } else { 'o' });
        let [x, o] = letters.map(|letter| -> Vec<Cell> {
            let places = |threat: Threat| threat.example().match_indices(letter).map(|it| 3 + it.0);
            let in_row = places(across).map(|column| at(7, column));
            in_row.chain(places(down).map(|row| at(row, 7))).collect()
        });

        let [making, blocking] = [maker, maker.other()].map(|mover| {
            let scores = self.scores(&State::set_up(board, [&x, &o], mover));
            let total = |cell| Some(scores.iter().find(|it| it.cell == cell)?.total);
            Some(total(crossing)? - total(idle)?)
        });
        Worth { making, blocking }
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
