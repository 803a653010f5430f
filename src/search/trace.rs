//! A recorded search: its nodes, the steps that led to their values, and those steps in words.

use super::{Decision, Game, Score, Side, Window, in_figures};
use crate::game::Position;
use crate::game::text::counted;

/// A cut that skips more nodes than this gives their count in place of their names.
const MAX_NAMED: usize = 6;

/// A node without a name is called by no more than this many of its last moves.
const MAX_MOVES: usize = 12;

/// A recorded search of any game. A node is known by its place in `nodes`, and a move by
/// [its number](Game::action_number).
///
/// To show the search as it stood after some step, take each node's last step up to there.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The nodes as the search left them. The root is first, and a parent precedes its children.
    pub nodes: Vec<Node>,
    /// What happened at those nodes, in order.
    pub steps: Vec<Step>,
    /// In a written tree: all the leaves below cuts, from left to right, folded ones included.
    pub pruned_leaves: Vec<f64>,
    /// What the whole search concluded, folded parts included.
    pub decision: Decision<usize>,
}

/// A node of a [`Trace`].
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// The root has none.
    pub parent: Option<usize>,
    pub(crate) children: Vec<usize>,
    pub(crate) depth: usize,
    /// The number of the move that leads here.
    pub action: Option<usize>,
    pub(crate) action_name: String,
    /// It may be a user's text.
    pub(crate) name: Option<String>,
    pub(crate) position: Option<Position>,
    pub(crate) side: Side,
    /// Only a terminal node has one, whether the search looked at it or not.
    pub(crate) utility: Option<f64>,
    /// What the search found out about the value. A pruned node has none.
    pub score: Option<Score>,
    /// α and β when alpha-beta left the node. Leaves have none.
    pub(crate) window: Option<Window>,
    /// α and β at the moment when a cut skipped its last children.
    pub(crate) cut: Option<Window>,
    /// Whether the depth limit was reached here, so that the score is the heuristic's.
    pub(crate) is_estimated: bool,
    /// Whether a cut kept the search from visiting it.
    pub is_pruned: bool,
    /// Whether it lies on the path that both sides choose.
    pub is_chosen: bool,
    /// How many playouts went through it, in a Monte Carlo search.
    pub visits: Option<u32>,
    /// How many visited nodes below it are left out of the trace, apart from those that its
    /// recorded children count. For a pruned node: how many pruned ones.
    pub folded: u64,
}

impl Node {
    pub(super) fn new<G: Game>(game: &G, state: &G::State) -> Self {
        Self {
            name: game.state_name(state),
            position: game.position(state),
            side: game.to_move(state),
            utility: game.is_terminal(state).then(|| game.utility(state)),
            ..Self::default()
        }
    }

    pub(super) fn set_action<G: Game>(&mut self, game: &G, action: &G::Action) {
        self.action = Some(game.action_number(action));
        self.action_name = game.action_name(action);
    }

    /// Counts nodes below it as folded, if they are of its own kind.
    pub(crate) fn absorb(&mut self, are_pruned: bool, count: u64) {
        if are_pruned == self.is_pruned {
            self.folded += count;
        }
    }
}

/// One thing that happened at a node, and how the node stood afterwards.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Where it happened.
    pub node: usize,
    /// What happened.
    pub event: Event,
    /// What is now known about the node's value.
    pub score: Option<Score>,
    /// The node's α and β. Leaves have none, and nor has minimax.
    pub window: Option<Window>,
}

/// What happened in a [`Step`].
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// The search came to a node whose moves it will try.
    Enter,
    /// The search came to a terminal node, and read its utility.
    Leaf,
    /// The search came to the depth limit, and asked the heuristic.
    Estimate,
    /// A child handed its value up: which one, whether it is the best so far, and the best value.
    BackUp(usize, bool, f64),
    /// In this window, so many of the node's last children are pruned: at least one.
    Cut(Window, usize),
    /// The node is done.
    Leave,
}

impl Event {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Enter => "enter",
            Self::Leaf => "leaf",
            Self::Estimate => "estimate",
            Self::BackUp(..) => "backup",
            Self::Cut(..) => "cut",
            Self::Leave => "leave",
        }
    }
}

impl Trace {
    pub(crate) fn depth(&self) -> usize {
        self.nodes.iter().map(|node| node.depth).max().unwrap_or(0)
    }

    /// Folds the deepest levels until at most `max_nodes` nodes, or only the root, are left.
    /// Gives each old node's new number, if it stays.
    pub fn fit(&mut self, max_nodes: usize) -> Vec<Option<usize>> {
        let mut depths: Vec<usize> = self.nodes.iter().map(|node| node.depth).collect();
        depths.sort_unstable();

        let first_too_deep = depths.get(max_nodes).unwrap_or(&usize::MAX);
        self.fold(first_too_deep.saturating_sub(1))
    }

