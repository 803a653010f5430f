//! The tree that a Monte Carlo search has grown.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Decision, Game, Node, Score, Side, Trace};

/// A node of the growing tree: the move that leads to it, and how its playouts went.
pub(super) struct Tally<A> {
    pub(super) action: Option<A>,
    pub(super) visits: u32,
    /// The mean result, for MAX.
    pub(super) mean: f64,
    /// 1 / √visits. It is read far more often than it changes.
    pub(super) uncertainty: f32,
    pub(super) children: Range<u32>,
}

impl<A> Tally<A> {
    pub(super) fn new(action: Option<A>) -> Self {
        Self {
            action,
            visits: 0,
            mean: 0.0,
            uncertainty: 0.0,
            children: 0..0,
        }
    }

    pub(super) fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}

/// The result of a [`Uct`](super::Uct) search.
pub struct Sampling<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) tallies: Vec<Tally<G::Action>>,
}

impl<G: Game> Sampling<'_, G> {
    /// The move with the most visits, and among those the best mean. `None` if the game is over.
    pub(crate) fn best(&self) -> Option<&G::Action> {
        self.tallies[self.favourite()].action.as_ref()
    }

    /// The most visited move, with its mean result as the value, and the nodes that playouts reached.
    pub fn decision(&self) -> Decision<G::Action> {
        let favourite = &self.tallies[self.favourite()];

        Decision {
            value: favourite.mean,
            best: favourite.action.clone(),
            nodes: self.tallies.iter().filter(|node| node.visits > 0).count() as u64,
            is_exact: favourite.action.is_none(),
        }
    }

    /// The visited nodes, with each node's best child first, for as many whole levels as fit in
    /// `max_nodes` nodes. The levels below are folded. The trace has no steps.
    pub fn trace(&self, max_nodes: usize) -> Trace {
        let sizes = self.subtree_sizes();
        let mut trace = Trace::default();
        let mut waiting = VecDeque::from([(0, self.game.initial_state(), None)]);

        while let Some((index, state, parent)) = waiting.pop_front() {
            let tally = &self.tallies[index];
            let mut node = Node::new(self.game, &state);
            node.score = Some(Score::Mean(tally.mean));
            node.visits = Some(tally.visits);
            node.folded = sizes[index] - 1;

            if let Some(action) = &tally.action {
                node.set_action(self.game, action);
            }

            let side = node.side;
            let id = trace.push(node, parent);

            // Past the limit, the level that was begun is finished, so that it can be folded whole.
            if trace.nodes.len() > max_nodes {
                continue;
            }

            for child in self.ranked_children(index, side) {
                let action = self.tallies[child].action.as_ref();
                let action = action.expect("only the root has no action");
                waiting.push_back((child, self.game.result(&state, action), Some(id)));

                trace.nodes[id].folded -= sizes[child];
                trace.nodes[id].best_child = Some(0);
            }
        }

        trace.decision = self.decision().map(|it| self.game.action_number(it));
        trace.fit(max_nodes);
        trace.mark_chosen_path();
        trace
    }

    /// The root's best child, or the root itself if it has none.
    fn favourite(&self) -> usize {
        let side = self.game.to_move(&self.game.initial_state());
        self.ranked_children(0, side).first().copied().unwrap_or(0)
    }

    fn ranked_children(&self, node: usize, side: Side) -> Vec<usize> {
        let is_visited = |&child: &usize| self.tallies[child].visits > 0;
        let mut children = Vec::from_iter(self.tallies[node].children().filter(is_visited));

        children.sort_by(|&left, &right| {
            let (left, right) = (&self.tallies[left], &self.tallies[right]);
            let by_mean = (side.sign() * right.mean).total_cmp(&(side.sign() * left.mean));
            right.visits.cmp(&left.visits).then(by_mean)
        });
        children
    }

    fn subtree_sizes(&self) -> Vec<u64> {
        let mut sizes = vec![0; self.tallies.len()];

        // Children lie after their parent.
        for (index, tally) in self.tallies.iter().enumerate().rev() {
            let below: u64 = sizes[tally.children()].iter().sum();
            sizes[index] = u64::from(tally.visits > 0) + below;
        }
        sizes
    }
}
