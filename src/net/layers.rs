//! The hidden layers of the shared network: the forward pass, and beside it the backward pass.
//!
//! ```text
//! cell  = relu(start_bias + Σ start[state of line])          over the lines through the cell
//! then in each layer:
//!   line  = relu(line[state] + Σ cell · send)                over the line's free cells
//!   heard = cell + Σ line                                    over the lines through the cell
//!   cell += relu(heard · receive + max(all cells) · board + bias)
//! score = cell · output
//! ```

use multiversion::multiversion;

use super::Example;
use super::vector::{
    add, add_product, add_scaled, add_transposed_product, dot, max, relu, transposed, where_fired,
};
use crate::game::{Board, Cells, Position};

/// An open line is empty, or holds 1 to k − 1 marks of the mover, or as many of the opponent.
pub(super) fn line_states(board: Board) -> usize {
    2 * board.k() - 1
}

/// A line that holds the marks of one side at most.
struct OpenLine {
    /// 0 if it is empty; the mover's count; or k − 1 plus the opponent's count.
    state: usize,
    rows: [u8; 8],
    length: usize,
}

impl OpenLine {
    /// Its free cells, each as its place among the position's free cells.
    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.length].iter().map(|&row| usize::from(row))
    }
}

/// A position as this network sees it: free cells, joined by the lines that are still open.
struct Graph {
    cells: Cells,
    lines: Vec<OpenLine>,
}

#[multiversion(targets("x86_64+popcnt+bmi1"))]
fn graph(position: &Position) -> Graph {
    let board = position.board();
    let (own, other) = position.sides();
    let cells = position.empty_cells();
    let mut lines = Vec::with_capacity(board.lines().len());

    for &line in board.lines() {
        let state = match ((line & own).len(), (line & other).len()) {
            (own_marks, 0) => own_marks,
            (0, other_marks) => board.k() - 1 + other_marks,
            _ => continue,
        };

        let gaps = line & cells;
        let mut rows = [0; 8];
        for (row, cell) in rows.iter_mut().zip(gaps) {
            *row = (cells.bits() & (cell.bit() - 1)).count_ones() as u8;
        }
        lines.push(OpenLine {
            state,
            rows,
            length: gaps.len(),
        });
    }

    Graph { cells, lines }
}

/// `M` is a slice of rows: shared for weights, mutable for their gradient.
struct Weights<M> {
    start: M,
    start_bias: M,
    layers: Vec<Layer<M>>,
    output: M,
}

struct Layer<M> {
    send: M,
    line: M,
    receive: M,
    board: M,
    bias: M,
}

impl<M> Weights<M> {
    /// Cuts `rows` rows of width `W` into matrices, in the order of the layout.
    fn split<const W: usize>(
        rows: usize,
        states: usize,
        mut take: impl FnMut(usize) -> Option<M>,
    ) -> Self {
        let layers = (rows - states - 2) / (3 * W + states + 1);
        let mut take = |rows| take(rows).expect("the weights fit the layout");

        Self {
            start: take(states),
            start_bias: take(1),
            layers: (0..layers)
                .map(|_| Layer {
                    send: take(W),
                    line: take(states),
                    receive: take(W),
                    board: take(W),
                    bias: take(1),
                })
                .collect(),
            output: take(1),
        }
    }
}

fn view<const W: usize>(weights: &[f32], states: usize) -> Weights<&[[f32; W]]> {
    let mut rows = weights.as_chunks().0;
    Weights::split::<W>(rows.len(), states, |count| rows.split_off(..count))
}

fn view_mut<const W: usize>(weights: &mut [f32], states: usize) -> Weights<&mut [[f32; W]]> {
    let mut rows = weights.as_chunks_mut().0;
    Weights::split::<W>(rows.len(), states, |count| rows.split_off_mut(..count))
}

