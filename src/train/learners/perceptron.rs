//! The perceptron's round: play, have the teacher label the positions, and study them.

use rayon::prelude::*;

use crate::game::random;
use crate::limits::Undecided;
use crate::net::{Adam, Example, Net, mean_gradient};
use crate::train::TrainError;
use crate::train::round::Round;

/// A batch is cut into pieces of a fixed size, and their gradients are added in order.
/// So the sum is the same on any number of threads.
const PIECE: usize = 32;

pub(super) fn play_round(net: &mut Net, round: &mut Round) -> Result<(), TrainError> {
    if let Some(studied) = round.teach(net, |round| study(net.clone(), round))? {
        (*net, round.progress.adam) = studied;
    }
    Ok(())
}

/// Gradient steps on batches of lessons. It works on copies of the network and of its optimiser,
/// so that a stop leaves the run as it was.
fn study(mut net: Net, round: &Round) -> Result<(Net, Adam), TrainError> {
    let (recipe, steps, rate) = (round.recipe, round.steps(), round.step_size());
    let mut adam = round.progress.adam.clone();
    let mut generator = random::generator(!recipe.seed, round.numbers.start);

    for step in 0..steps {
        let batch: Vec<Example> = (0..recipe.batch_size)
            .map(|_| round.progress.lessons.sample(&mut generator))
            .collect();
        let gradient = mean_gradient(summed_gradients(&net, &batch, round)?, batch.len());

        // Steps that shrink towards the end leave the prover less noise to exploit.
        let fade = if net.shares_weights() {
            1.0 - step as f32 / steps as f32
        } else {
            1.0
        };
        adam.step(&mut net.weights, &gradient, rate * fade);
    }

    TrainError::check_bounds(&net.weights, &adam)?;
    Ok((net, adam))
}

fn summed_gradients(
    net: &Net,
    batch: &[Example],
    round: &Round,
) -> Result<Vec<Vec<f32>>, Undecided> {
    let gradient = |piece: &[Example]| {
        round.deadline.check()?;
        Ok(net.backward(piece, round.recipe.polish as f32).1)
    };

    // A nine-input batch is done in less time than it takes to wake a thread.
    if !net.shares_weights() {
        return Ok(vec![gradient(batch)?]);
    }

    batch.par_chunks(PIECE).map(gradient).collect()
}
