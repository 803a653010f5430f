//! A recorded search: its nodes, and the steps that led to their values.

mod narration;
mod node;
mod recorder;
mod step;

pub use node::{Cut, Node};
pub(super) use recorder::Recorder;
pub use step::{Event, Step};

use super::Decision;

/// A recorded search over states `S` and actions `A`. Nodes are known by their place in
/// [`nodes`](Self::nodes).
///
/// To show the search as it stood after some step, take each node's last step up to there.
#[derive(Clone, Debug)]
pub struct Trace<S, A> {
    pub(super) nodes: Vec<Node<S, A>>,
    steps: Vec<Step>,
    pruned_leaves: Vec<f64>,
    decision: Decision<A>,
}

impl<S, A> Trace<S, A> {
    pub(super) fn new(decision: Decision<A>) -> Self {
        Self {
            nodes: Vec::new(),
            steps: Vec::new(),
            pruned_leaves: Vec::new(),
            decision,
        }
    }

    /// What the whole search concluded, folded parts included.
    pub fn decision(&self) -> &Decision<A> {
        &self.decision
    }

    /// The nodes as the search left them. The root is first, and a parent precedes its children.
    pub fn nodes(&self) -> &[Node<S, A>] {
        &self.nodes
    }

    /// What happened at those nodes, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The utilities of all the leaves below cuts, from left to right, folded ones included.
    /// It is empty unless the game [is written out](super::Game::is_written_out).
    pub fn pruned_leaves(&self) -> &[f64] {
        &self.pruned_leaves
    }

    /// The depth of the deepest node.
    pub fn depth(&self) -> usize {
        self.nodes.iter().map(Node::depth).max().unwrap_or(0)
    }

    /// How many nodes there are at each depth, from the root down.
    fn level_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.depth() + 1];

        for node in &self.nodes {
            sizes[node.depth] += 1;
        }
        sizes
    }

    /// What to call a node: its own name, `root`, or the moves that lead to it, such as `2→1`.
    ///
    /// # Panics
    /// If there is no such node.
    pub fn name(&self, node: usize) -> String {
        const MAX_MOVES: usize = 12;

        if let Some(name) = self.nodes[node].name() {
            return name.into();
        }

        let mut moves: Vec<&str> = std::iter::successors(Some(node), |&id| self.nodes[id].parent)
            .map_while(|id| self.nodes[id].action_name())
            .take(MAX_MOVES)
            .collect();

        if moves.is_empty() {
            return "root".into();
        }
        if self.nodes[node].depth > MAX_MOVES {
            moves.push("…");
        }
        moves.reverse();
        moves.join("→")
    }

    /// Drops the nodes and the steps below `depth`, and counts those nodes as
    /// [folded](Node::folded). The nodes that stay are numbered afresh.
    pub fn fold(&mut self, depth: usize) {
        self.fold_and_renumber(depth);
    }

    /// Gives each old node's new number, if it stays.
    fn fold_and_renumber(&mut self, depth: usize) -> Vec<Option<usize>> {
        let mut numbers = Vec::with_capacity(self.nodes.len());
        // For each old node: itself if it stays, else its ancestor that does.
        let mut holders: Vec<usize> = Vec::with_capacity(self.nodes.len());

        for mut node in std::mem::take(&mut self.nodes) {
            let parent = node.parent.map(|parent| holders[parent]);

            if let Some(holder) = parent.filter(|_| node.depth > depth) {
                self.nodes[holder].absorb(node.is_pruned, 1 + node.folded);
                holders.push(holder);
                numbers.push(None);
            } else {
                node.children.clear();
                let number = self.push(node, parent);
                holders.push(number);
                numbers.push(Some(number));
            }
        }

        self.steps.retain_mut(|step| step.renumber(&numbers));
        numbers
    }

    /// Folds the deepest levels until at most `max_nodes` nodes, or only the root, are left.
    pub fn fit(&mut self, max_nodes: usize) {
        self.fold(self.depth_that_fits(max_nodes));
    }

    /// The greatest depth down to which there are at most `max_nodes` nodes, or else 0.
    fn depth_that_fits(&self, max_nodes: usize) -> usize {
        let mut total = 0;
        let fits = |size: &usize| {
            total += size;
            total <= max_nodes
        };

        let levels = self.level_sizes().into_iter().take_while(fits).count();
        levels.saturating_sub(1)
    }

    pub(super) fn push(&mut self, mut node: Node<S, A>, parent: Option<usize>) -> usize {
        let number = self.nodes.len();
        node.parent = parent;

        if let Some(parent) = parent {
            node.depth = self.nodes[parent].depth + 1;
            self.nodes[parent].children.push(number);
        }
        self.nodes.push(node);
        number
    }

    pub(super) fn mark_chosen_path(&mut self) {
        let mut next = Some(0);

        while let Some(number) = next {
            let node = &mut self.nodes[number];
            node.is_chosen = true;
            next = node
                .best_child
                .and_then(|place| node.children.get(place).copied());
        }
    }
}