struct Trace<const W: usize> {
    /// The cells as it found them.
    cells: Vec<[f32; W]>,
    lines: Vec<[f32; W]>,
    heard: Vec<[f32; W]>,
    pooled: [f32; W],
    updates: Vec<[f32; W]>,
}

/// Adds the hidden part to the score of each free cell.
pub(super) fn add_scores<const W: usize>(
    weights: &[f32],
    position: &Position,
    scores: &mut [f32; 64],
) {
    let graph = graph(position);
    let weights = view::<W>(weights, line_states(position.board()));
    forward(&weights, &graph, scores, None);
}

/// Adds each example's gradient. `slopes_of` turns its hidden scores into their slopes.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
pub(super) fn add_gradient<const W: usize>(
    weights: &[f32],
    examples: &[Example],
    slopes_of: &mut dyn FnMut(&Example, &[f32; 64]) -> [f32; 64],
    gradient: &mut [f32],
) {
    let states = line_states(examples[0].position.board());
    let weights = view::<W>(weights, states);
    let mut gradient = view_mut::<W>(gradient, states);

    // Each layer's square matrices are transposed once for the whole batch.
    let squares = |layer: &Layer<_>| [layer.send, layer.receive, layer.board].map(transposed);
    let backwards: Vec<_> = weights.layers.iter().map(squares).collect();

    for example in examples {
        let (graph, mut scores) = (graph(&example.position), [0.0; 64]);
        let mut traces = Vec::with_capacity(weights.layers.len());
        let cells = forward(&weights, &graph, &mut scores, Some(&mut traces));

        let score_slopes = slopes_of(example, &scores);
        let mut slopes = vec![[0.0; W]; cells.len()];

        for ((cell, row), slopes) in graph.cells.iter().zip(&cells).zip(&mut slopes) {
            add_scaled(&mut gradient.output[0], row, score_slopes[cell.index()]);
            add_scaled(slopes, &weights.output[0], score_slopes[cell.index()]);
        }

        let layers = traces.iter().zip(&backwards).zip(&mut gradient.layers);
        for ((trace, backwards), gradient) in layers.rev() {
            layer_backward(backwards, &graph, trace, &mut slopes, gradient);
        }
        start_backward(&graph, &traces[0].cells, &mut slopes, &mut gradient);
    }
}

/// Adds to the `scores`, and gives the cells after the last layer.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
#[inline(never)]
fn forward<const W: usize>(
    weights: &Weights<&[[f32; W]]>,
    graph: &Graph,
    scores: &mut [f32; 64],
    mut traces: Option<&mut Vec<Trace<W>>>,
) -> Vec<[f32; W]> {
    let mut cells = start_forward(weights, graph);

    for layer in &weights.layers {
        let before = traces.as_ref().map(|_| cells.clone());
        let trace = layer_forward(layer, graph, &mut cells);

        if let (Some(traces), Some(cells)) = (&mut traces, before) {
            traces.push(Trace { cells, ..trace });
        }
    }
    for (cell, row) in graph.cells.iter().zip(&cells) {
        scores[cell.index()] += dot(row, &weights.output[0]);
    }
    cells
}

#[inline(always)]
fn start_forward<const W: usize>(weights: &Weights<&[[f32; W]]>, graph: &Graph) -> Vec<[f32; W]> {
    let mut cells = vec![weights.start_bias[0]; graph.cells.len()];

    for line in &graph.lines {
        for row in line.rows() {
            add(&mut cells[row], &weights.start[line.state]);
        }
    }
    for cell in &mut cells {
        *cell = relu(cell);
    }
    cells
}

#[inline(always)]
fn start_backward<const W: usize>(
    graph: &Graph,
    cells: &[[f32; W]],
    slopes: &mut [[f32; W]],
    gradient: &mut Weights<&mut [[f32; W]]>,
) {
    for (slopes, cell) in slopes.iter_mut().zip(cells) {
        *slopes = where_fired(slopes, cell);
        add(&mut gradient.start_bias[0], slopes);
    }
    for line in &graph.lines {
        for row in line.rows() {
            add(&mut gradient.start[line.state], &slopes[row]);
        }
    }
}

