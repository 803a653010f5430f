//! Setting up and running minimax or alpha-beta.

use super::alphabeta::alpha_beta;
use super::minimax::minimax;
use super::recorder::Recorder;
use super::walk::{Best, Search, Walk};
use super::{Decision, Event, Game, SearchError, Side, Trace, Window};
use crate::limits::Limits;

impl<'a, G: Game> Search<'a, G> {
    /// Plain minimax, which visits every node.
    pub fn minimax(game: &'a G) -> Self {
        Self {
            game,
            prunes: false,
            depth: usize::MAX,
            heuristic: Box::new(|_| 0.0),
            limits: Limits::default(),
            max_nodes: u64::MAX,
            recorded_depth: usize::MAX,
        }
    }

    /// Alpha-beta, which cuts when α ≥ β. It finds the same value and move as minimax.
    pub fn alpha_beta(game: &'a G) -> Self {
        Self {
            prunes: true,
            ..Self::minimax(game)
        }
    }

    /// Looks only `depth` moves ahead, and at least one. Where the game is not over by then,
    /// `heuristic` estimates what the state is worth to MAX.
    pub fn with_depth(mut self, depth: usize, heuristic: impl Fn(&G::State) -> f64 + 'a) -> Self {
        (self.depth, self.heuristic) = (depth.max(1), Box::new(heuristic));
        self
    }

    /// Finds the value and the first best move.
    pub fn run(&self) -> Result<Decision<G::Action>, SearchError> {
        self.decide(&mut self.walk())
    }

    /// Runs the whole search, and records as many whole levels of it as fit in `max_nodes` nodes.
    /// The levels below are folded: counted, but not listed.
    pub fn record(&self, max_nodes: usize) -> Result<Trace, SearchError> {
        let mut walk = self.walk();
        walk.recorder = Some(Recorder::new(self.game, self.recorded_depth, max_nodes));

        let decision = self.decide(&mut walk)?;
        let mut trace = walk.recorder.expect("it was set above").trace;
        trace.decision = decision.map(|action| self.game.action_number(action));

        // Seen from the end, the first child to be a node's best so far is its best of all.
        let mut chosen = 0;
        for step in trace.steps.iter().rev() {
            if let Event::BackUp(child, true, _) = step.event
                && step.node == chosen
            {
                trace.nodes[child].is_chosen = true;
                chosen = child;
            }
        }
        Ok(trace)
    }

    /// Every move that is as good as the best one, in the game's order.
    pub fn best_actions(&self) -> Result<Vec<G::Action>, SearchError> {
        let root = self.game.initial_state();
        if self.game.is_terminal(&root) {
            return Ok(Vec::new());
        }

        let mut walk = self.walk();
        walk.enter(&root, None)?;

        let side = self.game.to_move(&root);
        let (mut best, mut tried) = (Best::none_yet(side), Vec::new());

        for action in self.game.actions(&root) {
            // A window that is a hair wider than usual tells a tie from a worse move.
            let mut window = Window::OPEN;
            match side {
                Side::Max => window.alpha = best.value.next_down(),
                Side::Min => window.beta = best.value.next_up(),
            }

            let child = self.game.result(&root, &action);
            let value = self.search(&child, window, &mut walk)?.value;

            best.keep_if_better(value, &action);
            tried.push((action, value));
        }

        let best = walk.leave(best)?.value;
        let ties = tried.into_iter().filter(|&(_, value)| value == best);
        Ok(ties.map(|(action, _)| action).collect())
    }

    fn walk(&self) -> Walk<'_, G> {
        Walk {
            search: self,
            deadline: self.limits.start(),
            path_length: 0,
            nodes: 0,
            used_heuristic: false,
            recorder: None,
        }
    }

    fn decide(&self, walk: &mut Walk<'_, G>) -> Result<Decision<G::Action>, SearchError> {
        let best = self.search(&self.game.initial_state(), Window::OPEN, walk)?;

        Ok(Decision {
            value: best.value,
            best: best.action,
            nodes: walk.nodes,
            is_exact: !walk.used_heuristic,
        })
    }

    fn search(
        &self,
        state: &G::State,
        window: Window,
        walk: &mut Walk<'_, G>,
    ) -> Result<Best<G::Action>, SearchError> {
        if self.prunes {
            alpha_beta(self.game, state, window, walk)
        } else {
            minimax(self.game, state, walk)
        }
    }
}
