//! Measures a net for the log: its losses on unseen positions, and short matches. It learns nothing here.

use rayon::prelude::*;

use super::{Model, self_play};
use crate::game::{State, random};
use crate::gomoku::engine::{Engine, SearchLimits};
use crate::gomoku::matches::{Entrant, Match};
use crate::gomoku::net::{Example, FloatNet, Net};
use crate::gomoku::opening;
use crate::gomoku::player::EnginePlayer;
use crate::limits::{Stop, Undecided};
use crate::player::{Agent, PlayerError};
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
    let terms = Match::new(model.board(), 2 * pairs as u32)
        .with_openings(openings(model, pairs))
        .with_stop(stop.clone());
    point.set(Metric::MatchGames, 2.0 * pairs as f64);

    let (net, untrained) = (&model.net, &Net::default());
    let alone = || Ok(Box::new(net.clone()) as Box<dyn Agent>);
    let matches: [(Metric, &Entrant, Option<&Net>); 3] = [
        (Metric::NetVsUntrained, &alone, Some(untrained)),
        (Metric::EngineVsUntrained, &|| engine(net), Some(untrained)),
        (Metric::EngineVsEarly, &|| engine(net), early),
    ];

    for (metric, player, opponent) in matches {
        if let Some(opponent) = opponent {
            let tally = terms.play(player, &|| engine(opponent), |_| {});
            point.set(
                metric,
                tally.map_err(|_| Undecided::Stopped)?.overall().points(),
            );
        }
    }
    Ok(point)
}

fn engine(net: &Net) -> Result<Box<dyn Agent>, PlayerError> {
    let engine = Engine::new(net.clone());
    Ok(Box::new(EnginePlayer::new(
        engine,
        SearchLimits::nodes(NODES).into(),
    )))
}

/// The same openings for every review and every seed. Both sides get each, so none need be level.
fn openings(model: &Model, count: u64) -> Vec<State> {
    let draw = |number| {
        let mut generator = random::generator(u64::MAX, number);
        opening::scattered(model.board(), Match::DEFAULT_OPENING, &mut generator)
    };
    (0..count).map(draw).collect()
}
