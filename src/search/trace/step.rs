//! The steps of a recorded search.

use super::Cut;
use crate::search::{Score, Window};

/// One thing that happened at a node, and how the node stood afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub(super) node: usize,
    pub(super) event: Event,
    pub(super) score: Option<Score>,
    pub(super) window: Option<Window>,
}

/// What happened in a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The search came to a node whose moves it will try.
    Enter,
    /// The search came to a terminal node, and read its utility.
    Leaf,
    /// The search came to the depth limit, and asked the heuristic.
    Estimate,
    /// A child handed its value up.
    #[non_exhaustive]
    BackUp {
        /// The child.
        child: usize,
        /// Whether it is the best child so far.
        is_best: bool,
        /// The best value so far.
        value: f64,
    },
    /// The node's remaining children, and all below them, are pruned.
    Cut(Cut),
    /// The node is done.
    Leave,
}

impl Event {
    /// One word for the event: `enter`, `leaf`, `estimate`, `backup`, `cut` or `leave`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Enter => "enter",
            Self::Leaf => "leaf",
            Self::Estimate => "estimate",
            Self::BackUp { .. } => "backup",
            Self::Cut(_) => "cut",
            Self::Leave => "leave",
        }
    }
}

impl Step {
    /// The node where it happened.
    pub fn node(&self) -> usize {
        self.node
    }

    /// What happened.
    pub fn event(&self) -> Event {
        self.event
    }

    /// What is known about the node's value after this step.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// The node's α and β after this step. Leaves have none, and nor has minimax.
    pub fn window(&self) -> Option<Window> {
        self.window
    }

    /// Follows a fold, and tells whether the step's nodes are still there.
    pub(super) fn renumber(&mut self, numbers: &[Option<usize>]) -> bool {
        let follow = |node: &mut usize| numbers[*node].map(|number| *node = number).is_some();

        match &mut self.event {
            Event::BackUp { child, .. } => follow(child) && follow(&mut self.node),
            _ => follow(&mut self.node),
        }
    }
}
