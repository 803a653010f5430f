//! Monte Carlo tree search: grow a tree towards the moves that do well in random games.

use super::score::written;
use super::tally::Tally;
use super::{Dice, Game, Sampling, Score, SearchError, Side};
use crate::limits::{Limits, Undecided};

const PLAYOUTS_BETWEEN_CLOCK_CHECKS: u32 = 256;

/// Monte Carlo tree search, with the UCT rule and uniformly random playouts.
///
/// A seed gives the same result every time.
#[derive(Clone, Debug)]
pub struct Uct {
    playouts: u32,
    exploration: f64,
    seed: u64,
    limits: Limits,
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

    /// Sets c in the rule `mean + c √(ln N / n)`, for utilities from −1 to 1. The default is √2.
    #[must_use]
    pub fn with_exploration(self, exploration: f64) -> Self {
        Self {
            exploration,
            ..self
        }
    }

    /// Sets the seed. The default is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives up at these limits, in place of the default ones.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Plays all the playouts from the game's initial state.
    ///
    /// # Errors
    /// If the search reaches a limit first, or the game breaks its contract.
    pub fn run<'a, G: Game>(&self, game: &'a G) -> Result<Sampling<'a, G>, SearchError> {
        self.grow(game, |_, _| {})
    }

    /// The same as [`run`](Self::run), and tells `listener` about each playout in a sentence.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn narrate<'a, G: Game>(
        &self,
        game: &'a G,
        mut listener: impl FnMut(String),
    ) -> Result<Sampling<'a, G>, SearchError> {
        self.grow(game, |tree, result| listener(tree.narration(result)))
    }

    fn grow<'a, G: Game>(
        &self,
        game: &'a G,
        mut after_playout: impl FnMut(&Tree<'a, G>, f64),
    ) -> Result<Sampling<'a, G>, SearchError> {
        let deadline = self.limits.start();
        let utilities = game.utility_range();

        let mut tree = Tree {
            game,
            nodes: vec![Tally::new(None)],
            max_nodes: (self.limits.bytes() / size_of::<Tally<G::Action>>()).min(u32::MAX as usize),
            path: Vec::new(),
            exploration: self.exploration * (utilities.end() - utilities.start()) / 2.0,
            dice: Dice::new(self.seed),
        };

        for playout in 0..self.playouts {
            if playout.is_multiple_of(PLAYOUTS_BETWEEN_CLOCK_CHECKS) {
                deadline.check()?;
            }

            let state = tree.descend()?;
            let result = game.playout(&state, &mut tree.dice);
            tree.back_up(result)?;
            after_playout(&tree, result);
        }
        Ok(Sampling::new(game, tree.nodes))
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
    dice: Dice,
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
            let place = self.dice.below(earlier + 1);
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
        let mut best_promise = f64::NEG_INFINITY;

        for (index, child) in parent.children().zip(&self.nodes[parent.children()]) {
            if child.visits == 0 {
                return index;
            }

            let promise = side.sign() * child.mean + weight * f64::from(child.doubt);
            if promise > best_promise {
                (best, best_promise) = (index, promise);
            }
        }
        best
    }

    /// Counts the playout's result at every node on its path.
    fn back_up(&mut self, result: f64) -> Result<(), SearchError> {
        if !result.is_finite() {
            return Err(SearchError::NotANumber);
        }

        for &index in &self.path {
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.mean += (result - node.mean) / f64::from(node.visits);
            node.doubt = (node.visits as f32).sqrt().recip();
        }
        Ok(())
    }

    fn narration(&self, result: f64) -> String {
        let (number, result) = (self.nodes[0].visits, written(result));
        let moves: Vec<String> = self
            .path
            .iter()
            .filter_map(|&node| self.nodes[node].action.as_ref())
            .map(|action| self.game.action_name(action))
            .collect();

        let [_, first, ..] = self.path[..] else {
            return format!("Playout {number}: the game is over, and worth {result}.");
        };
        let (visits, mean) = (
            self.nodes[first].visits,
            Score::Mean(self.nodes[first].mean),
        );
        let path = moves.join("→");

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
