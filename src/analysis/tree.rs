//! A textbook search of a written tree or a position, as the command line and the page show it.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::formats::tree::{OPENING_BRACKETS, lists_nodes};
use crate::formats::{ReadError, Reader, TreeError};
use crate::game::Mark;
use crate::limits::Limits;
use crate::search::{
    BoardGame, Game, Score, Search, SearchError, Side, Trace, Uct, Window, WrittenTree,
};
use crate::solve::Value;

/// Plain minimax is run for comparison, but only this far.
const MAX_COMPARED: u64 = 20_000_000;

pub(crate) enum Subject {
    Tree(WrittenTree),
    Board(BoardGame),
}

/// Why a text is no subject, by what it was meant to be.
pub(crate) enum SubjectError {
    Tree(TreeError),
    Board(ReadError),
}

impl Subject {
    /// Brackets always mean a tree. Without them, a position comes first.
    pub(crate) fn read(text: &str, reader: &Reader) -> Result<Self, SubjectError> {
        if !text.contains(OPENING_BRACKETS) {
            match reader.position(text) {
                Ok(position) => return Ok(Self::Board(BoardGame::new(position))),
                Err(error) if !lists_nodes(text) => return Err(SubjectError::Board(error)),
                Err(_) => {}
            }
        }
        text.parse().map(Self::Tree).map_err(SubjectError::Tree)
    }

    pub(crate) fn put_min_at_root(&mut self) {
        match self {
            Self::Tree(tree) => tree.root_side = Side::Min,
            Self::Board(game) => game.max = game.start.to_move().other(),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Algorithm {
    Minimax,
    #[default]
    AlphaBeta,
    /// It has no steps for the page to show.
    #[serde(skip)]
    Mcts,
}

/// How to search, and how much of it to record.
#[derive(Clone)]
pub(crate) struct TreeSearch {
    pub(crate) algorithm: Algorithm,
    pub(crate) depth: Option<usize>,
    pub(crate) max_nodes: u64,
    /// Monte Carlo search has settings and limits of its own.
    pub(crate) uct: Uct,
    pub(crate) limits: Limits,
    pub(crate) recorded_depth: usize,
    pub(crate) recorded_nodes: usize,
}

/// It is told about each playout of a Monte Carlo search, in a sentence.
pub(crate) type Listener<'a> = Option<&'a mut dyn FnMut(String)>;

type Heuristic<G> = fn(&G, &<G as Game>::State) -> f64;

impl TreeSearch {
    pub(crate) fn run(&self, subject: &Subject, listener: Listener) -> Result<Trace, SearchError> {
        match subject {
            Subject::Tree(tree) => self.record(tree, WrittenTree::mean_of_leaves, listener),
            Subject::Board(game) => self.record(game, BoardGame::open_lines, listener),
        }
    }

    /// How many nodes plain minimax visits to the same depth, if they are not too many.
    pub(crate) fn count_minimax(&self, subject: &Subject) -> Result<u64, SearchError> {
        let mut minimax = self.clone();
        (minimax.algorithm, minimax.max_nodes) = (Algorithm::Minimax, MAX_COMPARED);

        // Minimax visits the same nodes whatever they are worth.
        Ok(match subject {
            Subject::Tree(tree) => minimax.depth_first(tree, |_, _| 0.0).run()?.nodes,
            Subject::Board(game) => minimax.depth_first(game, |_, _| 0.0).run()?.nodes,
        })
    }

    fn record<G: Game>(
        &self,
        game: &G,
        guess: Heuristic<G>,
        listener: Listener,
    ) -> Result<Trace, SearchError> {
        if self.algorithm != Algorithm::Mcts {
            return self.depth_first(game, guess).record(self.recorded_nodes);
        }

        let mut trace = self.uct.narrate(game, listener)?.trace(self.recorded_nodes);
        trace.fold(self.recorded_depth);
        Ok(trace)
    }

    fn depth_first<'a, G: Game>(&self, game: &'a G, guess: Heuristic<G>) -> Search<'a, G> {
        let mut search = match self.algorithm {
            Algorithm::Minimax => Search::minimax(game),
            _ => Search::alpha_beta(game),
        };
        (search.max_nodes, search.recorded_depth) = (self.max_nodes, self.recorded_depth);
        search.limits = self.limits.clone();

        let depth = self.depth.unwrap_or(usize::MAX);
        search.with_depth(depth, move |state| guess(game, state))
    }
}

impl Trace {
    /// For a position: win, draw or loss for the side to move, if the search has proved it.
    pub(crate) fn verdict(&self) -> Option<Value> {
        let (root, is_exact) = (&self.nodes[0], self.decision.is_exact);

        // The heuristic never reaches ±1, so a search that backs one up has seen a forced end.
        match self.decision.value * root.side.sign() {
            _ if root.position.is_none() || root.visits.is_some() && !is_exact => None,
            1.0 => Some(Value::Win),
            -1.0 => Some(Value::Loss),
            _ => is_exact.then_some(Value::Draw),
        }
    }

