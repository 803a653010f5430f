//! The float net, forward and backward: every cell from scratch. Training uses it, and the
//! quantised net is held to it.

use multiversion::multiversion;

use super::head::{Summary, chance, dot};
use super::weights::{
    CEILING, CELL_BIAS, FEATURES, NEIGHBOUR_KINDS, NEIGHBOURS, POOLING, UNITS, neighbour_row, parts,
};
use crate::game::{Cell, Mark, Rule, Variant};
use crate::gomoku::pattern::{CellSet, Geometry, Patterns, Windows};
use crate::net::vector::{add, add_scaled};
use crate::player::Rules;

/// A position, with what the teacher says of it.
#[derive(Clone, Copy)]
pub(crate) struct Example<'a> {
    /// The moves that led to it, X first.
    pub(crate) moves: &'a [Cell],
    pub(crate) best: Cell,
    pub(crate) win_chance: f32,
}

/// How far the net is from the teacher, summed over some examples.
#[derive(Default)]
pub(crate) struct Losses {
    /// −log of the chance that the policy gives to the teacher's move.
    pub(crate) score: f32,
    /// The cross-entropy of the two win chances.
    pub(crate) value: f32,
    /// How often the teacher's move has the highest score.
    pub(crate) agreed: f32,
}

/// The weights, made ready for many positions on one board.
pub(crate) struct FloatNet<'a> {
    weights: &'a [f32],
    geometry: &'static Geometry,
    /// For each shape, the sum of its parts.
    rows: Vec<Row>,
    /// The cells of the empty board. Pooling counts from their sum, so that a larger board with
    /// the same marks looks the same.
    empty_board: Vec<FreeCell>,
}

/// A shape's weights. Vector instructions are quicker on data that starts with a line of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [f32; UNITS]);

/// The first layer's results for one free cell.
#[repr(C, align(64))]
struct FreeCell {
    /// The sums of its rows, from 0 up to the ceiling.
    sums: [f32; FEATURES],
    features: [f32; FEATURES],
    cell: Cell,
    /// Its four lines, in the mover's view and in the other side's.
    shapes: [[u16; 4]; 2],
    /// How many neighbours of each kind it has, in those views.
    neighbours: [[u8; NEIGHBOUR_KINDS]; 2],
}

pub(super) struct Pass {
    cells: Vec<FreeCell>,
    pooled: [f32; FEATURES],
    /// Whether Black is to move under renju.
    is_black: bool,
    summary: Summary,
    policy_weights: [f32; FEATURES],
    pub(super) value: f32,
    /// For each free cell, in reading order.
    pub(super) scores: Vec<f32>,
}

/// The slopes that are gathered over a batch.
struct Slopes<'a> {
    weights: &'a mut [f32],
    rows: Vec<Row>,
    empty_board: [f32; FEATURES],
}

/// For each shape, the sum of its parts. Each line brings a quarter of the cell's bias.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
pub(super) fn shape_rows(weights: &[f32], patterns: &Patterns) -> Vec<Row> {
    let mut rows =
        vec![Row(CELL_BIAS.of(weights)[0].map(|bias| bias / 4.0)); patterns.shapes.len()];

    for (row, &shape) in rows.iter_mut().zip(&patterns.shapes) {
        for part in parts(shape) {
            add(&mut row.0, &weights.as_chunks::<UNITS>().0[part]);
        }
    }
    rows
}

impl<'a> FloatNet<'a> {
    pub(crate) fn new(weights: &'a [f32], board: Variant) -> Self {
        let geometry = Geometry::of(board);
        let rows = shape_rows(weights, geometry.patterns);

        Self {
            weights,
            geometry,
            empty_board: first_layer(weights, &rows, board, &[]),
            rows,
        }
    }

    pub(crate) fn losses(&self, examples: &[Example]) -> Losses {
        let cross_entropy = |target: f32, given: f32| -target * given.max(1e-12).ln();
        let mut losses = Losses::default();

        for example in examples {
            let mut pass = self.pass(example.moves);
            softmax(&mut pass.scores);
            let given = pass.scores[pass.place_of(example.best)];

            losses.score += cross_entropy(1.0, given);
            losses.value += cross_entropy(example.win_chance, chance(pass.value))
                + cross_entropy(1.0 - example.win_chance, chance(-pass.value));

            // A tie for the highest score is broken at random.
            if pass.scores.iter().all(|&other| other <= given) {
                let ties = pass.scores.iter().filter(|&&other| other >= given);
                losses.agreed += 1.0 / ties.count() as f32;
            }
        }
        losses
    }

