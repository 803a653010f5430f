//! The nine-input perceptron for 3×3.
//!
//! ```text
//! scores = detectors · rules  +  relu(cells · input + input_bias) · output + output_bias
//! ```
//!
//! Without hidden units the cells feed `output` directly. Without detectors `rules` is empty.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, Zip};

use super::Example;
use super::design::{Design, MAX_HIDDEN, Shape, ShapeError};
use super::layout::Slot;
use crate::game::{Board, Cell, Cells, Position};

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
const DETECTORS: [&str; 6] = [
    "win",
    "block",
    "position",
    "empty lines",
    "own lines",
    "other lines",
];

pub(super) struct NineInput;

impl Design for NineInput {
    fn layout(&self, _: Board, hidden: usize, layers: usize) -> Result<Vec<Slot>, ShapeError> {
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

    fn detectors(&self) -> &'static [&'static str] {
        &DETECTORS
    }

    fn readings(&self, position: &Position) -> Vec<Vec<f32>> {
        let (_, detectors) = read_board([position].into_iter());
        let at = |cell| {
            detectors
                .iter()
                .map(|readings| readings[(0, cell)])
                .collect()
        };

        (0..CELLS).map(at).collect()
    }

    fn sides(&self, position: &Position) -> (Cells, Cells) {
        position.sides()
    }

    fn forward(&self, shape: &Shape, weights: &[f32], positions: &[Position]) -> Vec<f32> {
        let pass = forward(&shape.layout, weights, positions.iter());
        pass.scores.into_raw_vec_and_offset().0
    }

    fn backward(
        &self,
        shape: &Shape,
        weights: &[f32],
        examples: &[Example],
        polish: f32,
    ) -> (f32, Vec<f32>) {
        let positions = examples.iter().map(|example| &example.position);

        backward(&shape.layout, weights, positions, |row, scores, slopes| {
            examples[row].loss(scores, polish, slopes)
        })
    }
}

/// The positions' summed loss, and its gradient. Given a position's row and its scores, `loss_of`
/// returns its loss and fills in the slope for each score.
pub(super) fn backward<'a>(
    layout: &[Slot],
    mut weights: &[f32],
    positions: impl ExactSizeIterator<Item = &'a Position>,
    loss_of: impl Fn(usize, &[f32], &mut [f32]) -> f32,
) -> (f32, Vec<f32>) {
    let pass = forward(layout, weights, positions);

    let mut whole_gradient = vec![0.0; weights.len()];
    let mut rest = &mut whole_gradient[..];
    let mut gradient = Weights::split(layout, |slot| slot.take_mut(&mut rest));
    let weights = Weights::split(layout, |slot| slot.take(&mut weights));

    let mut score_slopes = Array2::zeros(pass.scores.raw_dim());
    let mut loss = 0.0;
    let rows = rows(&pass.scores).iter().zip(rows_mut(&mut score_slopes));

    for (row, (scores, slopes)) in rows.enumerate() {
        loss += loss_of(row, scores, slopes);
    }

    // A weight's slope is what it reads, times the slope of what it feeds.
    for (slope, readings) in gradient.rules.iter_mut().zip(&pass.detectors) {
        *slope += readings.flatten().dot(&score_slopes.flatten());
    }
    add_slopes(&mut gradient.output, &pass.last_layer, &score_slopes);
    gradient.output_bias += &score_slopes.sum_axis(Axis(0));

    if !weights.input.is_empty() {
        // A hidden unit that did not fire passes nothing back.
        let mut hidden_slopes = score_slopes.dot(&weights.output.t());
        Zip::from(&mut hidden_slopes)
            .and(&pass.last_layer)
            .for_each(|slope, &unit| *slope = if unit > 0.0 { *slope } else { 0.0 });

        add_slopes(&mut gradient.input, &pass.cells, &hidden_slopes);
        gradient.input_bias += &hidden_slopes.sum_axis(Axis(0));
    }
    (loss, whole_gradient)
}

struct Weights<M> {
    rules: M,
    input: M,
    input_bias: M,
    output: M,
    output_bias: M,
}

impl<M> Weights<M> {
    fn split(layout: &[Slot], take: impl FnMut(&Slot) -> M) -> Self {
        let mut matrices = layout.iter().map(take);
        let mut next = || matrices.next().expect("the layout has five matrices");

        Self {
            rules: next(),
            input: next(),
            input_bias: next(),
            output: next(),
            output_bias: next(),
        }
    }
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

fn forward<'a>(
    layout: &[Slot],
    mut weights: &[f32],
    positions: impl ExactSizeIterator<Item = &'a Position>,
) -> Pass {
    let weights = Weights::split(layout, |slot| slot.take(&mut weights));
    let (cells, detectors) = read_board(positions);

    let last_layer = if weights.input.is_empty() {
        cells.clone()
    } else {
        affine(&cells, weights.input, weights.input_bias).mapv_into(|sum| sum.max(0.0))
    };

    let mut scores = affine(&last_layer, weights.output, weights.output_bias);
    for (&weight, readings) in weights.rules.iter().zip(&detectors) {
        scores.scaled_add(weight, readings);
    }

    Pass {
        cells,
        detectors,
        last_layer,
        scores,
    }
}

/// `gradient += inputsᵀ · slopes`
fn add_slopes(gradient: &mut ArrayViewMut2<f32>, inputs: &Array2<f32>, slopes: &Array2<f32>) {
    general_mat_mul(1.0, &inputs.t(), slopes, 1.0, gradient);
}

/// `inputs · weights + bias`
fn affine(inputs: &Array2<f32>, weights: ArrayView2<f32>, bias: ArrayView2<f32>) -> Array2<f32> {
    let biases = bias
        .as_slice()
        .expect("a bias is one row")
        .repeat(inputs.nrows());
    let mut sums = Array2::from_shape_vec((inputs.nrows(), bias.len()), biases).expect("it fits");

    general_mat_mul(1.0, inputs, &weights, 1.0, &mut sums);
    sums
}

/// The nine inputs and the detectors' readings of each position.
fn read_board<'a>(
    positions: impl ExactSizeIterator<Item = &'a Position>,
) -> (Array2<f32>, [Array2<f32>; DETECTORS.len()]) {
    let blank = Array2::zeros((positions.len(), CELLS));
    let mut detectors = DETECTORS.map(|_| blank.clone());
    let mut cells = blank;

    let mut detector_rows = detectors.each_mut().map(rows_mut);

    for (row, (position, inputs)) in positions.zip(rows_mut(&mut cells)).enumerate() {
        let (own, other) = position.sides();
        let holds = |marks: Cells, index| i8::from(marks.contains(Cell::from_index(index)));
        let marks = std::array::from_fn(|index| holds(own, index) - holds(other, index));

        *inputs = marks.map(f32::from);
        for (rows, readings) in detector_rows.iter_mut().zip(detect(marks)) {
            rows[row] = readings;
        }
    }
    (cells, detectors)
}

fn detect(marks: [i8; CELLS]) -> [[f32; CELLS]; DETECTORS.len()] {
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

fn rows(matrix: &Array2<f32>) -> &[[f32; CELLS]] {
    matrix.as_slice().expect("stored row by row").as_chunks().0
}

fn rows_mut(matrix: &mut Array2<f32>) -> &mut [[f32; CELLS]] {
    matrix
        .as_slice_mut()
        .expect("stored row by row")
        .as_chunks_mut()
        .0
}
