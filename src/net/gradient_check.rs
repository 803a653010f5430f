//! Holds the backward passes to the slopes that nudging each weight really gives.

use super::{Example, Init, Net};
use crate::game::random;
use crate::game::{Board, Cells, Position};

const NUDGE: f32 = 1e-3;
const POLISH: f32 = 0.3;

/// The positions of one random game, each with some random moves as its label.
fn examples(board: Board) -> Vec<Example> {
    let mut generator = random::generator(3, 0);
    let mut any_move = |position: &Position| random::choose(position.legal_moves(), &mut generator);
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
    for index in (0..net.parameters()).step_by(net.parameters() / 500 + 1) {
        let mut slope_towards = |nudge: f32| {
            let weight = net.weights[index];
            net.weights[index] += nudge;
            let (nudged_loss, _) = net.backward(&examples, POLISH);
            net.weights[index] = weight;
            (nudged_loss - loss) / nudge
        };

        // Where a unit switches within the nudge, the slope lies between those on its two sides.
        let (left, right) = (slope_towards(-NUDGE), slope_towards(NUDGE));
        let slack = 0.01 + 0.01 * gradient[index].abs();
        let range = left.min(right) - slack..=left.max(right) + slack;

        assert!(
            range.contains(&gradient[index]),
            "weight {index}: {} {range:?}",
            gradient[index]
        );
        checked += usize::from(!range.contains(&0.0));
    }
    assert!(
        checked > 40,
        "only {checked} slopes were large enough to tell from zero"
    );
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
