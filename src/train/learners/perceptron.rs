//! The perceptron: gradient descent on positions that the teacher has labelled.

use crate::limits::Undecided;
use crate::net::{Example, mean_gradient};
use crate::train::round::{Descent, Round};

/// The examples that a thread takes at a time.
const PIECE: usize = 32;

pub(super) fn step(descent: &mut Descent, round: &Round) -> Result<(), Undecided> {
    let batch: Vec<Example> = (0..round.recipe.batch_size)
        .map(|_| round.progress.replay.sample(&mut descent.rng))
        .collect();

    let (net, mut rate) = (&descent.net, round.step_size());
    let sum = |examples: &[Example]| net.backward(examples, round.recipe.polish as f32).1;

    let gradient = if net.shares_weights() {
        // Steps that shrink towards the end leave the prover less noise to exploit.
        rate *= 1.0 - descent.done;
        round.gradient(PIECE, &|places| sum(&batch[places]))?
    } else {
        // A nine-input batch is done in less time than it takes to wake a thread.
        mean_gradient(vec![sum(&batch)], batch.len())
    };

    descent.adam.step(&mut descent.net.weights, &gradient, rate);
    Ok(())
}
