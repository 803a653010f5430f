//! Rosenblatt's rule on the nine raw cells: no detectors, no hidden layer and no gradient.
//!
//! ```text
//! score of a move = inputs · that move's weights
//!
//! after a mistake:  the right move's weights += step size × inputs
//!                   the wrong move's weights −= step size × inputs
//! ```
//!
//! The rule is sure to settle if some weights make no mistake. Here none do, so it never settles:
//! see [`LearnerKind::limitation`](crate::train::LearnerKind::limitation).

use crate::game::{Cell, Cells};
use crate::limits::Undecided;
use crate::net::Example;
use crate::net::nine::{CELLS, marks};
use crate::train::round::{Descent, Round};

pub(super) fn step(descent: &mut Descent, round: &Round) -> Result<(), Undecided> {
    let (weights, _) = descent.net.weights.as_chunks_mut();

    for _ in 0..round.recipe.batch_size {
        let example = round.progress.replay.sample(&mut descent.rng);
        learn(weights, &example, round.step_size());
    }
    Ok(())
}

/// The weights have a row for each input, and a column for each move.
fn learn(weights: &mut [[f32; CELLS]], example: &Example, step_size: f32) {
    // The cells, and a constant 1 whose weight is the bias.
    let mut inputs = [1.0; CELLS + 1];
    inputs[..CELLS].copy_from_slice(&marks(&example.position).map(f32::from));

    let score = |cell: Cell| -> f32 {
        let products = inputs.iter().zip(&*weights);
        products.map(|(input, row)| input * row[cell.index()]).sum()
    };
    let favourite = |cells: Cells| cells.best_by_key(score).first();

    let others = example.position.legal_moves() - example.best;
    let (Some(right), Some(wrong)) = (favourite(example.best), favourite(others)) else {
        return;
    };

    // A tie is a mistake too, since the wrong move might be played.
    if score(wrong) >= score(right) {
        for (input, row) in inputs.iter().zip(weights) {
            row[right.index()] += step_size * input;
            row[wrong.index()] -= step_size * input;
        }
    }
}
