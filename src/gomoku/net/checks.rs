//! Holds the quantised net to the float one, and the gradient to the slopes that nudging gives.

use rand::RngExt;

use super::weights::{self, GATES, LAYOUT};
use super::{Accumulator, Example, FloatNet, Net, POLICY_ONE};
use crate::game::random::{self, Generator};
use crate::game::{Cell, Mark, Rule, Variant};
use crate::gomoku::pattern::{CellSet, Grid, Threat};
use crate::net::gradient_check::slopes;
use crate::player::Rules;

/// Weights of which none is zero, so that every part of the net has a say.
fn random_weights(rng: &mut Generator, widest_gate: f32) -> Vec<f32> {
    let jitter = |weight: f32| weight + rng.random_range(-0.08..0.08);
    let mut weights: Vec<f32> = weights::untrained(3).into_iter().map(jitter).collect();

    // With gates as small as the untrained ones, the relay would hardly be heard.
    let gates = GATES.of_mut(&mut weights).as_flattened_mut();
    gates.fill_with(|| rng.random_range(-widest_gate..widest_gate));
    weights
}

fn random_move(grid: &Grid, rng: &mut Generator) -> Cell {
    let near = grid.near();
    let cells = if near.is_empty() { grid.free() } else { near };
    random::one_of(&cells.into_iter().collect::<Vec<_>>(), rng).unwrap()
}

fn outputs(accumulator: &mut Accumulator, grid: &Grid) -> (f32, Vec<i32>) {
    let summary = accumulator.summary(grid);
    let scores = accumulator.policy(grid, &summary, grid.free()).to_vec();

    (accumulator.value(&summary), scores)
}

#[test]
fn the_quantised_net_agrees_with_the_float_one_through_moves_and_undos() {
    let mut rng = random::generator(1, 0);
    let weights = random_weights(&mut rng, 2.5);
    let net = Net::from_weights(weights.clone());
    let mut largest: f32 = 0.0;

    for (rows, columns, rule) in [
        (15, 15, Rule::Freestyle),
        (20, 9, Rule::Standard),
        (9, 11, Rule::Renju),
    ] {
        let board = Variant::gomoku(rows, columns, rule).unwrap();
        let mut float = FloatNet::new(&weights, board);
        let mut grid = Grid::new(board);
        let mut accumulator = net.accumulator(&grid);
        let mut moves = Vec::new();

        for _ in 0..200 {
            if rng.random_bool(0.35) && moves.pop().is_some() {
                accumulator.undo(&grid);
                grid.undo();
            } else {
                moves.push(random_move(&grid, &mut rng));
                grid.play(moves[moves.len() - 1]);
            }
            // The accumulator must also catch up with several moves at once.
            if rng.random_bool(0.5) {
                continue;
            }

            let (value, scores) = outputs(&mut accumulator, &grid);
            let afresh = outputs(&mut net.accumulator(&grid), &grid);
            assert_eq!((value, &scores), (afresh.0, &afresh.1));

            let pass = float.forward(&moves);
            assert!((value - pass.value).abs() < 0.02, "{value} {}", pass.value);

            // A few cells that are scored alone get the same.
            let few = grid.near().into_iter().take(3).collect::<CellSet>();
            let among_all = grid.free().into_iter().zip(&scores);
            let among_all = among_all.filter(|it| few.contains(it.0)).map(|it| it.1);
            let mut fresh = net.accumulator(&grid);
            let summary = fresh.summary(&grid);
            assert!(among_all.eq(fresh.policy(&grid, &summary, few)));

            for (cell, learned) in grid.free().into_iter().zip(scores) {
                let expected = pass.scores[cell.index()];
                let by_rule = Rules::POSITION * grid.geometry().line_shares[cell.index()];
                let score = by_rule + learned as f32 / POLICY_ONE as f32;

                assert!((score - expected).abs() < 0.04, "{score} {expected}");
                largest = largest.max(expected.abs());
            }
        }
    }
    assert!(largest > 0.5, "scores up to {largest} tell nothing");
}

#[test]
fn the_gradient_is_right() {
    const NUDGE: f32 = 2e-3;
    const VALUE_WEIGHT: f32 = 3.0;

    let mut rng = random::generator(2, 0);
    let mut weights = random_weights(&mut rng, 3.5);
    // Renju uses every matrix.
    let board = Variant::gomoku(9, 7, Rule::Renju).unwrap();

    let mut grid = Grid::new(board);
    let mut moves = Vec::new();
    for _ in 0..16 {
        moves.push(random_move(&grid, &mut rng));
        grid.play(moves[moves.len() - 1]);
    }
    let examples = [(5, 0.9), (10, 0.2), (15, 0.0)].map(|(marks, win_chance)| Example {
        moves: &moves[..marks],
        best: moves[marks],
        win_chance,
    });

    let loss = |weights: &[f32]| {
        let losses = FloatNet::new(weights, board).losses(&examples);
        losses.score + VALUE_WEIGHT * losses.value
    };
    let gradient = FloatNet::new(&weights, board).gradient(&examples, VALUE_WEIGHT);
    let unnudged = loss(&weights);

    for (name, range, _) in LAYOUT {
        // The steepest slopes, which a wrong sign or factor would show in, and some of any size.
        let mut indices: Vec<usize> = range.clone().collect();
        indices.sort_by(|&a, &b| gradient[b].abs().total_cmp(&gradient[a].abs()));
        indices.truncate(6);
        indices.extend((0..6).map(|_| rng.random_range(range.clone())));
        assert!(gradient[indices[0]].abs() > 0.02, "{name} has no slope");

        for index in indices {
            let (weight, slope) = (weights[index], gradient[index]);
            let range = slopes(NUDGE, 0.004 + 0.03 * slope.abs(), |nudge| {
                weights[index] = weight + nudge;
                loss(&weights) - unnudged
            });
            weights[index] = weight;

            assert!(range.contains(&slope), "{name} {index}: {slope} {range:?}");
        }
    }
}

#[test]
fn untrained_it_sees_no_worth_in_less_than_five() {
    for &threat in &Threat::TELLING[..Threat::TELLING.len() - 1] {
        let worth = Net::default().worth(Rule::Freestyle, Mark::X, [threat, Threat::OpenOne]);
        assert_eq!(worth.making, Some(0.0));
    }
}
