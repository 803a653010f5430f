//! The perceptron's round: play, have the teacher label the positions, and study them.

use ndarray::Array1;
use rayon::prelude::*;

use crate::game::Position;
use crate::limits::Undecided;
use crate::net::{Adam, CellScore, Example, Net};
use crate::player::{Nature, Player};
use crate::random;
use crate::train::round::{Learner, Round};
use crate::train::scorer::Scorer;
use crate::train::{Lessons, TrainError};

/// A batch is cut into pieces of a fixed size, and their gradients are added in order.
/// So the sum is the same on any number of threads.
const PIECE: usize = 32;

/// Full steps would soon undo a goal that was only just met.
const SHARE_ONCE_GOAL_IS_MET: f64 = 0.1;

impl Learner for Net {
    fn play_round(&mut self, round: &mut Round) -> Result<(), TrainError> {
        if let Some(studied) = round.teach(self, |round| study(self.clone(), round))? {
            (*self, round.progress.adam) = studied;
        }
        Ok(())
    }

    fn waits_for_whole_rounds(&self) -> bool {
        true
    }

    fn revise(&self, hard: Vec<Example>, lessons: &mut Lessons) -> usize {
        for example in hard {
            lessons.add_hard(example);
        }
        lessons.len()
    }

    fn parameters(&self) -> usize {
        self.parameters()
    }

    fn scores(&self, position: &Position) -> Vec<CellScore> {
        self.scores(position).unwrap_or_default()
    }
}

impl Scorer for Net {
    fn totals(&self, position: &Position) -> [f32; 64] {
        self.totals(position)
    }

    fn batch_scores(&self, positions: &[Position]) -> Vec<f32> {
        self.forward(positions)
    }

    fn nature(&self) -> Nature {
        Player::nature(self)
    }

    fn has_loss(&self) -> bool {
        true
    }
}

/// Gradient steps on batches of lessons. It works on copies of the network and of its optimiser,
/// so that a stop leaves the run as it was.
fn study(mut net: Net, round: &Round) -> Result<(Net, Adam), TrainError> {
    let (recipe, games) = (round.recipe, &round.numbers);
    let mut adam = round.progress.adam.clone();

    let steps =
        (recipe.steps_per_round * (games.end - games.start)).div_ceil(recipe.games_per_round);
    let rate = step_size(round);
    let mut generator = random::generator(!recipe.seed, games.start);

    for step in 0..steps {
        let batch: Vec<Example> = (0..recipe.batch_size)
            .map(|_| round.progress.lessons.sample(&mut generator))
            .collect();
        let gradient = summed_gradient(&net, &batch, round)? / batch.len() as f32;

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

fn step_size(round: &Round) -> f32 {
    let mut size = round.recipe.learning_rate;

    if round.recipe.slow_down != 0 {
        size /= 1.0 + round.numbers.start as f64 / round.recipe.slow_down as f64;
    }
    if round.progress.is_goal_met {
        size *= SHARE_ONCE_GOAL_IS_MET;
    }
    size as f32
}

fn summed_gradient(net: &Net, batch: &[Example], round: &Round) -> Result<Array1<f32>, Undecided> {
    let gradient = |piece: &[Example]| {
        round.deadline.check()?;
        Ok(net.backward(piece, round.recipe.polish as f32).1)
    };

    // A nine-input batch is done in less time than it takes to wake a thread.
    if !net.shares_weights() {
        return gradient(batch);
    }

    let pieces: Result<Vec<_>, _> = batch.par_chunks(PIECE).map(gradient).collect();
    let sum = pieces?.into_iter().reduce(|sum, piece| sum + piece);
    Ok(sum.expect("a batch is never empty"))
}
