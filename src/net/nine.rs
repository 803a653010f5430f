//! The nine-input perceptron for 3×3.
//!
//! ```text
//! scores = detectors · rules  +  relu(cells · input + input_bias) · output + output_bias
//! ```
//!
//! Without hidden units the cells feed `output` directly. Without detectors `rules` is empty.

use std::iter::zip;

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis};

use super::layout::{MAX_HIDDEN, ShapeError, Slot};
use crate::game::{Cell, Cells, Position};

const CELLS: usize = 9;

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

pub(super) fn layout(hidden: usize, layers: usize) -> Result<Vec<Slot>, ShapeError> {
    let last_layer = match (layers, hidden) {
        (1, 0) => CELLS,
        (1, ..=MAX_HIDDEN) => hidden,
        (1, _) => return Err(ShapeError::Hidden),
        _ => return Err(ShapeError::Layers),
    };

    Ok(vec![
        Slot::output("rules", 1, DETECTORS.len()),
        Slot::inner("input", CELLS, hidden, 0.8),
        Slot::inner("input_bias", 1, hidden, 0.3),
        Slot::output("output", last_layer, CELLS),
        Slot::output("output_bias", 1, CELLS),
    ])
}

/// The layout's five matrices. `M` is a view: shared for weights, mutable for their gradient.
fn split<M>(layout: &[Slot], mut take: impl FnMut(usize, [usize; 2]) -> Option<M>) -> [M; 5] {
    std::array::from_fn(|place| {
        let slot = &layout[place];
        take(slot.len(), [slot.rows, slot.columns]).expect("the weights fit the layout")
    })
}

fn view<'a>(layout: &[Slot], mut weights: &'a [f32]) -> [ArrayView2<'a, f32>; 5] {
    split(layout, |length, shape| {
        ArrayView2::from_shape(shape, weights.split_off(..length)?).ok()
    })
}

/// A forward pass over a batch of positions, a row for each, with what the backward pass needs.
struct Pass {
    /// +1 for the mover's mark, −1 for the opponent's, 0 for an empty cell.
    cells: Array2<f32>,
    /// For each detector, its reading at each cell of each position.
    detectors: [Array2<f32>; DETECTORS.len()],
    /// What feeds the output layer: the hidden units, or the cells if there are none.
    last_layer: Array2<f32>,
    scores: Array2<f32>,
}

fn forward(layout: &[Slot], weights: &[f32], positions: &[Position]) -> Pass {
    let [rules, input, input_bias, output, output_bias] = view(layout, weights);
    let (cells, detectors) = read_board(positions);

    let last_layer = if input.is_empty() {
        cells.clone()
    } else {
        affine(&cells, input, input_bias).mapv_into(|sum| sum.max(0.0))
    };

    let mut scores = affine(&last_layer, output, output_bias);
    for (&weight, readings) in rules.iter().zip(&detectors) {
        scores.scaled_add(weight, readings);
    }

    Pass {
        cells,
        detectors,
        last_layer,
        scores,
    }
}

pub(super) fn scores(layout: &[Slot], weights: &[f32], positions: &[Position]) -> Vec<f32> {
    let pass = forward(layout, weights, positions);
    pass.scores.into_raw_vec_and_offset().0
}

/// The positions' summed loss, and its gradient. Given a position's row and its scores, `loss_of`
/// returns its loss and fills in the slope for each score.
pub(super) fn backward(
    layout: &[Slot],
    weights: &[f32],
    positions: &[Position],
    loss_of: &dyn Fn(usize, &[f32], &mut [f32]) -> f32,
) -> (f32, Vec<f32>) {
    let mut pass = forward(layout, weights, positions);
    let [_, _, _, output_weights, _] = view(layout, weights);

    let mut gradient = vec![0.0; weights.len()];
    let mut rest = &mut gradient[..];
    let [
        mut rules,
        mut input,
        mut input_bias,
        mut output,
        mut output_bias,
    ] = split(layout, |length, shape| {
        ArrayViewMut2::from_shape(shape, rest.split_off_mut(..length)?).ok()
    });

    let mut score_slopes = Array2::zeros(pass.scores.raw_dim());
    let mut loss = 0.0;
    let rows = rows(&mut pass.scores).iter().zip(rows(&mut score_slopes));

    for (row, (scores, slopes)) in rows.enumerate() {
        loss += loss_of(row, scores, slopes);
    }

    // A weight's slope is what it reads, times the slope of what it feeds.
    for (slope, readings) in rules.iter_mut().zip(&pass.detectors) {
        *slope += readings.flatten().dot(&score_slopes.flatten());
    }
    add_slopes(&mut output, &pass.last_layer, &score_slopes);
    output_bias += &score_slopes.sum_axis(Axis(0));

    if !input.is_empty() {
        // A hidden unit that did not fire passes nothing back.
        let mut hidden_slopes = Array2::zeros(pass.last_layer.raw_dim());
        general_mat_mul(
            1.0,
            &score_slopes,
            &output_weights.t(),
            0.0,
            &mut hidden_slopes,
        );
        for (slope, &unit) in zip(flat(&mut hidden_slopes), &*flat(&mut pass.last_layer)) {
            *slope = if unit > 0.0 { *slope } else { 0.0 };
        }

        add_slopes(&mut input, &pass.cells, &hidden_slopes);
        input_bias += &hidden_slopes.sum_axis(Axis(0));
    }
    (loss, gradient)
}

/// `gradient += inputsᵀ · slopes`
fn add_slopes(gradient: &mut ArrayViewMut2<f32>, inputs: &Array2<f32>, slopes: &Array2<f32>) {
    general_mat_mul(1.0, &inputs.t(), slopes, 1.0, gradient);
}

/// `inputs · weights + bias`
fn affine(inputs: &Array2<f32>, weights: ArrayView2<f32>, bias: ArrayView2<f32>) -> Array2<f32> {
    let row = bias.as_slice().expect("a bias is one row");
    let biases = row.repeat(inputs.nrows());
    let mut sums = Array2::from_shape_vec((inputs.nrows(), bias.len()), biases).expect("it fits");

    general_mat_mul(1.0, inputs, &weights, 1.0, &mut sums);
    sums
}

/// The nine inputs and the detectors' readings of each position.
fn read_board(positions: &[Position]) -> (Array2<f32>, [Array2<f32>; DETECTORS.len()]) {
    let blank = Array2::zeros((positions.len(), CELLS));
    let mut detectors = DETECTORS.map(|_| blank.clone());
    let mut cells = blank;

    let mut detector_rows = detectors.each_mut().map(rows);

    for (row, (marks, inputs)) in zip(positions.iter().map(marks), rows(&mut cells)).enumerate() {
        *inputs = marks.map(f32::from);
        for (rows, readings) in detector_rows.iter_mut().zip(detect(marks)) {
            rows[row] = readings;
        }
    }
    (cells, detectors)
}

pub(super) fn marks(position: &Position) -> [i8; CELLS] {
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

fn flat(matrix: &mut Array2<f32>) -> &mut [f32] {
    matrix.as_slice_mut().expect("it is stored row by row")
}

fn rows(matrix: &mut Array2<f32>) -> &mut [[f32; CELLS]] {
    flat(matrix).as_chunks_mut().0
}