/// Updates `cells`. The trace leaves out their old values, which only training needs.
#[inline(always)]
fn layer_forward<const W: usize>(
    layer: &Layer<&[[f32; W]]>,
    graph: &Graph,
    cells: &mut [[f32; W]],
) -> Trace<W> {
    let mut sent = vec![[0.0; W]; cells.len()];
    add_product(&mut sent, cells, layer.send);

    let mut heard = cells.to_vec();
    let mut lines = Vec::with_capacity(graph.lines.len());

    for line in &graph.lines {
        let mut sum = layer.line[line.state];
        for row in line.rows() {
            add(&mut sum, &sent[row]);
        }

        let message = relu(&sum);
        for row in line.rows() {
            add(&mut heard[row], &message);
        }
        lines.push(message);
    }

    let mut pooled = [0.0; W];
    for cell in cells.iter() {
        pooled = max(&pooled, cell);
    }

    let mut context = [layer.bias[0]];
    add_product(&mut context, &[pooled], layer.board);

    let mut updates = sent;
    updates.fill(context[0]);
    add_product(&mut updates, &heard, layer.receive);

    for (cell, update) in cells.iter_mut().zip(&mut updates) {
        *update = relu(update);
        add(cell, update);
    }
    Trace {
        cells: Vec::new(),
        lines,
        heard,
        pooled,
        updates,
    }
}

/// Turns `slopes` from those of the layer's output into those of its input.
#[inline(always)]
fn layer_backward<const W: usize>(
    [send, receive, board]: &[Vec<[f32; W]>; 3],
    graph: &Graph,
    trace: &Trace<W>,
    slopes: &mut [[f32; W]],
    gradient: &mut Layer<&mut [[f32; W]]>,
) {
    let mut update_slopes = slopes.to_vec();
    let mut context_slopes = [0.0; W];

    for (slopes, update) in update_slopes.iter_mut().zip(&trace.updates) {
        *slopes = where_fired(slopes, update);
        add(&mut context_slopes, slopes);
    }
    add(&mut gradient.bias[0], &context_slopes);
    add_transposed_product(gradient.board, &[trace.pooled], &[context_slopes]);
    add_transposed_product(gradient.receive, &trace.heard, &update_slopes);

    let mut heard_slopes = vec![[0.0; W]; slopes.len()];
    add_product(&mut heard_slopes, &update_slopes, receive);

    let mut sent_slopes = update_slopes;
    sent_slopes.fill([0.0; W]);

    for (line, message) in graph.lines.iter().zip(&trace.lines) {
        let mut sum = [0.0; W];
        for row in line.rows() {
            add(&mut sum, &heard_slopes[row]);
        }

        let line_slopes = where_fired(&sum, message);
        add(&mut gradient.line[line.state], &line_slopes);
        for row in line.rows() {
            add(&mut sent_slopes[row], &line_slopes);
        }
    }
    add_transposed_product(gradient.send, &trace.cells, &sent_slopes);
    add_product(slopes, &sent_slopes, send);

    let mut unclaimed = [[0.0; W]];
    add_product(&mut unclaimed, &[context_slopes], board);

    for ((slopes, heard_slopes), cell) in slopes.iter_mut().zip(&heard_slopes).zip(&trace.cells) {
        add(slopes, heard_slopes);

        // The slope of a maximum goes to the first cell that reaches it.
        let mut claimed = [0.0; W];
        for unit in 0..W {
            let is_maximum = cell[unit] == trace.pooled[unit];
            claimed[unit] = if is_maximum { unclaimed[0][unit] } else { 0.0 };
        }
        add(slopes, &claimed);
        add_scaled(&mut unclaimed[0], &claimed, -1.0);
    }
}
