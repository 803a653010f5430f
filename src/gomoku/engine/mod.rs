//! The engine: a search guided by the net.

mod moves;
mod policies;
mod ranking;
mod root;
mod score;
mod search;
mod table;
mod tuning;

use std::time::Duration;
use std::{fmt, thread};

use crate::game::{State, Variant};
use crate::gomoku::net::Net;
use crate::limits::{Deadline, Limits, Stop};
pub use ranking::{Ranking, threat};
pub(crate) use root::Listener;
pub use root::SearchResult;
use search::Search;
use table::Table;
use tuning::DEEPENING;

/// A larger table is slower to reach than its entries are worth.
pub(super) const MAX_TABLE_BYTES: usize = 256 << 20;

const MAX_DEPTH: u32 = 200;

/// A search ends at the first of these limits. On one thread and without a time, it is repeatable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchLimits {
    /// By the clock on the wall.
    pub time: Option<Duration>,
    /// Positions, for each thread.
    pub nodes: u64,
    /// Rounds of deepening.
    pub depth: u32,
    /// How many threads search together, up to 64.
    pub threads: usize,
}

impl SearchLimits {
    pub(crate) const MAX_THREADS: usize = 64;

    /// So much time, on one thread.
    pub fn time(time: Duration) -> Self {
        Self::nodes(u64::MAX).within(time)
    }

    /// So many positions, on one thread.
    pub fn nodes(nodes: u64) -> Self {
        Self {
            time: None,
            nodes,
            depth: MAX_DEPTH,
            threads: 1,
        }
    }

    pub(crate) fn within(self, time: Duration) -> Self {
        let time = Some(self.time.map_or(time, |own| own.min(time)));
        Self { time, ..self }
    }
}

/// A net with a search.
///
/// ```
/// use dooz::game::{State, Variant};
/// use dooz::gomoku::{Engine, Net, SearchLimits};
///
/// let board = Variant::GOMOKU;
/// let open_three = State::from_moves(board, "h8 a1 i8 a2 j8 o15")?;
/// let mut engine = Engine::new(Net::untrained(1));
/// let result = engine.think(&open_three, SearchLimits::nodes(1000));
///
/// assert_eq!(result.and_then(|result| result.moves_to_five), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    pub(crate) net: Net,
    pub(crate) table_bytes: usize,
    /// A search ends as soon as this is requested.
    pub stop: Stop,
    /// What earlier searches on this board have found.
    memory: Option<(Variant, Table)>,
}

impl Engine {
    /// An engine that is guided by `net`.
    pub fn new(net: Net) -> Self {
        Self {
            net,
            table_bytes: MAX_TABLE_BYTES,
            stop: Stop::default(),
            memory: None,
        }
    }

    /// The same, with the memory and the stop of `limits`. The time is each search's own.
    pub(crate) fn with_limits(mut self, limits: &Limits) -> Self {
        (self.table_bytes, self.stop) = (limits.bytes(), limits.stop().clone());
        self
    }

    /// Forgets the earlier searches, and does now what the first search on `board` would have to.
    pub(crate) fn prepare(&mut self, board: Variant) {
        self.memory = None;
        self.net.win_chance(&State::start(board));
    }

    /// Searches for the best move and its worth. However tight the limits, there is a move, unless
    /// the game is over or not five in a row. With a limit of time alone, it builds on its earlier
    /// searches.
    pub fn think(&mut self, position: &State, limits: SearchLimits) -> Option<SearchResult> {
        self.think_aloud(position, limits, None)
    }

    /// The same, and a `listener` hears each round of deepening.
    pub(crate) fn think_aloud(
        &mut self,
        position: &State,
        limits: SearchLimits,
        listener: Option<Listener<'_>>,
    ) -> Option<SearchResult> {
        self.forget_if_repeatable(limits);
        self.search_aloud(position, limits, true, listener)
    }

    /// The same, but a forced move comes at once, with the net's bare estimate.
    pub(crate) fn choose(
        &mut self,
        position: &State,
        limits: SearchLimits,
        listener: Option<Listener<'_>>,
    ) -> Option<SearchResult> {
        self.forget_if_repeatable(limits);
        self.search_aloud(position, limits, false, listener)
    }

