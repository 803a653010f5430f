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

use crate::game::random;
use crate::game::{Cell, Cells, Position};
use crate::net::{Example, Net};
use crate::train::TrainError;
use crate::train::round::Round;

const CELLS: usize = 9;

/// The cells, and a constant 1 whose weight is the bias.
type Inputs = [f32; CELLS + 1];

/// A row for each input, and a column for each move.
type Weights = [[f32; CELLS]];

pub(super) fn play_round(net: &mut Net, round: &mut Round) -> Result<(), TrainError> {
    if let Some(studied) = round.teach(net, |round| study(net.clone(), round))? {
        *net = studied;
    }
    Ok(())
}

fn study(mut net: Net, round: &Round) -> Result<Net, TrainError> {
    let (weights, _) = net.weights.as_chunks_mut();
    let mut generator = random::generator(!round.recipe.seed, round.numbers.start);

    for _ in 0..round.steps() {
        round.deadline.check()?;

        for _ in 0..round.recipe.batch_size {
            let lesson = round.progress.lessons.sample(&mut generator);
            learn(weights, &lesson, round.step_size());
        }
    }

    TrainError::check_bounds(&net.weights, &round.progress.adam)?;
    Ok(net)
}

fn learn(weights: &mut Weights, lesson: &Example, step_size: f32) {
    let inputs = inputs(&lesson.position);
    let score = |cell: Cell| -> f32 {
        let products = inputs.iter().zip(&*weights);
        products.map(|(input, row)| input * row[cell.index()]).sum()
    };
    let favourite = |cells: Cells| cells.best_by_key(score).first();

    let others = lesson.position.legal_moves() - lesson.best;
    let (Some(right), Some(wrong)) = (favourite(lesson.best), favourite(others)) else {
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

/// A cell reads +1 for the mover's mark, −1 for the opponent's, and 0 if it is empty.
fn inputs(position: &Position) -> Inputs {
    let mut inputs = [1.0; CELLS + 1];

    for cell in position.board().cells() {
        inputs[cell.index()] = match position.mark_at(cell) {
            Some(mark) if mark == position.to_move() => 1.0,
            Some(_) => -1.0,
            None => 0.0,
        };
    }
    inputs
}
