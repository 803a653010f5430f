//! Learning five in a row from nothing but its own games.
//!
//! 1. The engine plays a round of games against itself, from random openings.
//! 2. Its search is the teacher: the net's policy learns its moves, and the net's value its verdicts.
//! 3. The better net makes the search better, and so it goes round.

use std::ops::Range;

use rand::RngExt;
use rayon::prelude::*;

use crate::game::Rule;
use crate::gomoku::{Engine, EnginePlayer, FloatNet, Net, SearchLimits, opening};
use crate::gomoku::{clamp_gates, fill_in_for_standard, paces};
use crate::limits::Undecided;
use crate::net::Adam;
use crate::player::{Agent, Referee, Start};
use crate::train::engine_play::{self, Game};
use crate::train::round::{Learner, Round, check_bounds};
use crate::train::{Fault, Metric, Point, Recipe, TrainError};

/// The replay buffer holds no more moves, which bounds the memory and the model's file. The value
/// needs many games: it soon learns the results of a few by heart.
const MAX_REMEMBERED_MOVES: usize = 6_000_000;

/// The examples that a thread takes at a time.
const PIECE: usize = 32;

/// The early self is the net of the first evaluation after this many games.
const EARLY_GAMES: u64 = 500;

/// The most that the teacher searches in a game that is played only to be measured on.
const SPARE_GAME_NODES: u64 = 200;

/// What each engine searches for a move in a match.
const MATCH_NODES: u64 = 100;

/// A match has a pair of games for so many games of training since the last evaluation, within
/// bounds. That keeps evaluations to a small share of the run.
const GAMES_PER_PAIR: u64 = 24;
const PAIRS: (u64, u64) = (2, 100);

impl Learner for Net {
    /// While the games are played, the net is optimised on the earlier rounds, so no core waits.
    fn play_round(&mut self, round: &mut Round) -> Result<(), TrainError> {
        let (recipe, end) = (round.recipe, round.end());
        let numbers: Vec<u64> = (*round.played..end).collect();
        let stop = round.limits.stop();

        let (optimised, played) = rayon::join(
            // A round that is cut short has its steps when a resumed run completes it.
            || round.is_whole().then(|| optimise(self, round)).transpose(),
            || -> Result<Vec<Game>, _> {
                (numbers.into_par_iter().with_max_len(1))
                    .map(|it| engine_play::play(recipe, self, it, nodes_in(recipe, it), stop))
                    .collect()
            },
        );

        // A search that was cut short gives another move, so then nothing counts.
        round.deadline.check()?;
        let (optimised, progress) = (optimised?, &mut *round.progress);
        progress.games.extend(played?);
        *round.played = end;

        if let Some(optimised) = optimised {
            (*self, progress.latest_weights, progress.adam) = optimised;

            let share = (end as f64 * recipe.memory).ceil() as u64;
            let kept = (share.min(fitting(&progress.games))).max(end - round.numbers.start);
            let forgotten = progress.games.len().saturating_sub(kept as usize);
            progress.games.drain(..forgotten);
        }
        Ok(())
    }

    fn evaluate(&self, round: &mut Round) -> Result<(Point, Option<Fault>), Undecided> {
        if *round.played >= EARLY_GAMES {
            round.progress.early.get_or_insert_with(|| self.clone());
        }

        let mut point = Point::new(*round.played);
        measure_losses(self, round, &mut point)?;
        play_matches(self, round, &mut point)?;

        round.deadline.check()?;
        Ok((point, None))
    }
}

/// How many of the newest games the replay buffer has room for.
fn fitting(games: &[Game]) -> u64 {
    let rooms = games.iter().rev().scan(MAX_REMEMBERED_MOVES, |room, game| {
        *room = room.checked_sub(game.moves.len())?;
        Some(())
    });
    rooms.count() as u64
}

fn nodes_in(recipe: &Recipe, game: u64) -> u64 {
    let factor = 1.0 + (game as f64 / recipe.growth as f64).sqrt();
    ((recipe.first_nodes as f64 * factor) as u64).min(recipe.nodes)
}

/// The games in the replay buffer from the start of the last whole round, which no step has seen.
fn unseen<'a>(round: &'a Round) -> &'a [Game] {
    let last_round = (round.recipe).round_of(round.numbers.start.saturating_sub(1));
    let games = &round.progress.games;

    &games[(games.len()).saturating_sub((*round.played - last_round.start) as usize)..]
}

