//! A recorded search of a written tree or a position, for the page to step through.

use crate::formats::Reader;
use crate::game::Position;
use crate::limits::Limits;
use crate::search::{
    BoardGame, Event, Game, Search, SearchError, Side, Step, Trace, TreeError, WrittenTree,
};
use axum::Json;
use indicatif::HumanCount;
use serde::Deserialize;
use serde_json::{Value, json};

use super::bounds;
use super::refusal::{Answer, Refusal, Sent};
use super::state::Shared;

#[derive(Deserialize, Default)]
#[serde(rename_all = "lowercase")]
enum Algorithm {
    Minimax,
    #[default]
    AlphaBeta,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    /// A written tree, or a position.
    input: String,
    #[serde(default)]
    algorithm: Algorithm,
    /// Whether MIN moves at the root.
    #[serde(default)]
    min: bool,
    depth: Option<u32>,
    /// For a position: how many marks in a row win.
    k: Option<usize>,
}

pub(super) async fn search(server: Shared, sent: Sent<Question>) -> Answer {
    let Json(question) = sent?;

    if question.input.trim().is_empty() {
        return Err(Refusal::bad_input(
            "type a tree such as [[3,6],[2,8]], or a position such as xo./.x./...",
        ));
    }
    if !(1..=bounds::DEPTH).contains(&question.depth.unwrap_or(1)) {
        let message = format!("the depth limit goes from 1 to {}", bounds::DEPTH);
        return Err(Refusal::bad_input(message));
    }

    let search = move |limits| {
        let position = Reader::new().with_k(question.k).position(&question.input);

        match position {
            _ if WrittenTree::is_meant(&question.input, || position.is_ok()) => {
                question.search_tree(limits)
            }
            Ok(position) => question.search_position(position, limits),
            Err(error) => Err(Refusal::bad_input(format!(
                "this is neither a tree in brackets nor a position: {error}"
            ))),
        }
    };
    server.workers.ask(bounds::QUESTION_TIME, search).await
}

impl Question {
    fn search_tree(&self, limits: Limits) -> Answer {
        let refused = |error: TreeError| Refusal::bad_input(&error).at(error.line_and_column());
        let mut tree: WrittenTree = self.input.parse().map_err(refused)?;
        if self.min {
            tree = tree.with_root(Side::Min);
        }

        let heuristic = |place: &_| tree.mean_of_leaves(place);
        let trace = self.record(&tree, heuristic, bounds::DRAWN_NODES, limits)?;
        Ok(Json(describe(&trace, |&child| child, |_| None)))
    }

    fn search_position(&self, position: Position, limits: Limits) -> Answer {
        let mover = position.to_move();
        let game = BoardGame::new(position).with_max(if self.min { mover.other() } else { mover });

        let heuristic = |position: &_| game.open_lines(position);
        let trace = self.record(&game, heuristic, bounds::DRAWN_BOARDS, limits)?;

        let mut answer = describe(
            &trace,
            |cell| cell.number(),
            |position| Some(position.to_string()),
        );
        answer["max"] = json!(game.max().letter());
        Ok(Json(answer))
    }

    fn record<G: Game>(
        &self,
        game: &G,
        heuristic: impl Fn(&G::State) -> f64,
        drawn: usize,
        limits: Limits,
    ) -> Result<Trace<G::State, G::Action>, Refusal> {
        let mut search = match self.algorithm {
            Algorithm::Minimax => Search::minimax(game),
            Algorithm::AlphaBeta => Search::alpha_beta(game),
        };
        if let Some(depth) = self.depth {
            search = search.with_depth(depth as usize, heuristic);
        }

        let search = search
            .with_limits(limits)
            .with_max_nodes(bounds::VISITED_NODES);

        search.record(drawn).map_err(|error| {
            let need = match error {
                SearchError::TooManyNodes(limit) => format!("{} nodes", HumanCount(limit)),
                SearchError::Undecided(_) => format!("{} seconds", bounds::QUESTION_TIME.as_secs()),
                other => return Refusal::bad_input(other),
            };
            Refusal::out_of_reach(format!(
                "the search needs more than {need}: set a smaller depth limit"
            ))
        })
    }
}

fn describe<S, A>(
    trace: &Trace<S, A>,
    number_of: impl Fn(&A) -> usize,
    position_of: impl Fn(&S) -> Option<String>,
) -> Value {
    let nodes = trace.nodes().iter().enumerate().map(|(id, node)| {
        json!({
            "parent": node.parent(),
            "action": node.action().map(&number_of),
            "depth": node.depth(),
            "side": if node.side() == Side::Max { "max" } else { "min" },
            "name": trace.name(id),
            "position": position_of(node.state()),
            "terminal": node.is_terminal(),
            "utility": node.unseen_utility().or_else(|| {
                node.score().filter(|_| node.is_terminal()).map(|score| score.number())
            }),
            "visited": !node.is_pruned(),
            "chosen": node.is_chosen(),
            "folded": node.folded(),
        })
    });
    let steps = trace.steps().iter().map(|step| describe_step(trace, step));
    let decision = trace.decision();

    json!({
        "score": decision.value(),
        "exact": decision.is_exact(),
        "best": decision.best().map(&number_of),
        "nodes": decision.nodes(),
        "pruned": trace.pruned_leaves(),
        "tree": nodes.collect::<Value>(),
        "steps": steps.collect::<Value>(),
    })
}

/// Numbers come as the narration writes them, such as `≤ 2` and `α=3 β=+∞`.
fn describe_step<S, A>(trace: &Trace<S, A>, step: &Step) -> Value {
    let mut described = json!({
        "id": step.node(),
        "event": step.event().word(),
        "score": step.score().map(|score| score.to_string()),
        "window": step.window().map(|window| window.to_string()),
        "text": trace.narrate(step),
    });

    match step.event() {
        Event::BackUp { child, .. } => described["child"] = json!(child),
        Event::Cut(cut) => described["cut"] = json!(cut.to_string()),
        _ => {}
    }
    described
}
