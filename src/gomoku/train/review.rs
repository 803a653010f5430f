//! Measures a net for the log: its losses on unseen positions, and short matches. It learns nothing here.

use rayon::prelude::*;

use super::{Model, self_play};
use crate::gomoku::engine::{Engine, SearchLimits};
use crate::gomoku::net::{Example, FloatNet, Net};
use crate::gomoku::opening;
use crate::gomoku::player::EnginePlayer;
use crate::limits::{Stop, Undecided};
use crate::player::{Agent, OnFault, Referee, Start};
use crate::train::{Metric, Point};

/// The early self is the net of the first review after this many games.
pub(super) const EARLY_GAMES: u64 = 500;

/// What each engine searches for a move.
const NODES: u64 = 100;

/// The most that the teacher searches in a game that is played only to be measured on.
const SPARE_GAME_NODES: u64 = 200;

/// A match has a pair of games for so many games of training since the last review, within bounds.
/// That keeps the reviews to a small share of the run.
const GAMES_PER_PAIR: u64 = 24;
const PAIRS: (u64, u64) = (2, 100);

/// Whether the run has grown enough since the last review.
pub(super) fn is_due(model: &Model) -> bool {
    let last = model.latest_point().map(Point::games);
    last.is_none_or(|last| model.games >= last + (last / 4).max(100))
}

/// `unseen` are games that the net has not studied. Where there are none, one is played.
pub(super) fn review(
    model: &Model,
    early: Option<&Net>,
    unseen: &[self_play::Game],
    stop: &Stop,
) -> Result<Point, Undecided> {
    let mut point = Point::new(model.games);

    let mut quick = model.recipe.clone();
    quick.nodes = quick.nodes.min(SPARE_GAME_NODES);
    let play_spare = || self_play::play(&quick, model.games, &model.net, stop);

    let spare = unseen.is_empty().then(play_spare).transpose()?;
    let examples: Vec<Example> = unseen
        .iter()
        .chain(&spare)
        .flat_map(|game| game.examples())
        .collect();

    let plain = FloatNet::new(model.net.weights(), model.board());
    let losses: Option<Vec<_>> = (examples.par_chunks(1))
        .map(|example| (!stop.is_requested()).then(|| plain.losses(example)))
        .collect();

    let (mut score, mut value, mut agreed) = (0.0, 0.0, 0.0);
    for loss in losses.ok_or(Undecided::Stopped)? {
        score += loss.score;
        value += loss.value;
        agreed += loss.agreed;
    }

    let mean = |sum: f32| f64::from(sum) / examples.len() as f64;
    point.set(Metric::Loss, mean(score));
    point.set(Metric::ValueLoss, mean(value));
    point.set(Metric::EstimatedBest, mean(agreed));

    let since = model.games - model.latest_point().map_or(0, Point::games);
    // A run's last review may come soon after another, and is no shorter for that.
    let pairs = (since.max(model.games / 5) / GAMES_PER_PAIR).clamp(PAIRS.0, PAIRS.1);
    point.set(Metric::MatchGames, 2.0 * pairs as f64);

    let (net, untrained) = (&model.net, &Net::default());
    let alone: fn(&Net) -> Box<dyn Agent> = |net| Box::new(net.clone());
    let referee = Referee {
        board: model.board(),
        on_fault: OnFault::Fail,
        stop: stop.clone(),
    };

    for (metric, player, opponent) in [
        (Metric::NetVsUntrained, alone, Some(untrained)),
        (Metric::EngineVsUntrained, engine, Some(untrained)),
        (Metric::EngineVsEarly, engine, early),
    ] {
        if let Some(opponent) = opponent {
            let agents = || [player(net), engine(opponent)];
            point.set(metric, points(&referee, 2 * pairs as u32, agents)?);
        }
    }
    Ok(point)
}

fn engine(net: &Net) -> Box<dyn Agent> {
    let engine = Engine::new(net.clone());
    Box::new(EnginePlayer::new(engine, SearchLimits::nodes(NODES).into()))
}

/// The first agent's share of the points. The openings are the same for every review and every
/// seed. Both sides get each, so none need be level.
fn points(
    referee: &Referee,
    games: u32,
    agents: impl Fn() -> [Box<dyn Agent>; 2] + Sync,
) -> Result<f64, Undecided> {
    let play = |number| {
        let mut rng = Start::rng_of_pair(u64::MAX, number);
        let opening = opening::scattered(referee.board, opening::MARKS, &mut rng);
        let start = Start::new(
            number,
            opening.moves().into(),
            Start::rng_of_pair(0, number),
        );

        let [mut a, mut b] = agents();
        let game = referee.play([&mut *a, &mut *b], start).ok()?;
        Some(f64::from(game.outcome.score_for(game.side) + 1) / 2.0)
    };

    let points: Option<f64> = (0..games).into_par_iter().map(play).sum();
    Ok(points.ok_or(Undecided::Stopped)? / f64::from(games))
}
