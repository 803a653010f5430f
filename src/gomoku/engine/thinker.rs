//! The engine as its users see it.

use std::time::Duration;
use std::{fmt, thread};

use super::root::Listener;
use super::search::Search;
use super::table::Table;
use super::tuning::DEEPENING;
use super::{Budget, Thought};
use crate::game::{State, Variant};
use crate::gomoku::net::Net;
use crate::limits::{Deadline, Limits, Stop};

/// A larger table is slower to reach than its entries are worth.
const DEFAULT_TABLE_BYTES: usize = 256 << 20;

/// A net with a search.
///
/// ```
/// use dooz::gomoku::{Variant, Budget, Engine, Net, State};
///
/// let board = Variant::GOMOKU;
/// let open_three = State::from_moves(board, "h8 a1 i8 a2 j8 o15")?;
/// let thought = Engine::new(Net::untrained(1)).think(&open_three, Budget::nodes(1000));
///
/// assert_eq!(thought.and_then(|thought| thought.moves_to_five()), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    net: Net,
    table_bytes: usize,
    stop: Stop,
    /// What earlier searches on this board have found.
    memory: Option<(Variant, Table)>,
}

impl Engine {
    /// An engine that is guided by `net`.
    pub fn new(net: Net) -> Self {
        Self {
            net,
            table_bytes: DEFAULT_TABLE_BYTES,
            stop: Stop::default(),
            memory: None,
        }
    }

    /// The same, with a table of at most this size.
    #[must_use]
    pub fn with_table_bytes(self, bytes: usize) -> Self {
        let table_bytes = bytes.min(DEFAULT_TABLE_BYTES);
        Self {
            table_bytes,
            ..self
        }
    }

    /// The same, and a search also ends once `stop` is requested.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// The same, with the memory and the stop of `limits`. The time is each search's [`Budget`].
    #[must_use]
    pub fn with_limits(self, limits: &Limits) -> Self {
        self.with_table_bytes(limits.bytes())
            .with_stop(limits.stop().clone())
    }

    /// The net that guides it.
    pub fn net(&self) -> &Net {
        &self.net
    }

    /// Forgets the earlier searches, and does now what the first search on `board` would have to.
    pub fn prepare(&mut self, board: Variant) {
        self.memory = None;
        self.net.win_chance(&State::start(board));
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.is_requested()
    }

    /// Searches for the best move and its worth. However small the budget, there is a move, unless
    /// the game is over. With a limit of time alone, it builds on its earlier searches.
    pub fn think(&mut self, position: &State, budget: Budget) -> Option<Thought> {
        self.forget_if_repeatable(budget);
        self.search(position, budget, true)
    }

    /// Like [`think`](Self::think), and `listener` hears each round of deepening.
    pub(crate) fn think_aloud(
        &mut self,
        position: &State,
        budget: Budget,
        listener: Listener<'_>,
    ) -> Option<Thought> {
        self.forget_if_repeatable(budget);
        self.search_aloud(position, budget, true, Some(listener))
    }

    /// Like [`think`](Self::think), but a forced move comes at once, with the net's bare estimate.
    pub fn choose(&mut self, position: &State, budget: Budget) -> Option<Thought> {
        self.forget_if_repeatable(budget);
        self.search(position, budget, false)
    }

    fn forget_if_repeatable(&mut self, budget: Budget) {
        if budget.time.is_none() || budget.nodes < u64::MAX {
            self.memory = None;
        }
    }

    /// Builds on the earlier searches, whatever the budget.
    pub(crate) fn search(
        &mut self,
        position: &State,
        budget: Budget,
        wants_score: bool,
    ) -> Option<Thought> {
        self.search_aloud(position, budget, wants_score, None)
    }

    fn search_aloud(
        &mut self,
        position: &State,
        budget: Budget,
        wants_score: bool,
        listener: Option<Listener<'_>>,
    ) -> Option<Thought> {
        if position.is_over() {
            return None;
        }

        let time = budget.time.unwrap_or(Duration::MAX);
        let deadline = Limits::default()
            .with_time(time)
            .with_stop(self.stop.clone())
            .start();

        let (board, positions) = (position.board(), budget.positions());
        let slots = Table::slots_for(positions, self.table_bytes);
        self.memory
            .take_if(|(own, table)| *own != board || table.slots() < slots);
        let (_, table) =
            (self.memory).get_or_insert_with(|| (board, Table::new(positions, self.table_bytes)));

        let (net, table) = (&self.net, &*table);
        let search = |thread: usize, deadline: Deadline| {
            let start = || Search::new(net, position, table, budget.nodes, deadline.clone());

            // Another search reads the line from the table, so that listening changes no move.
            let tell = |best, rounds, nodes| {
                if let (0, Some(listener)) = (thread, listener) {
                    let mut reader = start();
                    reader.nodes = nodes;
                    listener(&reader.conclude(best, rounds, false));
                }
            };

            let head_start = DEEPENING * thread as i32 / budget.threads() as i32;
            start().run(budget.depth, head_start, wants_score, tell)
        };
        Some(together(budget.threads(), deadline, search))
    }
}

/// Lazy SMP: helpers search the same position, each a little deeper than the one before, until the
/// first thread is done. They share nothing but the table, where each finds the others' results.
fn together(
    threads: usize,
    deadline: Deadline,
    search: impl Fn(usize, Deadline) -> Thought + Sync,
) -> Thought {
    let done = Stop::default();
    let until_done = Limits::default()
        .with_time(Duration::MAX)
        .with_stop(done.clone());
    let help = |thread| search(thread, until_done.start());

    thread::scope(|scope| {
        // If the system has no thread to give, the others do without it.
        let helpers: Vec<_> = (1..threads)
            .flat_map(|thread| thread::Builder::new().spawn_scoped(scope, move || help(thread)))
            .collect();

        let thought = search(0, deadline);
        done.request();

        let thoughts = helpers.into_iter().flat_map(|helper| helper.join());
        thoughts.fold(thought, Thought::joined)
    })
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Engine").field(&self.net).finish()
    }
}
