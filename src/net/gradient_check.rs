//! Holds the backward passes to the slopes that nudging each weight really gives.

use std::ops::RangeInclusive;

use super::{Example, Init, Net};
use crate::game::{Board, Cells, Position, random};

const NUDGE: f32 = 1e-3;
const POLISH: f32 = 0.3;

/// The slopes of a loss to the left and to the right of a weight, and `slack` more. `rise` says
/// what a nudge adds to the loss. Where a unit switches within the nudge, the true slope is between.
pub(crate) fn slopes(
    nudge: f32,
    slack: f32,
    mut rise: impl FnMut(f32) -> f32,
) -> RangeInclusive<f32> {
    let [left, right] = [-nudge, nudge].map(|nudge| rise(nudge) / nudge);
    left.min(right) - slack..=left.max(right) + slack
}

/// The positions of one random game, each with some random moves as its label.
fn examples(board: Board) -> Vec<Example> {
    let mut rng = random::generator(3, 0);
    let mut any_move = |position: &Position| random::choose(position.legal_moves(), &mut rng);
    let mut position = Position::start(board);
    let mut examples = Vec::new();

    while let Some(cell) = any_move(&position) {
        let sound: Cells = any_move(&position).into_iter().chain([cell]).collect();
        examples.push(Example {
            position,
            sound,
            best: cell.into(),
        });
        position = position.play(cell);
    }
    examples
}

fn check(board: Board, hidden: usize, layers: usize) {
    let mut net = Net::new(board, hidden, layers, Init::Random, 5).unwrap();
    let examples = examples(board);
    let (loss, gradient) = net.backward(&examples, POLISH);
    let mut checked = 0;

    // A wide network has too many weights to nudge them all.
    for index in (0..gradient.len()).step_by(gradient.len() / 500 + 1) {
        let (weight, slope) = (net.weights[index], gradient[index]);
        let range = slopes(NUDGE, 0.01 + 0.01 * slope.abs(), |nudge| {
            net.weights[index] = weight + nudge;
            net.backward(&examples, POLISH).0 - loss
        });
        net.weights[index] = weight;

        assert!(range.contains(&slope), "weight {index}: {slope} {range:?}");
        checked += usize::from(!range.contains(&0.0));
    }
    assert!(checked > 40, "only {checked} slopes differ from zero");
}

#[test]
fn the_nine_input_gradient_is_right() {
    check(Board::classic(), 16, 1);
}

#[test]
fn the_single_layer_gradient_is_right() {
    check(Board::classic(), 0, 1);
}

#[test]
fn the_shared_gradient_is_right() {
    check(Board::new(4, 5, 4).unwrap(), 8, 2);
    check(Board::new(4, 4, 4).unwrap(), 32, 3);
}
