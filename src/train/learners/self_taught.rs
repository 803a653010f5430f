//! The perceptron without a teacher: Q-learning, with the network in place of the table.
//!
//! A cell's score is now an estimate of what the move is worth. After a round of games against
//! itself, each move that was made gets a target:
//!
//! ```text
//! target = 20 for a win, 0 for a draw            if the move ended the game
//!          −discount × the best reply's score    otherwise
//! ```
//!
//! Gradient steps then shrink the squared error between scores and targets. The targets stay
//! fixed meanwhile, or the network would chase its own changes.

use rustc_hash::FxHashSet;

use crate::game::{Position, random};
use crate::net::{Net, Target, mean_gradient};
use crate::player::Rules;
use crate::train::TrainError;
use crate::train::round::Round;
use crate::train::self_play::Game;

/// On the scale of the paper's weights, so that those are a fair first estimate.
const WIN: f32 = Rules::WIN;

pub(super) fn play_round(net: &mut Net, round: &mut Round) -> Result<(), TrainError> {
    // A round that is cut short is played and learned from when a resumed run completes it.
    if !round.is_whole() {
        return Ok(());
    }

    let games = round.play(round.numbers.clone(), net)?;
    let targets = targets(net, &games, round.recipe.discount as f32);

    round.optimise(net, &|descent, round| {
        let batch: Vec<Target> = (0..round.recipe.batch_size)
            .filter_map(|_| random::one_of(&targets, &mut descent.rng))
            .collect();
        let sum = descent.net.squared_error_gradient(&batch);
        let (gradient, rate) = (mean_gradient(vec![sum], batch.len()), round.step_size());

        descent.adam.step(&mut descent.net.weights, &gradient, rate);
        Ok(())
    })
}

/// A target for each move of the games. A move counts once, or the openings would drown the rest.
fn targets(net: &Net, games: &[Game], discount: f32) -> Vec<Target> {
    let mut seen = FxHashSet::default();
    let moves: Vec<_> = (games.iter().flat_map(Game::moves))
        .filter(|(position, cell, _)| seen.insert((position.sides(), *cell)))
        .collect();

    let afters: Vec<Position> = moves.iter().map(|&(_, _, after)| after).collect();
    let replies = net.forward(&afters);
    let replies = replies.chunks(net.board.cells().len());

    (moves.into_iter().zip(replies))
        .map(|((position, cell, after), replies)| Target {
            position,
            cell,
            score: worth(&after, replies, discount),
        })
        .collect()
}

/// What the move that led to `after` is worth, given the scores of the replies there.
fn worth(after: &Position, replies: &[f32], discount: f32) -> f32 {
    match after.outcome() {
        Some(outcome) => WIN * f32::from(outcome.score_for(after.to_move().other())),
        None => {
            let scores = after.legal_moves().iter().map(|cell| replies[cell.index()]);

            // No reply is worth more than a win, and an estimate that says so would feed on itself.
            -discount * scores.fold(-WIN, f32::max).min(WIN)
        }
    }
}
