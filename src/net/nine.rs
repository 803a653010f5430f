//! The nine-input perceptron for 3×3.
//!
//! ```text
//! scores = detectors · rules  +  relu(cells · input + input_bias) · output + output_bias
//! ```
//!
//! Without hidden units the cells feed `output` directly. Without detectors `rules` is empty.

use std::iter::zip;

use super::layout::{MAX_HIDDEN, NetError, Slot};
use super::product::{Left, add_product, add_rows, dot, transposed};
use crate::game::{Cell, Cells, Position};

pub(crate) const CELLS: usize = 9;

#[rustfmt::skip]
const LINES: [[usize; 3]; 8] = [
    [0, 1, 2], [3, 4, 5], [6, 7, 8],
    [0, 3, 6], [1, 4, 7], [2, 5, 8],
    [0, 4, 8], [2, 4, 6],
];

const LINES_THROUGH: [f32; CELLS] = [3.0, 2.0, 3.0, 2.0, 4.0, 2.0, 3.0, 2.0, 3.0];

/// The fixed line detectors, like the association units of Rosenblatt's perceptron.
/// The first three are the paper's rules; the others count the open lines through a cell.
pub(super) const DETECTORS: [&str; 6] = [
    "win",
    "block",
    "position",
    "empty lines",
    "own lines",
    "other lines",
];

pub(super) fn layout(hidden: usize, layers: usize) -> Result<Vec<Slot>, NetError> {
    let last_layer = match (layers, hidden) {
        (1, 0) => CELLS,
        (1, ..=MAX_HIDDEN) => hidden,
        (1, _) => return Err(NetError::Hidden),
        _ => return Err(NetError::Layers),
    };

    Ok(vec![
        Slot::output("rules", 1, DETECTORS.len()),
        Slot::inner("input", CELLS, hidden, 0.8),
        Slot::inner("input_bias", 1, hidden, 0.3),
        Slot::output("output", last_layer, CELLS),
        Slot::output("output_bias", 1, CELLS),
    ])
}

/// The layout's five matrices, or the gradient's. Like all matrices here, they lie row after row.
fn split<M>(layout: &[Slot], mut take: impl FnMut(usize) -> Option<M>) -> [M; 5] {
    std::array::from_fn(|place| take(layout[place].len()).expect("the weights fit the layout"))
}

/// A forward pass over a batch of positions, a row for each, with what the backward pass needs.
pub(super) struct Pass {
    /// The [`marks`] of each position.
    cells: Vec<f32>,
    /// For each detector, its reading at each cell of each position.
    detectors: [Vec<f32>; DETECTORS.len()],
    /// What feeds the output layer: the hidden units, or the cells if there are none.
    last_layer: Vec<f32>,
    pub(super) scores: Vec<f32>,
}

pub(super) fn forward(layout: &[Slot], mut weights: &[f32], positions: &[Position]) -> Pass {
    let [rules, input, input_bias, output, output_bias] =
        split(layout, |length| weights.split_off(..length));
    let mut cells = Vec::with_capacity(positions.len() * CELLS);
    let mut detectors = DETECTORS.map(|_| Vec::with_capacity(cells.capacity()));

    for marks in positions.iter().map(marks) {
        cells.extend(marks.map(f32::from));
        zip(&mut detectors, detect(marks)).for_each(|(all, readings)| all.extend(readings));
    }

    let last_layer = if input.is_empty() {
        cells.clone()
    } else {
        let sums = layer(&cells, input, input_bias).into_iter();
        sums.map(|sum| sum.max(0.0)).collect()
    };

    let mut scores = layer(&last_layer, output, output_bias);
    for (weight, readings) in zip(rules, &detectors) {
        zip(&mut scores, readings).for_each(|(score, reading)| *score += weight * reading);
    }

    Pass {
        cells,
        detectors,
        last_layer,
        scores,
    }
}

/// `inputs · weights + bias`
fn layer(inputs: &[f32], weights: &[f32], bias: &[f32]) -> Vec<f32> {
    let mut sums = bias.repeat(inputs.len() * bias.len() / weights.len());
    add_product(&mut sums, Left::Plain(inputs), weights, bias.len());
    sums
}

/// Given a position's row and its scores, it returns the loss and fills in each score's slope.
type Loss<'a> = &'a dyn Fn(usize, &[f32], &mut [f32]) -> f32;

pub(super) fn backward(
    layout: &[Slot],
    mut weights: &[f32],
    positions: &[Position],
    loss_of: Loss,
) -> (f32, Vec<f32>) {
    let pass = forward(layout, weights, positions);
    let (mut loss, mut slopes) = (0.0, vec![0.0; pass.scores.len()]);

    for (row, (scores, slopes)) in
        zip(pass.scores.chunks(CELLS), slopes.chunks_mut(CELLS)).enumerate()
    {
        loss += loss_of(row, scores, slopes);
    }

    let mut gradient = vec![0.0; weights.len()];
    let mut rest = &mut gradient[..];
    let [rules, input, input_bias, output, output_bias] =
        split(layout, |length| rest.split_off_mut(..length));

    // A weight's slope is what it reads, times the slope of what it feeds.
    for (slope, readings) in zip(rules, &pass.detectors) {
        *slope = dot(readings, &slopes);
    }
    add_product(output, Left::Transposed(&pass.last_layer), &slopes, CELLS);
    add_rows(output_bias, &slopes);

    if !input.is_empty() {
        let [.., output, _] = split(layout, |length| weights.split_off(..length));
        let (back, hidden) = (transposed(output, CELLS), input_bias.len());
        let mut hidden_slopes = vec![0.0; pass.last_layer.len()];
        add_product(&mut hidden_slopes, Left::Plain(&slopes), &back, hidden);

        // A hidden unit that did not fire passes nothing back.
        for (slope, &unit) in zip(&mut hidden_slopes, &pass.last_layer) {
            *slope *= f32::from(unit > 0.0);
        }
        add_product(input, Left::Transposed(&pass.cells), &hidden_slopes, hidden);
        add_rows(input_bias, &hidden_slopes);
    }
    (loss, gradient)
}

/// +1 for the mover's mark, −1 for the opponent's, 0 for an empty cell.
pub(crate) fn marks(position: &Position) -> [i8; CELLS] {
    let (own, other) = position.sides();
    let holds = |marks: Cells, index| i8::from(marks.contains(Cell::from_index(index)));
    std::array::from_fn(|index| holds(own, index) - holds(other, index))
}

pub(super) fn detect(marks: [i8; CELLS]) -> [[f32; CELLS]; DETECTORS.len()] {
    // How many lines through each cell hold so many own marks and so many of the other side's.
    let mut counts = [[[0_u8; CELLS]; 4]; 4];

    for line in LINES {
        let count = |mark| line.iter().filter(|&&cell| marks[cell] == mark).count();
        for cell in line {
            counts[count(1)][count(-1)][cell] += 1;
        }
    }

    // Wins and blocks are detected, not counted: two blocks must not outbid a win.
    let any = |counts: [u8; CELLS]| counts.map(|count| f32::from(count.min(1)));
    [
        any(counts[2][0]),
        any(counts[0][2]),
        LINES_THROUGH.map(|lines| lines / LINES.len() as f32),
        counts[0][0].map(f32::from),
        counts[1][0].map(f32::from),
        counts[0][1].map(f32::from),
    ]
}
