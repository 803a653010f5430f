//! A spell of study: gradient steps on batches of labelled positions.

use ndarray::Array1;
use rayon::prelude::*;

use super::{Recipe, Study};
use crate::limits::{Stop, Undecided};
use crate::net::{Adam, Example, Net};
use crate::random;

/// A batch is cut into pieces of a fixed size, and their gradients are added in order.
/// So the sum is the same on any number of threads.
const PIECE: usize = 32;

/// Full steps would soon undo a goal that was only just met.
const SHARE_ONCE_GOAL_IS_MET: f64 = 0.1;

/// The network and its optimiser after the steps that follow the round `start..end`.
/// It works on copies, so that a stop leaves the run as it was.
pub(super) fn study(
    recipe: &Recipe,
    (start, end): (u64, u64),
    net: &Net,
    study: &Study,
    stop: &Stop,
) -> Result<(Net, Adam), Undecided> {
    let (mut net, mut adam, lessons) = (net.clone(), study.adam.clone(), &study.lessons);
    if lessons.len() == 0 {
        return Ok((net, adam));
    }

    let steps = (recipe.steps_per_round * (end - start)).div_ceil(recipe.games_per_round);
    let rate = step_size(recipe, start, study.is_goal_met);
    let mut generator = random::generator(!recipe.seed, start);

    for step in 0..steps {
        if stop.is_requested() {
            return Err(Undecided::Stopped);
        }

        let batch: Vec<Example> = (0..recipe.batch_size)
            .map(|_| lessons.sample(&mut generator))
            .collect();
        let gradient = summed_gradient(&net, &batch, recipe.polish as f32) / batch.len() as f32;

        // Steps that shrink towards the end of the spell leave the prover less noise to exploit.
        let fade = if net.shares_weights() {
            1.0 - step as f32 / steps as f32
        } else {
            1.0
        };
        adam.step(&mut net.weights, &gradient, rate * fade);
    }
    Ok((net, adam))
}

fn step_size(recipe: &Recipe, games: u64, is_goal_met: bool) -> f32 {
    let mut size = recipe.learning_rate;

    if recipe.slow_down != 0 {
        size /= 1.0 + games as f64 / recipe.slow_down as f64;
    }
    if is_goal_met {
        size *= SHARE_ONCE_GOAL_IS_MET;
    }
    size as f32
}

fn summed_gradient(net: &Net, batch: &[Example], polish: f32) -> Array1<f32> {
    // A nine-input batch is done in less time than it takes to wake a thread.
    if !net.shares_weights() {
        return net.backward(batch, polish).1;
    }

    let pieces: Vec<_> = batch
        .par_chunks(PIECE)
        .map(|piece| net.backward(piece, polish).1)
        .collect();
    pieces
        .into_iter()
        .reduce(|sum, piece| sum + piece)
        .expect("a batch is never empty")
}
