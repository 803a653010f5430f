//! Monte Carlo tree search: grow a tree towards the moves that do well in random games.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Decision, Game, Node, Rng, Score, SearchError, Side, Trace, in_figures};
use crate::limits::{Limits, Undecided};

const PLAYOUTS_BETWEEN_CLOCK_CHECKS: u32 = 256;

/// Monte Carlo tree search, with the UCT rule and uniformly random playouts.
#[derive(Clone, Debug)]
pub struct Uct {
    playouts: u32,
    /// c in the rule `mean + c √(ln N / n)`, for utilities from −1 to 1. The default is √2.
    pub exploration: f64,
    /// A seed gives the same result every time.
    pub seed: u64,
    /// The search gives up at these.
    pub limits: Limits,
}

impl Uct {
    /// A search of this many playouts, and at least one.
    pub fn new(playouts: u32) -> Self {
        Self {
            playouts: playouts.max(1),
            exploration: std::f64::consts::SQRT_2,
            seed: 0,
            limits: Limits::default(),
        }
    }

    /// Plays all the playouts from the game's initial state.
    pub fn run<'a, G: Game>(&self, game: &'a G) -> Result<Sampling<'a, G>, SearchError> {
        self.narrate(game, None)
    }

    /// The same as [`run`](Self::run), and tells `listener` about each playout in a sentence.
    pub(crate) fn narrate<'a, G: Game>(
        &self,
        game: &'a G,
        mut listener: Option<&mut dyn FnMut(String)>,
    ) -> Result<Sampling<'a, G>, SearchError> {
        let deadline = self.limits.start();
        let utilities = game.utility_range();

        let mut tree = Sampling {
            game,
            nodes: vec![Tally::new(None)],
            max_nodes: (self.limits.bytes() / size_of::<Tally<G::Action>>()).min(u32::MAX as usize),
            path: Vec::new(),
            exploration: self.exploration * (utilities.end() - utilities.start()) / 2.0,
            rng: Rng::new(self.seed),
        };

        for playout in 0..self.playouts {
            if playout.is_multiple_of(PLAYOUTS_BETWEEN_CLOCK_CHECKS) {
                deadline.check()?;
            }

            let state = tree.descend()?;
            let result = game.playout(&state, &mut tree.rng);
            tree.back_up(result)?;

            if let Some(listener) = &mut listener {
                listener(tree.narration(result));
            }
        }
        Ok(tree)
    }
}

/// A node of the growing tree: the move that leads to it, and how its playouts went.
struct Tally<A> {
    action: Option<A>,
    visits: u32,
    /// The mean result, for MAX.
    mean: f64,
    /// 1 / √visits. It is read far more often than it changes.
    uncertainty: f32,
    children: Range<u32>,
}

impl<A> Tally<A> {
    fn new(action: Option<A>) -> Self {
        Self {
            action,
            visits: 0,
            mean: 0.0,
            uncertainty: 0.0,
            children: 0..0,
        }
    }

    fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}

/// The tree that a [`Uct`] search grows, and so its result.
pub struct Sampling<'a, G: Game> {
    game: &'a G,
    /// The root comes first, and each node's children lie side by side.
    nodes: Vec<Tally<G::Action>>,
    max_nodes: usize,
    /// The nodes that the current playout went through.
    path: Vec<usize>,
    exploration: f64,
    rng: Rng,
}