    /// The gradient of the summed losses, in which the value's counts `value_weight` times.
    pub(crate) fn gradient(&self, examples: &[Example], value_weight: f32) -> Vec<f32> {
        let mut gradient = vec![0.0; self.weights.len()];
        add_gradient(self, examples, value_weight, &mut gradient);
        gradient
    }

    pub(super) fn pass(&self, moves: &[Cell]) -> Pass {
        self.forward(moves, &pool(&self.empty_board))
    }

    #[inline(always)]
    fn forward(&self, moves: &[Cell], rest: &[f32; FEATURES]) -> Pass {
        let cells = first_layer(self.weights, &self.rows, self.geometry.board, moves);

        let mut pooled = pool(&cells);
        for (feature, rest) in pooled.iter_mut().zip(self.turned(*rest, moves)) {
            *feature = (*feature - rest) * POOLING;
        }

        let is_black = (self.geometry.board.rule()).restricts(Mark::BOTH[moves.len() % 2]);
        let summary = Summary::new(self.weights, &pooled, is_black);
        let policy_weights = summary.policy_weights(self.weights);

        let mut scores = Vec::with_capacity(cells.len());
        for free in &cells {
            let by_rule = Rules::POSITION * self.geometry.line_shares[free.cell.index()];
            scores.push(by_rule + dot(&free.features, &policy_weights));
        }

        Pass {
            cells,
            pooled,
            is_black,
            summary,
            policy_weights,
            value: summary.value(self.weights),
            scores,
        }
    }

    /// The empty board has X's view first. Under renju the views differ, so they swap for O.
    #[inline(always)]
    fn turned(&self, mut features: [f32; FEATURES], moves: &[Cell]) -> [f32; FEATURES] {
        if self.geometry.board.rule() == Rule::Renju {
            features.rotate_left(UNITS * (moves.len() % 2));
        }
        features
    }