    /// For a position: the mark that MAX plays.
    pub(crate) fn max(&self) -> Option<Mark> {
        let mover = self.nodes[0].position?.to_move();
        Some(match self.nodes[0].side {
            Side::Max => mover,
            Side::Min => mover.other(),
        })
    }

    /// The textbook's search node, and what is known of its value at some moment.
    pub(crate) fn standing(&self, id: usize, score: Option<Score>, window: Option<Window>) -> Json {
        let node = &self.nodes[id];
        let position = node.position.map(|position| position.to_string());

        json!({
            "id": id,
            "state": position.clone().unwrap_or_else(|| self.name(id)),
            "parent": node.parent,
            "action": node.action,
            "depth": node.depth,
            "side": node.side,
            "name": self.name(id),
            "position": position,
            "terminal": node.utility.is_some(),
            "utility": node.utility.map(number),
            "score": score.map(|score| number(score.number())),
            "bound": score.map(|score| match score {
                Score::Exact(_) => "exact",
                Score::UpperBound(_) => "upper",
                Score::LowerBound(_) => "lower",
                Score::Mean(_) => "mean",
            }),
            "alpha": window.map(|window| number(window.alpha)),
            "beta": window.map(|window| number(window.beta)),
        })
    }

    /// The finished search. Its value is a number for a written tree, and a verdict for a position.
    pub(crate) fn to_json(&self) -> Json {
        let (decision, verdict) = (&self.decision, self.verdict());
        let score = number(decision.value);
        let mut json = json!({ "value": score, "best": decision.best, "nodes": decision.nodes });

        if let Some(position) = self.nodes[0].position {
            json["value"] = json!(verdict.map(|value| value.to_string()));
            json["board"] = json!(position.board().to_string());
            json["position"] = json!(position.to_string());
            json["to_move"] = json!(position.to_move());
            json["max"] = json!(self.max());
        }

        let nodes = self.nodes.iter().enumerate().map(|(id, node)| {
            let mut json = self.standing(id, node.score, node.window);
            json["visited"] = json!(!node.is_pruned);
            json["chosen"] = json!(node.is_chosen);
            json["cut"] = json!(node.cut.map(Window::as_cut));
            json["visits"] = json!(node.visits);
            json["folded"] = json!(node.folded);
            json
        });

        json["pruned"] = self.pruned_leaves.iter().copied().map(number).collect();
        json["score"] = score;
        json["exact"] = json!(decision.is_exact || verdict.is_some());
        json["tree"] = nodes.collect();
        json
    }
}

/// A whole number has no decimal point. JSON has no infinity, so that becomes null.
fn number(number: f64) -> Json {
    if number.fract() == 0.0 {
        json!(number as i64)
    } else {
        json!(number)
    }
}