    /// Like [`think`](Self::think), but for the best `count` moves, or for all if there are fewer.
    /// The `listener` hears each round of deepening.
    pub fn rank(
        &mut self,
        position: &State,
        count: usize,
        limits: SearchLimits,
        listener: Listener<'_, Ranking>,
    ) -> Option<Ranking> {
        let run = |search: Search, max_depth, head_start, is_main: bool| {
            search.run_for_several(
                count.max(1),
                max_depth,
                head_start,
                is_main.then_some(listener),
            )
        };
        let join = |main: Ranking, helper: Ranking| Ranking {
            nodes: main.nodes + helper.nodes,
            ..main
        };

        self.forget_if_repeatable(limits);
        self.on_threads(position, limits, run)?
            .into_iter()
            .reduce(join)
    }

    fn forget_if_repeatable(&mut self, limits: SearchLimits) {
        if limits.time.is_none() || limits.nodes < u64::MAX {
            self.memory = None;
        }
    }

    /// Builds on the earlier searches, whatever the limits.
    pub(crate) fn search(
        &mut self,
        position: &State,
        limits: SearchLimits,
    ) -> Option<SearchResult> {
        self.search_aloud(position, limits, true, None)
    }

    fn search_aloud(
        &mut self,
        position: &State,
        limits: SearchLimits,
        wants_score: bool,
        listener: Option<Listener<'_>>,
    ) -> Option<SearchResult> {
        let run = |search: Search, max_depth, head_start, is_main| {
            search.run(
                max_depth,
                head_start,
                wants_score,
                listener.filter(|_| is_main),
            )
        };
        let results = self.on_threads(position, limits, run)?;
        results.into_iter().reduce(SearchResult::joined)
    }

    /// What `run` gives on each thread, the main one's first. It is handed a search, the most
    /// rounds, the thread's head start in depth, and whether the thread is the main one.
    fn on_threads<T: Send>(
        &mut self,
        position: &State,
        limits: SearchLimits,
        run: impl Fn(Search, u32, i32, bool) -> T + Sync,
    ) -> Option<Vec<T>> {
        if position.is_over() || position.board().five().is_err() {
            return None;
        }

        let time = limits.time.unwrap_or(Duration::MAX);
        let threads = limits.threads.clamp(1, SearchLimits::MAX_THREADS);
        let (board, slots) = (position.board(), self.slots(time, limits.nodes, threads));

        let is_unfit = |(own, table): &mut (_, Table)| *own != board || table.slots.len() < slots;
        self.memory.take_if(is_unfit);
        let deadline = start_clock(time, &self.stop);
        let (_, table) = (self.memory).get_or_insert_with(|| (board, Table::new(slots)));

        let (net, table) = (&self.net, &*table);
        let search = |thread: usize, deadline: Deadline| {
            let search = Search::new(net, position, table, limits.nodes, deadline);
            let head_start = DEEPENING * thread as i32 / threads as i32;
            run(search, limits.depth.min(MAX_DEPTH), head_start, thread == 0)
        };
        Some(lazy_smp(threads, deadline, search))
    }

    /// A table that is large enough for a search, and no larger: a power of two.
    fn slots(&self, time: Duration, nodes: u64, threads: usize) -> usize {
        const NODES_PER_SECOND: f64 = 2e6;

        let nodes = nodes.min((time.as_secs_f64() * NODES_PER_SECOND) as u64);
        // For each slot, each thread's policies take up to two bytes.
        let most = (self.table_bytes / (size_of::<u64>() + 2 * threads))
            .min(MAX_TABLE_BYTES / size_of::<u64>());
        let slots = nodes.saturating_mul(8 * threads as u64).min(most as u64);
        1 << slots.max(1024).ilog2()
    }
}

fn start_clock(time: Duration, stop: &Stop) -> Deadline {
    let limits = Limits::default().with_time(time);
    limits.with_stop(stop.clone()).start()
}

/// Helpers search the same position, each a little deeper than the one before, until the
/// first thread is done. They share nothing but the table, where each finds the others' results.
fn lazy_smp<T: Send>(
    threads: usize,
    deadline: Deadline,
    search: impl Fn(usize, Deadline) -> T + Sync,
) -> Vec<T> {
    let done = Stop::default();
    let help = |thread| search(thread, start_clock(Duration::MAX, &done));

    thread::scope(|scope| {
        // If the system has no thread to give, the others do without it.
        let helpers: Vec<_> = (1..threads)
            .flat_map(|thread| thread::Builder::new().spawn_scoped(scope, move || help(thread)))
            .collect();

        let mut results = vec![search(0, deadline)];
        done.request();

        results.extend(helpers.into_iter().flat_map(|helper| helper.join()));
        results
    })
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Engine").field(&self.net).finish()
    }
}
