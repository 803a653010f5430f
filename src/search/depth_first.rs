//! Setting up and running minimax or alpha-beta.

use super::alphabeta::alpha_beta;
use super::minimax::minimax;
use super::recorder::Recorder;
use super::walk::{Best, Horizon, Walk};
use super::{Decision, Game, SearchError, Side, Trace, Window};
use crate::limits::Limits;

/// Minimax or alpha-beta on a game, from its initial state, trying the moves in their order.
///
/// ```
/// use dooz::game::{Board, Position};
/// use dooz::search::{BoardGame, Search};
///
/// let game = BoardGame::new(Position::start(Board::classic()));
/// assert_eq!(Search::alpha_beta(&game).run()?.nodes, 18_297);
///
/// let short = Search::alpha_beta(&game).with_depth(2, |position| game.open_lines(position));
/// assert_eq!(short.run()?.best().map(|cell| cell.number()), Some(5));
/// # Ok::<(), dooz::search::SearchError>(())
/// ```
pub struct Search<'a, G: Game> {
    game: &'a G,
    prunes: bool,
    horizon: Option<Horizon<'a, G::State>>,
    limits: Limits,
    /// The search gives up if it needs more nodes than this.
    pub(crate) max_nodes: u64,
    /// A trace folds all below this depth, even if it fits.
    pub(crate) recorded_depth: usize,
}

impl<'a, G: Game> Search<'a, G> {
    /// Plain minimax, which visits every node.
    pub fn minimax(game: &'a G) -> Self {
        Self {
            game,
            prunes: false,
            horizon: None,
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
    #[must_use]
    pub fn with_depth(mut self, depth: usize, heuristic: impl Fn(&G::State) -> f64 + 'a) -> Self {
        self.horizon = Some(Horizon {
            depth: depth.max(1),
            heuristic: Box::new(heuristic),
        });
        self
    }

    /// Gives up at these limits, in place of the default ones.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Finds the value and the first best move.
    ///
    /// # Errors
    /// If the search reaches a limit, or the game breaks its contract.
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
        trace.mark_chosen_path();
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
        let mut best_value = side.worst();
        let mut best_actions = Vec::new();

        for action in self.game.actions(&root) {
            // A window that is a hair wider than usual tells a tie from a worse move.
            let mut window = Window::OPEN;
            match side {
                Side::Max => window.alpha = best_value.next_down(),
                Side::Min => window.beta = best_value.next_up(),
            }

            let child = self.game.result(&root, &action);
            let value = self.search(&child, window, &mut walk)?.value;

            if side.prefers(value, best_value) {
                best_value = value;
                best_actions.clear();
            }
            if value == best_value {
                best_actions.push(action);
            }
        }

        if best_actions.is_empty() {
            return Err(SearchError::NoActions);
        }
        Ok(best_actions)
    }

    fn walk(&self) -> Walk<'_, G> {
        Walk {
            horizon: self.horizon.as_ref(),
            deadline: self.limits.start(),
            max_nodes: self.max_nodes,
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
