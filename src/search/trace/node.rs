//! One node of a recorded search.

use std::fmt;

use crate::search::score::written;
use crate::search::{Game, Score, Side, Window};

/// A node of a [`Trace`](super::Trace), as the search left it.
#[derive(Clone, Debug)]
pub struct Node<S, A> {
    state: S,
    name: Option<String>,
    action: Option<(A, String)>,
    side: Side,
    is_terminal: bool,
    pub(super) parent: Option<usize>,
    pub(super) children: Vec<usize>,
    pub(super) depth: usize,
    pub(super) is_pruned: bool,
    pub(super) is_chosen: bool,
    pub(super) is_estimated: bool,
    pub(super) utility: Option<f64>,
    pub(super) window: Option<Window>,
    pub(super) cut: Option<Cut>,
    pub(in crate::search) score: Option<Score>,
    pub(in crate::search) visits: Option<u32>,
    pub(in crate::search) folded: u64,
    /// The best child's place among the children.
    pub(in crate::search) best_child: Option<usize>,
}

impl<S: Clone, A: Clone> Node<S, A> {
    pub(in crate::search) fn new(game: &impl Game<State = S>, state: &S) -> Self {
        Self {
            state: state.clone(),
            name: game.state_name(state),
            action: None,
            side: game.to_move(state),
            is_terminal: game.is_terminal(state),
            parent: None,
            children: Vec::new(),
            depth: 0,
            is_pruned: false,
            is_chosen: false,
            is_estimated: false,
            utility: None,
            window: None,
            cut: None,
            score: None,
            visits: None,
            folded: 0,
            best_child: None,
        }
    }

    pub(in crate::search) fn set_action(&mut self, game: &impl Game<Action = A>, action: &A) {
        self.action = Some((action.clone(), game.action_name(action)));
    }
}

impl<S, A> Node<S, A> {
    /// The game's state here.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// The node above, or `None` for the root.
    pub fn parent(&self) -> Option<usize> {
        self.parent
    }

    /// The move from the parent to this node.
    pub fn action(&self) -> Option<&A> {
        self.action.as_ref().map(|(action, _)| action)
    }

    /// What the game calls that move.
    pub fn action_name(&self) -> Option<&str> {
        self.action.as_ref().map(|(_, name)| name.as_str())
    }

    /// How many moves lie between the root and this node: its path cost.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The game's name for this state, if it has one. It may be a user's text.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The side to move.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The recorded nodes below, from left to right.
    pub fn children(&self) -> &[usize] {
        &self.children
    }

    /// Whether the game is over here.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether the depth limit was reached here, so that the score is the heuristic's.
    pub fn is_estimated(&self) -> bool {
        self.is_estimated
    }

    /// Whether a cut kept the search from visiting this node.
    pub fn is_pruned(&self) -> bool {
        self.is_pruned
    }

    /// Whether the node lies on the path that both sides choose.
    pub fn is_chosen(&self) -> bool {
        self.is_chosen
    }

    /// What the search found out about the value. A pruned node has none.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// The number on a pruned leaf of a written tree, which the search never looked at.
    pub fn unseen_utility(&self) -> Option<f64> {
        self.utility
    }

    /// α and β when alpha-beta left the node. Leaves have none.
    pub fn window(&self) -> Option<Window> {
        self.window
    }

    /// The cut that skipped the node's last children, if there was one.
    pub fn cut(&self) -> Option<Cut> {
        self.cut
    }

    /// How many playouts went through the node, in a Monte Carlo search.
    pub fn visits(&self) -> Option<u32> {
        self.visits
    }

    /// How many visited nodes below this one are left out of the trace, apart from those that
    /// its recorded children count. For a pruned node: how many pruned ones.
    pub fn folded(&self) -> u64 {
        self.folded
    }

    pub(super) fn absorb(&mut self, are_pruned: bool, count: u64) {
        if are_pruned == self.is_pruned {
            self.folded += count;
        }
    }
}

/// Where alpha-beta stopped trying a node's moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub(super) window: Window,
    pub(super) skipped: usize,
}

impl Cut {
    /// α and β at the moment of the cut.
    pub fn window(self) -> Window {
        self.window
    }

    /// How many moves were skipped: at least one.
    pub fn skipped(self) -> usize {
        self.skipped
    }
}

/// Prints the reason: `α=3 ≥ β=2`.
impl fmt::Display for Cut {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (alpha, beta) = (written(self.window.alpha), written(self.window.beta));
        write!(formatter, "α={alpha} ≥ β={beta}")
    }
}