    /// Drops the nodes and the steps below `depth`, and counts those nodes as folded.
    /// Gives each old node's new number, if it stays.
    pub(crate) fn fold(&mut self, depth: usize) -> Vec<Option<usize>> {
        let mut numbers = Vec::new();
        // For each old node: itself if it stays, else its ancestor that does.
        let mut holders: Vec<usize> = Vec::new();

        for node in std::mem::take(&mut self.nodes) {
            let parent = node.parent.map(|parent| holders[parent]);

            if let Some(holder) = parent.filter(|_| node.depth > depth) {
                self.nodes[holder].absorb(node.is_pruned, 1 + node.folded);
                holders.push(holder);
                numbers.push(None);
            } else {
                let number = self.push(node, parent);
                holders.push(number);
                numbers.push(Some(number));
            }
        }

        let renumber = |node: &mut usize| numbers[*node].map(|number| *node = number).is_some();
        self.steps.retain_mut(|step| match &mut step.event {
            Event::BackUp(child, ..) => renumber(child) && renumber(&mut step.node),
            _ => renumber(&mut step.node),
        });
        numbers
    }

    /// Adds a node, without its children, as the last child of `parent`. Gives its number.
    pub(crate) fn push(&mut self, mut node: Node, parent: Option<usize>) -> usize {
        let number = self.nodes.len();
        (node.parent, node.children) = (parent, Vec::new());

        if let Some(parent) = parent {
            node.depth = self.nodes[parent].depth + 1;
            self.nodes[parent].children.push(number);
        }
        self.nodes.push(node);
        number
    }

    /// A step in words. They may hold the names that a user gave.
    pub(crate) fn narrate(&self, step: &Step) -> String {
        let node = &self.nodes[step.node];
        let (name, side) = (self.title(step.node), node.side);
        let window = |before| (step.window).map_or(String::new(), |it| format!("{before} {it}"));

        let score = match step.score {
            Some(Score::UpperBound(bound)) => format!("at most {}", in_figures(bound)),
            Some(Score::LowerBound(bound)) => format!("at least {}", in_figures(bound)),
            Some(other) => other.to_string(),
            None => "unknown".into(),
        };

        match step.event {
            Event::Enter => format!("Enter {name}, where {side} moves{}.", window(", with")),
            Event::Leaf => format!("Reach {name}, which is worth {score}."),
            Event::Estimate => {
                format!("Stop at {name}, the depth limit: the heuristic gives {score}.")
            }
            Event::BackUp(child, is_best, value) => {
                let offer = self.nodes[child].score.map_or(value, Score::number);
                let (offer, value, window) = (in_figures(offer), in_figures(value), window(":"));
                let good = if side == Side::Max { "high" } else { "low" };

                if is_best {
                    format!("{side} at {name} takes {value}, the {good}est so far{window}.")
                } else {
                    format!("{side} at {name} keeps {value}, since {offer} is no {good}er.")
                }
            }
            Event::Cut(window, skipped) => self.narrate_cut(step.node, window, skipped),
            Event::Leave if node.folded == 0 => format!("Leave {name}, which is worth {score}."),
            Event::Leave => {
                let folded = counted(node.folded, "folded node");
                format!("Leave {name}, which is worth {score} after {folded}.")
            }
        }
    }

    fn narrate_cut(&self, node: usize, window: Window, skipped: usize) -> String {
        let (alpha, beta) = (in_figures(window.alpha), in_figures(window.beta));
        let gain = match self.nodes[node].side {
            Side::Min => format!("at most {beta} here and already has {alpha} elsewhere"),
            Side::Max => format!("at least {alpha} here and MIN can hold it to {beta} elsewhere"),
        };

        let children = &self.nodes[node].children;
        let skipped = if skipped <= children.len().min(MAX_NAMED) {
            let skipped = &children[children.len() - skipped..];
            let names: Vec<String> = skipped.iter().map(|&child| self.name(child)).collect();
            names.join(", ")
        } else if skipped == 1 {
            "the last move".into()
        } else {
            format!("the last {skipped} moves")
        };

        let (name, reason) = (self.title(node), window.as_cut());
        format!("Cut at {name}, as {reason}: MAX gets {gain}. Skip {skipped}.")
    }

    /// What to call a node: its own name, `root`, or the moves that lead to it, such as `2→1`.
    pub(crate) fn name(&self, number: usize) -> String {
        let node = &self.nodes[number];
        if node.name.is_some() || node.parent.is_none() {
            return node.name.clone().unwrap_or("root".into());
        }

        let ancestry = std::iter::successors(Some(node), |it| Some(&self.nodes[it.parent?]));
        let mut moves: Vec<&str> = (ancestry.take(node.depth.min(MAX_MOVES)))
            .map(|it| it.action_name.as_str())
            .collect();

        if node.depth > MAX_MOVES {
            moves.push("…");
        }
        moves.reverse();
        moves.join("→")
    }

    fn title(&self, number: usize) -> String {
        let node = &self.nodes[number];

        match (&node.name, node.parent) {
            (None, None) => "the root".into(),
            _ if node.utility.is_some() => format!("leaf {}", self.name(number)),
            (Some(name), _) => name.clone(),
            (None, _) => format!("node {}", self.name(number)),
        }
    }
}
