//! Takes notes while minimax or alpha-beta runs.

use super::{Event, Game, Node, Score, Side, Step, Trace, Window};

/// Builds a [`Trace`], and folds its deepest level whenever it outgrows its limit.
pub(super) struct Recorder<'a, G: Game> {
    game: &'a G,
    pub(super) trace: Trace,
    max_nodes: usize,
    /// Nodes below this depth are only counted.
    max_depth: usize,
    /// The nodes from the root to the current one.
    path: Vec<Frame>,
}

struct Frame {
    /// Its number in the trace, unless it is folded.
    node: Option<usize>,
    side: Side,
    window: Option<Window>,
    children_done: usize,
    /// The value that the algorithm holds for it.
    value: f64,
    /// The children so far prove that the best of them lies from `low` to `high`.
    low: f64,
    high: f64,
}

impl Frame {
    /// The bounds that hold while some children are unseen: those could only help the mover.
    fn open_bounds(&self) -> (f64, f64) {
        match self.side {
            Side::Max => (self.low, f64::INFINITY),
            Side::Min => (f64::NEG_INFINITY, self.high),
        }
    }

    /// A value counts as exact whenever the visited leaves prove it, even outside the window.
    fn score(&self, event: Event) -> Option<Score> {
        let (low, high) = match event {
            Event::Enter | Event::BackUp(..) => self.open_bounds(),
            _ => (self.low, self.high),
        };
        let at_least = low.is_finite().then_some(Score::LowerBound(low));
        let at_most = high.is_finite().then_some(Score::UpperBound(high));

        // Of two bounds, the one that the algorithm holds is told.
        if low == high {
            Some(Score::Exact(low))
        } else if self.value == high {
            at_most.or(at_least)
        } else {
            at_least.or(at_most)
        }
    }
}

impl<'a, G: Game> Recorder<'a, G> {
    pub(super) fn new(game: &'a G, max_depth: usize, max_nodes: usize) -> Self {
        Self {
            game,
            trace: Trace::default(),
            max_nodes,
            max_depth,
            path: Vec::new(),
        }
    }

    pub(super) fn enter(&mut self, state: &G::State, window: Option<Window>) {
        self.open(state, false);
        self.frame().window = window;
        self.note(Event::Enter);
    }

    pub(super) fn leave_leaf(&mut self, value: f64) {
        let frame = self.frame();
        (frame.value, frame.low, frame.high) = (value, value, value);
        frame.window = None;

        let Some(node) = self.node() else { return };
        node.is_estimated = node.utility.is_none();
        let event = node.utility.map_or(Event::Estimate, |_| Event::Leaf);

        // Entering a leaf and reading it are told as one step.
        self.trace.steps.pop();
        self.note(event);
    }

    pub(super) fn back_up(&mut self, action: &G::Action, value: f64, window: Option<Window>) {
        let child = self.close(action);
        let frame = self.frame();
        let is_best = frame.children_done == 0 || value != frame.value;

        let better = match frame.side {
            Side::Max => f64::max,
            Side::Min => f64::min,
        };
        frame.low = better(frame.low, child.low);
        frame.high = better(frame.high, child.high);
        (frame.value, frame.window) = (value, window);
        frame.children_done += 1;

        if let Some(child) = child.node {
            self.note(Event::BackUp(child, is_best, value));
        }
    }

    pub(super) fn cut(&mut self, state: &G::State, window: Window) {
        let game = self.game;
        let mut skipped = 0;

        for action in game.actions(state).skip(self.frame().children_done) {
            self.skip(state, &action);
            skipped += 1;
        }

        // After the last child, α ≥ β saves nothing.
        if skipped == 0 {
            return;
        }

        let frame = self.frame();
        (frame.low, frame.high) = frame.open_bounds();
        self.note(Event::Cut(window, skipped));
    }

    /// Records a move that was not tried, and all below it if the game is written out.
    fn skip(&mut self, parent: &G::State, action: &G::Action) {
        let game = self.game;
        if self.path.len() > self.max_depth && !game.is_written_out() {
            return;
        }

        let state = game.result(parent, action);
        self.open(&state, true);

        if game.is_written_out() && game.is_terminal(&state) {
            self.trace.pruned_leaves.push(game.utility(&state));
        } else if game.is_written_out() {
            for action in game.actions(&state) {
                self.skip(&state, &action);
            }
        }
        self.close(action);
    }

    fn open(&mut self, state: &G::State, is_pruned: bool) {
        let node = if self.path.len() > self.max_depth {
            let holder = self.path[self.max_depth].node;
            self.trace.nodes[holder.expect("it is not folded")].absorb(is_pruned, 1);
            None
        } else {
            let mut node = Node::new(self.game, state);
            (node.is_pruned, node.is_chosen) = (is_pruned, self.path.is_empty());

            let parent = self.path.last().and_then(|frame| frame.node);
            Some(self.trace.push(node, parent))
        };

        let side = self.game.to_move(state);
        self.path.push(Frame {
            node,
            side,
            window: None,
            children_done: 0,
            value: side.worst(),
            low: side.worst(),
            high: side.worst(),
        });

        if node.is_some() && self.trace.nodes.len() > self.max_nodes {
            let numbers = self.trace.fit(self.max_nodes);
            self.max_depth = self.trace.depth();

            for frame in &mut self.path {
                frame.node = frame.node.and_then(|node| numbers[node]);
            }
        }
    }

    /// Goes back to the parent of the current node, which `action` led to.
    fn close(&mut self, action: &G::Action) -> Frame {
        let game = self.game;
        if let Some(node) = self.node() {
            node.set_action(game, action);
        }
        self.path.pop().expect("a child is open")
    }

    /// Adds a step at the current node, and brings the node up to date.
    pub(super) fn note(&mut self, event: Event) {
        let frame = self.frame();
        let Some(node) = frame.node else { return };
        let (score, window) = (frame.score(event), frame.window);

        self.trace.nodes[node].score = score;
        self.trace.nodes[node].window = window;
        if let Event::Cut(window, _) = event {
            self.trace.nodes[node].cut = Some(window);
        }
        self.trace.steps.push(Step {
            node,
            event,
            score,
            window,
        });
    }

    fn frame(&mut self) -> &mut Frame {
        self.path.last_mut().expect("the root stays open")
    }

    fn node(&mut self) -> Option<&mut Node> {
        let node = self.frame().node?;
        Some(&mut self.trace.nodes[node])
    }
}