    #[inline(always)]
    fn backward(&self, mut pass: Pass, example: &Example, value_weight: f32, slopes: &mut Slopes) {
        // For both losses, the slope is the net's chance less the teacher's.
        let value_slope = value_weight * (chance(pass.value) - example.win_chance);
        softmax(&mut pass.scores);
        let best = pass.place_of(example.best);
        pass.scores[best] -= 1.0;
        let by_cell = || pass.cells.iter().zip(&pass.scores);

        let mut policy_slope = [0.0; FEATURES];
        for (free, &score_slope) in by_cell() {
            add_scaled(&mut policy_slope, &free.features, score_slope);
        }

        let (inputs, outputs) = ((&pass.pooled, pass.is_black), (value_slope, &policy_slope));
        let mut sum_slope = (pass.summary).backward(self.weights, inputs, outputs, slopes.weights);
        for slope in &mut sum_slope {
            *slope *= POOLING;
        }
        let rest_slope = self.turned(sum_slope, example.moves);
        add_scaled(&mut slopes.empty_board, &rest_slope, -1.0);

        for (free, &score_slope) in by_cell() {
            let mut feature_slopes = sum_slope;
            add_scaled(&mut feature_slopes, &pass.policy_weights, score_slope);
            free.backward(feature_slopes, slopes);
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+bmi1", "x86_64+avx2+bmi1"))]
fn add_gradient(net: &FloatNet, examples: &[Example], value_weight: f32, gradient: &mut [f32]) {
    let rest = pool(&net.empty_board);
    let mut slopes = Slopes {
        weights: gradient,
        rows: vec![Row([0.0; UNITS]); net.rows.len()],
        empty_board: [0.0; FEATURES],
    };

    for example in examples {
        let pass = net.forward(example.moves, &rest);
        net.backward(pass, example, value_weight, &mut slopes);
    }
    for free in &net.empty_board {
        free.backward(slopes.empty_board, &mut slopes);
    }

    // Most shapes do not occur in a batch.
    let occurs = |Row(row): &Row| row.iter().fold(0, |any, it| any | it.to_bits()) != 0;
    let by_shape = slopes.rows.iter().zip(&net.geometry.patterns.shapes);

    for (Row(row), &shape) in by_shape.filter(|(row, _)| occurs(row)) {
        for part in parts(shape) {
            add(&mut slopes.weights.as_chunks_mut::<UNITS>().0[part], row);
        }
        add_scaled(&mut CELL_BIAS.of_mut(slopes.weights)[0], row, 0.25);
    }
}

#[inline(always)]
fn first_layer(weights: &[f32], rows: &[Row], board: Variant, moves: &[Cell]) -> Vec<FreeCell> {
    let mut windows = Windows::new(board);
    for (number, &cell) in moves.iter().enumerate() {
        windows.add(cell, Mark::BOTH[number % 2]);
    }

    let taken: CellSet = moves.iter().copied().collect();
    let mover = moves.len() % 2;
    let neighbours = count_neighbours(windows.geometry, moves);
    let mut free = Vec::with_capacity(board.cells().len());

    for cell in board.cells().filter(|&cell| !taken.contains(cell)) {
        let mut shapes = [[0; 4]; 2];
        let mut sums = [0.0; FEATURES];
        let (patterns, neighbours) = (windows.patterns(cell), neighbours[cell.index()]);

        for (view, units) in sums.as_chunks_mut::<UNITS>().0.iter_mut().enumerate() {
            for (direction, pattern) in patterns.iter().enumerate() {
                shapes[view][direction] = pattern.shapes[view ^ mover];
                add(units, &rows[usize::from(shapes[view][direction])].0);
            }
            for (row, &count) in NEIGHBOURS.of(weights).iter().zip(&neighbours[view]) {
                if count > 0 {
                    add_scaled(units, row, count.into());
                }
            }
        }

        // Squaring makes two threats that meet in a cell count for more than their sum.
        let mut features = [0.0; FEATURES];
        for (sum, feature) in sums.iter_mut().zip(&mut features) {
            *sum = sum.clamp(0.0, CEILING);
            *feature = *sum * *sum / 2.0;
        }
        free.push(FreeCell {
            sums,
            features,
            cell,
            shapes,
            neighbours,
        });
    }
    free
}

#[inline(always)]
fn pool(cells: &[FreeCell]) -> [f32; FEATURES] {
    let mut sum = [0.0; FEATURES];

    for free in cells {
        add(&mut sum, &free.features);
    }
    sum
}

/// For each cell, how many neighbours of each kind it has, in the mover's view and the other side's.
#[inline(always)]
fn count_neighbours(geometry: &Geometry, moves: &[Cell]) -> Vec<[[u8; NEIGHBOUR_KINDS]; 2]> {
    let mut counts = vec![[[0; NEIGHBOUR_KINDS]; 2]; geometry.board.cells().len()];
    let mover = moves.len() % 2;

    for (number, mark) in moves.iter().enumerate() {
        for &(cell, leap) in &geometry.leaps[mark.index()] {
            for (view, counts) in counts[cell.index()].iter_mut().enumerate() {
                counts[neighbour_row(leap, number % 2, view ^ mover)] += 1;
            }
        }
    }
    counts
}

impl FreeCell {
    /// Takes the slopes at the features back to the rows that were added up.
    #[inline(always)]
    fn backward(&self, mut feature_slopes: [f32; FEATURES], slopes: &mut Slopes) {
        for (slope, &sum) in feature_slopes.iter_mut().zip(&self.sums) {
            *slope *= if sum < CEILING { sum } else { 0.0 };
        }

        for (view, sum_slopes) in feature_slopes.as_chunks::<UNITS>().0.iter().enumerate() {
            for shape in self.shapes[view] {
                add(&mut slopes.rows[usize::from(shape)].0, sum_slopes);
            }

            let rows = NEIGHBOURS.of_mut(slopes.weights);
            for (row, count) in rows.iter_mut().zip(self.neighbours[view]) {
                if count > 0 {
                    add_scaled(row, sum_slopes, count.into());
                }
            }
        }
    }
}

impl Pass {
    fn place_of(&self, cell: Cell) -> usize {
        self.cells.partition_point(|free| free.cell < cell)
    }
}

/// Turns scores into chances that add up to 1.
#[inline(always)]
fn softmax(scores: &mut [f32]) {
    // Smaller chances would make slow subnormal numbers of the slopes.
    const LOWEST: f32 = -30.0;

    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    for score in scores.iter_mut() {
        *score = (*score - highest).max(LOWEST).exp();
    }

    let total: f32 = scores.iter().sum();
    for score in scores {
        *score /= total;
    }
}
