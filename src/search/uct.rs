//! Monte Carlo tree search: grow a tree towards the moves that do well in random games.

use super::sampling::Tally;
use super::{Game, Rng, Sampling, Score, SearchError, Side, in_figures};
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

        let mut tree = Tree {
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
        let tallies = tree.nodes;
        Ok(Sampling { game, tallies })
    }
}

struct Tree<'a, G: Game> {
    game: &'a G,
    /// The root comes first, and each node's children lie side by side.
    nodes: Vec<Tally<G::Action>>,
    max_nodes: usize,
    /// The nodes that the current playout went through.
    path: Vec<usize>,
    exploration: f64,
    rng: Rng,
}

impl<G: Game> Tree<'_, G> {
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

            let child = &self.nodes[node];
            let action = child.action.as_ref().expect("only the root has no action");
            state = self.game.result(&state, action);

            if child.visits == 0 {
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
        let moves: Vec<String> = (self.path.iter())
            .filter_map(|&node| self.nodes[node].action.as_ref())
            .map(|action| self.game.action_name(action))
            .collect();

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
}
