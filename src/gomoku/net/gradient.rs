//! The float net's backward pass: from the two losses to the slope at each weight.

use std::iter::zip;

use multiversion::multiversion;

use super::float::{
    Example, FloatNet, Pass, Sums, USUAL_LINES, features, heard, part, part_mut, softmax,
};
use super::head::chance;
use super::units::Aligned;
use super::weights::{
    CEILING, CELL_BIAS, FEATURES, GATES, LINE_SHARE, NEIGHBOURS, POLICY_FEATURES, POOLING, RECEIVE,
    RELAY_BIAS, RELAYS, SEND, UNITS, gates, neighbour_row, parts,
};
use crate::game::Cell;
use crate::gomoku::pattern::LEAPS;
use crate::net::vector::{add, add_scaled, combine, product};

/// The slopes that are gathered over a batch.
struct Slopes {
    weights: Vec<f32>,
    lines: Vec<Sums>,
    neighbours: [[[f32; FEATURES]; 2]; LEAPS.len()],
    empty_board: [f32; FEATURES],
    /// For each cell of the present position, the slopes at its sums.
    cells: Vec<Sums>,
}

impl FloatNet<'_> {
    /// The gradient of the summed losses, in which the value's counts `value_weight` times.
    pub(crate) fn gradient(mut self, examples: &[Example], value_weight: f32) -> Vec<f32> {
        gradient(&mut self, examples, value_weight)
    }

    #[inline(always)]
    fn backward(
        &mut self,
        mut pass: Pass,
        example: &Example,
        value_weight: f32,
        slopes: &mut Slopes,
    ) {
        // For both losses, the slope is the net's chance less the teacher's.
        let value_slope = value_weight * (chance(pass.value) - example.win_chance);
        softmax(&mut pass.scores);
        pass.scores[example.best.index()] -= 1.0;

        let mut policy_slope = [0.0; POLICY_FEATURES];
        for cell in self.free {
            let features = features(&self.cells[cell.index()].sums);
            add_scaled(&mut policy_slope, &features, pass.scores[cell.index()]);
        }

        let (inputs, outputs) = ((&pass.pooled, pass.is_black), (value_slope, &policy_slope));
        let pooled = (pass.summary).backward(self.weights, inputs, outputs, &mut slopes.weights);
        let sum_slope = combine(&pooled, &pooled, |slope, _| slope * POOLING);
        let rest_slope = self.turned(sum_slope, example.moves);
        add_scaled(&mut slopes.empty_board, &rest_slope, -1.0);

        slopes.make_room(self);
        for cell in self.free {
            let (mut slope, sums) = (sum_slope, &self.cells[cell.index()].sums);
            let by_score = part(&pass.policy_weights, 0);

            add_scaled(&mut slope, by_score, pass.scores[cell.index()]);
            slopes.cells[cell.index()].0 = at_sums(&slope, part(sums, 0));
        }
        self.relay_backward(&pass, slopes);
        self.rows_backward(example.moves, slopes);
    }

    /// A cell hears those that hear it, so the slopes go back as messages too.
    #[inline(always)]
    fn relay_backward(&mut self, pass: &Pass, slopes: &mut Slopes) {
        for cell in self.near {
            let (activity, mut slope) = (&self.cells[cell.index()], [0.0; RELAYS]);
            let by_score = part(&pass.policy_weights, FEATURES);

            add_scaled(&mut slope, by_score, pass.scores[cell.index()]);
            let slope = at_sums(&slope, part(&activity.sums, FEATURES));
            add(&mut RELAY_BIAS.of_mut(&mut slopes.weights)[0], &slope);

            let unless_clamped = |slope, sum| {
                if 0.0 < sum && sum < CEILING {
                    slope
                } else {
                    0.0
                }
            };
            let own = combine(&slope, part(&activity.sums, 0), unless_clamped);
            add(part_mut(&mut slopes.cells[cell.index()].0, 0), &own);

            let slope = combine(&slope, &slope, |slope, _| slope * LINE_SHARE);
            let by_line = zip(self.messages.sent_by(cell), &self.heard[cell.index()]);

            for ((message, heard), pair) in by_line.zip(activity.pairs) {
                add(slopes.gate(pair, RECEIVE), &product(&slope, heard));
                *message = product(&slope, &gates(self.weights, pair)[RECEIVE]);
            }
        }

        for cell in self.near {
            let activity = &self.cells[cell.index()];
            let (sums, mut slope) = (part(&activity.sums, RELAYS), [0.0; RELAYS]);
            let (sent, heard) = (features(sums), heard(&self.messages, cell));

            for (heard, pair) in zip(&heard, activity.pairs) {
                add(slopes.gate(pair, SEND), &product(heard, &sent));
                add(
                    &mut slope,
                    &product(heard, &gates(self.weights, pair)[SEND]),
                );
            }
            let own = part_mut(&mut slopes.cells[cell.index()].0, RELAYS);
            add(own, &at_sums(&slope, sums));
        }
        self.hush();
    }

    /// Takes the slopes at the cells' sums back to the rows that were added up.
    #[inline(always)]
    fn rows_backward(&self, moves: &[Cell], slopes: &mut Slopes) {
        for cell in self.free {
            let slope = slopes.cells[cell.index()].0;

            for line in self.cells[cell.index()].lines {
                add(&mut slopes.lines[usize::from(line)].0, &slope);
            }
        }

        for mark in moves {
            slopes.cells[mark.index()].0 = [0.0; _];
        }
        for (number, mark) in moves.iter().enumerate() {
            for &(cell, leap) in &self.geometry.leaps[mark.index()] {
                let row = &mut slopes.neighbours[usize::from(leap)][(number + moves.len()) % 2];
                add(row, &slopes.cells[cell.index()].0);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+bmi1", "x86_64+avx2+bmi1"))]
fn gradient(net: &mut FloatNet, examples: &[Example], value_weight: f32) -> Vec<f32> {
    let mut slopes = Slopes {
        weights: vec![0.0; net.weights.len()],
        lines: Vec::with_capacity(USUAL_LINES),
        neighbours: [[[0.0; _]; _]; _],
        empty_board: [0.0; _],
        cells: vec![Aligned([0.0; _]); net.cells.len()],
    };

    for example in examples {
        let pass = net.forward(example.moves);
        net.backward(pass, example, value_weight, &mut slopes);
    }

    net.first_layer(&[]);
    for (slope, activity) in zip(&mut slopes.cells, &net.cells) {
        slope.0 = at_sums(&slopes.empty_board, part(&activity.sums, 0));
    }
    slopes.make_room(net);
    net.rows_backward(&[], &mut slopes);
    slopes.into_gradient(net)
}

impl Slopes {
    #[inline(always)]
    fn gate(&mut self, pair: u8, end: usize) -> &mut [f32; RELAYS] {
        part_mut(
            &mut GATES.of_mut(&mut self.weights)[usize::from(pair)],
            end * RELAYS,
        )
    }

    fn make_room(&mut self, net: &FloatNet) {
        self.lines.resize(net.lines.len(), Aligned([0.0; _]));
    }

    /// Gives each line's slopes to the rows that it is the sum of.
    #[inline(always)]
    fn into_gradient(self, net: &FloatNet) -> Vec<f32> {
        let mut gradient = self.weights;

        for (line, shapes) in zip(&self.lines, &net.shapes) {
            let views = shapes.map(|shape| net.geometry.patterns.shapes[usize::from(shape)]);

            for (slope, shape) in zip(line.0.as_chunks::<UNITS>().0, views) {
                for row in parts(shape) {
                    add(&mut gradient.as_chunks_mut().0[row], slope);
                }
                add_scaled(&mut CELL_BIAS.of_mut(&mut gradient)[0], slope, LINE_SHARE);
            }
        }

        for (leap, sides) in zip(0.., &self.neighbours) {
            for (side, view) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let row = &mut NEIGHBOURS.of_mut(&mut gradient)[neighbour_row(leap, side, view)];
                add(row, part(&sides[side], view * UNITS));
            }
        }
        gradient
    }
}

/// From the slopes at some features to those at their sums.
#[inline(always)]
fn at_sums<const N: usize>(slopes: &[f32; N], sums: &[f32; N]) -> [f32; N] {
    let below_ceiling = |slope, sum| if sum < CEILING { slope * sum } else { 0.0 };
    combine(slopes, sums, below_ceiling)
}
