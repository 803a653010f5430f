//! A fixed set of searches. If a change leaves their nodes as they were, it has altered no search.

use std::time::{Duration, Instant};

use serde::Serialize;

use crate::formats::store;
use crate::game::State;
use crate::gomoku::{Engine, Prover, SearchLimits};
use crate::limits::Limits;
use crate::solve::Oracle;

/// Who searches, on which board, and after which moves.
type Search = (&'static str, &'static str, &'static str);

const SEARCHES: [Search; 9] = [
    ("solver", "5x5 k4", ""),
    ("solver", "6x6 k4", ""),
    ("solver", "6x7 k5", ""),
    ("engine", "15x15 k5", "h8i9j8i8"),
    ("engine", "15x15 k5", "h8i9h10g9"),
    ("engine", "20x20 k5 standard", "k10l11k12j12"),
    ("prover", "15x15 k5", "h8a1i8o1i9h7"),
    ("prover", "15x15 k5", "c4a1d4o1e5a15e6o15j10h1k10a9l11o7l12"),
    ("prover", "15x15 k5 standard", "h8h7i8f10"),
];

/// The engine stops at a depth, since a count of nodes that stops at nodes would show nothing.
const ENGINE_LIMITS: SearchLimits = SearchLimits {
    time: None,
    nodes: 1_000_000,
    depth: 19,
    threads: 1,
};

/// What one search took.
#[derive(Debug, Serialize)]
pub(crate) struct Measurement {
    pub(crate) search: &'static str,
    pub(crate) board: &'static str,
    pub(crate) moves: &'static str,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
}

/// All the searches, and their sums.
#[derive(Debug, Serialize)]
pub(crate) struct Bench {
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    pub(crate) searches: Vec<Measurement>,
}

/// Runs each search on one thread, from an empty table, with the built-in net and no clock.
pub(crate) fn run() -> Bench {
    let searches = SEARCHES.map(|search| measure(search).expect("each search is valid"));

    Bench {
        nodes: searches.iter().map(|it| it.nodes).sum(),
        seconds: searches.iter().map(|it| it.seconds).sum(),
        searches: searches.into(),
    }
}

fn measure((search, board, moves): Search) -> Option<Measurement> {
    let state = State::from_moves(board.parse().ok()?, moves).ok()?;
    let limits = Limits::default().with_time(Duration::MAX);
    let (net, nodes) = (store::gomoku_net(), u64::MAX);

    let started = Instant::now();
    let nodes = match search {
        "solver" => Oracle::new(limits).solve(&state.small()?).ok()?.nodes,
        "engine" => Engine::new(net).think(&state, ENGINE_LIMITS)?.nodes,
        _ => Prover { net, limits, nodes }.solve(&state).nodes,
    };

    Some(Measurement {
        search,
        board,
        moves,
        nodes,
        seconds: started.elapsed().as_secs_f64(),
    })
}
