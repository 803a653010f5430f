//! The perceptron: gradient descent on positions that the teacher has labelled.

use rayon::prelude::*;

use crate::limits::Undecided;
use crate::net::{Example, mean_gradient};
use crate::train::round::{Descent, Round};

/// A batch is cut into pieces of a fixed size, and their gradients are added in order.
/// So the sum is the same on any number of threads.
const PIECE: usize = 32;

/// One step, on a batch from the replay buffer.
pub(super) fn step(descent: &mut Descent, round: &Round) -> Result<(), Undecided> {
    let batch: Vec<Example> = (0..round.recipe.batch_size)
        .map(|_| round.progress.replay.sample(&mut descent.rng))
        .collect();

    let (net, mut rate) = (&descent.net, round.step_size());
    let gradient = |piece: &[Example]| net.backward(piece, round.recipe.polish as f32).1;

    let pieces = if net.shares_weights() {
        // Steps that shrink towards the end leave the prover less noise to exploit.
        rate *= 1.0 - descent.done;

        (batch.par_chunks(PIECE))
            .map(|piece| round.deadline.check().map(|()| gradient(piece)))
            .collect::<Result<_, _>>()?
    } else {
        // A nine-input batch is done in less time than it takes to wake a thread.
        vec![gradient(&batch)]
    };

    descent.step(&mean_gradient(pieces, batch.len()), rate);
    Ok(())
}
