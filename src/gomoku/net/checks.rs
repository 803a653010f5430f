//! Holds the incremental pass to the plain one, and the gradient to the slopes that nudging gives.

use rand::RngExt;

use super::sums::{SCORE_ONE, Sums};
use super::weights::{self, LAYOUT};
use super::{Example, Net, Plain};
use crate::game::random::{self, Generator};
use crate::game::{Cell, Rule, Variant};
use crate::gomoku::pattern::Grid;
use crate::player::Rules;

/// Weights of which none is zero, so that every part of the net has a say.
fn random_weights(generator: &mut Generator) -> Vec<f32> {
    let jitter = |weight: f32| weight + generator.random_range(-0.08..0.08);
    weights::untrained(3).into_iter().map(jitter).collect()
}

fn random_move(grid: &Grid, generator: &mut Generator) -> Cell {
    let cells = if grid.near().is_empty() {
        grid.free()
    } else {
        grid.near()
    };
    random::one_of(&cells.into_iter().collect::<Vec<_>>(), generator).unwrap()
}

fn outputs(sums: &mut Sums, grid: &Grid) -> (f32, Vec<i32>) {
    let summary = sums.summary(grid);
    let taste = sums.taste(grid, &summary);
    let scores = grid
        .free()
        .into_iter()
        .map(|cell| sums.learned(&taste, cell));

    (sums.value(&summary), scores.collect())
}

#[test]
fn the_incremental_pass_agrees_with_the_plain_one_through_moves_and_undos() {
    let mut generator = random::generator(1, 0);
    let weights = random_weights(&mut generator);
    let net = Net::from_weights(weights.clone());
    let mut largest: f32 = 0.0;

    for (rows, columns, rule) in [(15, 15, Rule::Freestyle), (20, 9, Rule::Standard)] {
        let board = Variant::gomoku(rows, columns, rule).unwrap();
        let plain = Plain::new(&weights, board);
        let mut grid = Grid::new(board);
        let mut sums = Sums::new(net.rounded(rule), &grid);
        let mut moves = Vec::new();

        for _ in 0..200 {
            if generator.random_bool(0.35) && moves.pop().is_some() {
                sums.retreat(&grid);
                grid.undo();
            } else {
                moves.push(random_move(&grid, &mut generator));
                grid.play(moves[moves.len() - 1]);
            }
            // The sums must also catch up with several moves at once.
            if generator.random_bool(0.5) {
                continue;
            }

            let (value, scores) = outputs(&mut sums, &grid);
            let afresh = outputs(&mut Sums::new(net.rounded(rule), &grid), &grid);
            assert_eq!((value, &scores), (afresh.0, &afresh.1));

            let pass = plain.pass(&moves);
            assert!((value - pass.value).abs() < 0.02, "{value} {}", pass.value);

            for ((cell, learned), expected) in grid.free().into_iter().zip(scores).zip(pass.scores)
            {
                let by_rule = Rules::POSITION * grid.geometry().line_shares[cell.index()];
                let score = by_rule + learned as f32 / SCORE_ONE as f32;

                assert!((score - expected).abs() < 0.04, "{score} {expected}");
                largest = largest.max(expected.abs());
            }
        }
    }
    assert!(
        largest > 0.5,
        "scores of up to {largest} are too small to tell"
    );
}

#[test]
fn the_gradient_is_right() {
    const NUDGE: f32 = 2e-3;
    const VALUE_WEIGHT: f32 = 3.0;

    let mut generator = random::generator(2, 0);
    let mut weights = random_weights(&mut generator);
    let board = Variant::gomoku(9, 7, Rule::Freestyle).unwrap();

    let mut grid = Grid::new(board);
    let mut moves = Vec::new();
    for _ in 0..16 {
        moves.push(random_move(&grid, &mut generator));
        grid.play(moves[moves.len() - 1]);
    }
    let examples = [(5, 0.9), (10, 0.2), (15, 0.0)].map(|(marks, win_chance)| Example {
        moves: &moves[..marks],
        best: moves[marks],
        win_chance,
    });

    let loss = |weights: &[f32]| {
        let losses = Plain::new(weights, board).losses(&examples);
        losses.score + VALUE_WEIGHT * losses.value
    };
    let gradient = Plain::new(&weights, board).gradient(&examples, VALUE_WEIGHT);
    let unnudged = loss(&weights);

    for (name, range, _) in LAYOUT {
        // The steepest slopes, which a wrong sign or factor would show in, and some of any size.
        let mut indices: Vec<usize> = range.clone().collect();
        indices.sort_by(|&a, &b| gradient[b].abs().total_cmp(&gradient[a].abs()));
        indices.truncate(6);
        indices.extend((0..6).map(|_| generator.random_range(range.clone())));
        assert!(
            gradient[indices[0]].abs() > 0.02,
            "{name} has no slope to check"
        );

        for index in indices {
            let weight = weights[index];
            let [left, right] = [-NUDGE, NUDGE].map(|nudge| {
                weights[index] = weight + nudge;
                (loss(&weights) - unnudged) / nudge
            });
            weights[index] = weight;

            // Where a unit switches within the nudge, the slope lies between those on its two sides.
            let slack = 0.004 + 0.03 * gradient[index].abs();
            let slopes = left.min(right) - slack..=left.max(right) + slack;
            assert!(
                slopes.contains(&gradient[index]),
                "{name} {index}: {} {slopes:?}",
                gradient[index]
            );
        }
    }
}
