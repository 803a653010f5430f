//! `dooz bench`: the nodes and the time of a fixed set of searches. If a change leaves their nodes
//! as they were, it has altered no search.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;

use super::Exit;
use super::output::{self, STRONG, count, say};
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

pub(super) fn run(json: bool) -> Result<Exit> {
    let spinner = output::progress_bar(None).with_message("searching");
    let costs = SEARCHES.map(|search| measure(search).expect("each search is valid"));
    drop(spinner);

    let nodes: u64 = costs.iter().map(|(nodes, _)| nodes).sum();
    let seconds: f64 = costs.iter().map(|(_, seconds)| seconds).sum();
    let rows = SEARCHES.into_iter().zip(costs);

    if json {
        let searches = Vec::from_iter(rows.map(|((search, board, moves), (nodes, seconds))| {
            json!({ "search": search, "board": board, "moves": moves, "nodes": nodes, "seconds": seconds })
        }));
        output::json(&json!({ "nodes": nodes, "seconds": seconds, "searches": searches }))?;
        return Ok(Exit::Done);
    }

    say!("{STRONG}search  board                  nodes  seconds  moves{STRONG:#}")?;
    for ((search, board, moves), (nodes, seconds)) in rows {
        let nodes = count(nodes);
        let row = format!("{search}  {board:18} {nodes:>9} {seconds:8.3}  {moves}");
        say!("{}", row.trim_end())?;
    }
    say!("\n{} nodes in {seconds:.2} s.", count(nodes))?;
    Ok(Exit::Done)
}

/// The nodes and the seconds on one thread, from an empty table, with the built-in net and no clock.
fn measure((search, board, moves): Search) -> Option<(u64, f64)> {
    let state = State::from_moves(board.parse().ok()?, moves).ok()?;
    let limits = Limits::default().with_time(Duration::MAX);
    let (net, nodes) = (store::gomoku_net(), u64::MAX);

    let started = Instant::now();
    let nodes = match search {
        "solver" => Oracle::new(limits).solve(&state.small()?).ok()?.nodes,
        "engine" => Engine::new(net).think(&state, ENGINE_LIMITS)?.nodes,
        _ => Prover { net, limits, nodes }.solve(&state).nodes,
    };
    Some((nodes, started.elapsed().as_secs_f64()))
}