impl<G: Game> Sampling<'_, G> {
    /// Goes down from the root to a node that is new or terminal, and gives its state.
    fn descend(&mut self) -> Result<G::State, SearchError> {
        let mut state = self.game.initial_state();
        let mut node = 0;
        self.path.clear();
        self.path.push(node);

        while !self.game.is_terminal(&state) {
            if self.nodes[node].children.is_empty() {
                self.expand(node, &state)?;
            }

            node = self.select(node, self.game.to_move(&state));
            self.path.push(node);

            state = self.game.result(&state, self.action_to(node));
            if self.nodes[node].visits == 0 {
                break;
            }
        }
        Ok(state)
    }

    /// Gives a node its children, shuffled so that no move gains from coming first.
    fn expand(&mut self, node: usize, state: &G::State) -> Result<(), SearchError> {
        let first = self.nodes.len();

        for (earlier, action) in self.game.actions(state).enumerate() {
            if self.nodes.len() >= self.max_nodes {
                return Err(Undecided::Memory.into());
            }

            self.nodes.push(Tally::new(Some(action)));
            let place = self.rng.below(earlier + 1);
            self.nodes.swap(first + earlier, first + place);
        }

        if self.nodes.len() == first {
            return Err(SearchError::NoActions);
        }
        self.nodes[node].children = first as u32..self.nodes.len() as u32;
        Ok(())
    }

    /// The UCT rule: an untried child if there is one, else the one with the highest
    /// `mean + c √(ln N / n)`, where the parent has N visits and the child has n.
    fn select(&self, node: usize, side: Side) -> usize {
        let parent = &self.nodes[node];
        let weight = self.exploration * f64::from((parent.visits as f32).ln().sqrt());

        let mut best = parent.children().start;
        let mut best_bound = f64::NEG_INFINITY;

        for (index, child) in parent.children().zip(&self.nodes[parent.children()]) {
            if child.visits == 0 {
                return index;
            }

            let bound = side.sign() * child.mean + weight * f64::from(child.uncertainty);
            if bound > best_bound {
                (best, best_bound) = (index, bound);
            }
        }
        best
    }

    fn back_up(&mut self, result: f64) -> Result<(), SearchError> {
        if !result.is_finite() {
            return Err(SearchError::NotANumber);
        }

        for &index in &self.path {
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.mean += (result - node.mean) / f64::from(node.visits);
            node.uncertainty = (node.visits as f32).sqrt().recip();
        }
        Ok(())
    }

    fn narration(&self, result: f64) -> String {
        let (number, result) = (self.nodes[0].visits, in_figures(result));
        let name = |&node: &usize| self.game.action_name(self.action_to(node));
        let moves: Vec<String> = self.path[1..].iter().map(name).collect();

        let [_, first, ..] = self.path[..] else {
            return format!("Playout {number}: the game is over, and worth {result}.");
        };
        let Tally { visits, mean, .. } = self.nodes[first];
        let (mean, path) = (Score::Mean(mean), moves.join("→"));

        let playout = match self.nodes[self.path[moves.len()]].visits {
            1 => format!("add {path} and play on at random"),
            _ => format!("return to the leaf {path}"),
        };
        format!(
            "Playout {number}: {playout}, which gives {result}. Move {}: visits {visits}, mean {mean}.",
            moves[0]
        )
    }

    fn action_to(&self, child: usize) -> &G::Action {
        let action = self.nodes[child].action.as_ref();
        action.expect("only the root has no action")
    }

    /// The move with the most visits, and among those the best mean. `None` if the game is over.
    pub(crate) fn best(&self) -> Option<&G::Action> {
        self.favourite().action.as_ref()
    }

    /// The most visited move, with its mean result as the value, and the nodes that playouts reached.
    pub fn decision(&self) -> Decision<G::Action> {
        let favourite = self.favourite();

        Decision {
            value: favourite.mean,
            best: favourite.action.clone(),
            nodes: self.nodes.iter().filter(|node| node.visits > 0).count() as u64,
            is_exact: favourite.action.is_none(),
        }
    }

    /// The visited nodes, with each node's best child first, for as many whole levels as fit in
    /// `max_nodes` nodes. The levels below are folded. The trace has no steps.
    pub fn trace(&self, max_nodes: usize) -> Trace {
        let sizes = self.subtree_sizes();
        let mut trace = Trace::default();
        let mut waiting = VecDeque::from([(0, self.game.initial_state(), None, true)]);

        while let Some((index, state, parent, is_chosen)) = waiting.pop_front() {
            let tally = &self.nodes[index];
            let mut node = Node::new(self.game, &state);
            node.score = Some(Score::Mean(tally.mean));
            node.visits = Some(tally.visits);
            node.is_chosen = is_chosen;

            if let Some(action) = &tally.action {
                node.set_action(self.game, action);
            }

            let side = node.side;
            let id = trace.push(node, parent);

            // Past the limit, the level that was begun is finished, so that it can be folded whole.
            if trace.nodes.len() > max_nodes {
                trace.nodes[id].folded = sizes[index] - 1;
                continue;
            }

            for (rank, child) in self.ranked_children(index, side).into_iter().enumerate() {
                let after = self.game.result(&state, self.action_to(child));
                waiting.push_back((child, after, Some(id), is_chosen && rank == 0));
            }
        }

        trace.decision = self.decision().map(|it| self.game.action_number(it));
        trace.fit(max_nodes);
        trace
    }

    /// The root's best child, or the root itself if it has none.
    fn favourite(&self) -> &Tally<G::Action> {
        let side = self.game.to_move(&self.game.initial_state());
        &self.nodes[self.ranked_children(0, side).first().copied().unwrap_or(0)]
    }

    fn ranked_children(&self, node: usize, side: Side) -> Vec<usize> {
        let is_visited = |&child: &usize| self.nodes[child].visits > 0;
        let mut children = Vec::from_iter(self.nodes[node].children().filter(is_visited));

        children.sort_by(|&left, &right| {
            let (left, right) = (&self.nodes[left], &self.nodes[right]);
            let by_mean = (side.sign() * right.mean).total_cmp(&(side.sign() * left.mean));
            right.visits.cmp(&left.visits).then(by_mean)
        });
        children
    }

    fn subtree_sizes(&self) -> Vec<u64> {
        let mut sizes = vec![0; self.nodes.len()];

        // Children lie after their parent.
        for (index, tally) in self.nodes.iter().enumerate().rev() {
            let below: u64 = sizes[tally.children()].iter().sum();
            sizes[index] = u64::from(tally.visits > 0) + below;
        }
        sizes
    }
}