/// Takes as many steps as the last round's games have paid for. Gives the net, the latest
/// weights and the optimiser.
///
/// Each step jitters the weights, so the net follows their running mean. That plays better.
fn optimise(net: &Net, round: &Round) -> Result<(Net, Vec<f32>, Adam), TrainError> {
    let (recipe, progress) = (round.recipe, &*round.progress);

    // A resumed run may have begun this round, and an unbroken one would not have those games yet.
    let begun = (*round.played - round.numbers.start) as usize;
    let [earlier, fresh] =
        [&progress.games, unseen(round)].map(|games| &games[..games.len().saturating_sub(begun)]);

    let paid: usize = fresh.iter().map(|game| game.labels.len()).sum();
    let steps = (paid as f64 * recipe.reuse / recipe.batch_size as f64).ceil() as u64;

    // Each position is as likely as any other, however long its game was.
    let examples = Vec::from_iter(earlier.iter().flat_map(Game::examples));
    let mut rng = round.rng();
    let mut sample = || examples[rng.random_range(0..examples.len() as u32) as usize];

    let (mut weights, mut adam) = (progress.latest_weights.clone(), progress.adam.clone());
    let (mut mean, rate, paces) = (net.weights().to_vec(), round.step_size(), paces());

    for _ in 0..steps {
        let batch = Vec::from_iter((0..recipe.batch_size).map(|_| sample()));
        let sum = |places: Range<usize>| {
            let net = FloatNet::new(&weights, recipe.board);
            net.gradient(&batch[places], recipe.value_weight as f32)
        };
        let gradient = round.gradient(PIECE, &sum)?;
        adam.paced_step(&mut weights, &gradient, rate, paces.iter().copied());
        clamp_gates(&mut weights);

        let pull = 1.0 / (1.0 + recipe.averaging as f32 * adam.steps as f32);
        for (mean, weight) in mean.iter_mut().zip(&weights) {
            *mean += pull * (weight - *mean);
        }
    }

    if recipe.board.rule() == Rule::Freestyle {
        fill_in_for_standard(&mut mean);
    }
    check_bounds(&weights, &adam)?;
    Ok((Net::from_weights(mean), weights, adam))
}

/// On the games that the net has not seen. Where there are none, one is played.
fn measure_losses(net: &Net, round: &Round, point: &mut Point) -> Result<(), Undecided> {
    let (unseen, number) = (unseen(round), *round.played);
    let nodes = nodes_in(round.recipe, number).min(SPARE_GAME_NODES);

    let play = || engine_play::play(round.recipe, net, number, nodes, round.limits.stop());
    let spare = unseen.is_empty().then(play).transpose()?;
    let examples = Vec::from_iter(unseen.iter().chain(&spare).flat_map(Game::examples));

    let of_piece = |piece| FloatNet::new(net.weights(), round.recipe.board).losses(piece);
    let losses: Vec<_> = (examples.par_chunks(PIECE))
        .map(|piece| round.deadline.check().map(|()| of_piece(piece)))
        .collect::<Result<_, _>>()?;

    let mean = |sum: f32| f64::from(sum) / examples.len() as f64;
    let value = mean(losses.iter().map(|it| it.value).sum());
    let agreed = mean(losses.iter().map(|it| it.agreed).sum());
    point.set(Metric::Loss, mean(losses.iter().map(|it| it.score).sum()));
    point.set(Metric::ValueLoss, value);
    point.set(Metric::EstimatedBest, agreed);
    Ok(())
}

fn play_matches(net: &Net, round: &Round, point: &mut Point) -> Result<(), Undecided> {
    let (board, games) = (round.recipe.board, *round.played);

    // A run's last evaluation may come soon after another, and is no shorter for that.
    let since = (games - round.evaluated).max(games / 5);
    let pairs = (since / GAMES_PER_PAIR).clamp(PAIRS.0, PAIRS.1);
    point.set(Metric::MatchGames, 2.0 * pairs as f64);

    let referee = Referee {
        board,
        longest_move: None,
        stop: round.limits.stop().clone(),
    };
    let (untrained, early) = (&Net::default(), round.progress.early.as_ref());
    let alone: fn(&Net) -> Box<dyn Agent> = |net| Box::new(net.clone());

    for (metric, player, opponent) in [
        (Metric::NetVsUntrained, alone, Some(untrained)),
        (Metric::EngineVsUntrained, engine, Some(untrained)),
        (Metric::EngineVsEarly, engine, early),
    ] {
        let Some(opponent) = opponent else { continue };
        let play = |number| points(&referee, number, [player(net), engine(opponent)]);

        let sum: Option<f64> = (0..2 * pairs as u32).into_par_iter().map(play).sum();
        point.set(metric, sum.ok_or(Undecided::Stopped)? / (2 * pairs) as f64);
    }
    Ok(())
}

/// The first agent's points in a match's game, unless it is stopped. The openings are the same
/// for every evaluation and seed. Both sides get each, so none need be level.
fn points(referee: &Referee, number: u32, mut agents: [Box<dyn Agent>; 2]) -> Option<f64> {
    let mut rng = Start::rng_of_pair(u64::MAX, number);
    let opening = opening::scattered(referee.board, opening::MARKS, &mut rng);
    let rng = Start::rng_of_pair(0, number);
    let start = Start::new(number, opening.moves().into(), rng);

    let [first, second] = &mut agents;
    let game = referee.play([&mut **first, &mut **second], start).ok()?;
    Some(f64::from(game.outcome.score_for(game.side) + 1) / 2.0)
}

fn engine(net: &Net) -> Box<dyn Agent> {
    let limits = SearchLimits::nodes(MATCH_NODES).into();
    Box::new(EnginePlayer::new(Engine::new(net.clone()), limits))
}
