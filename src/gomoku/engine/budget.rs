//! How much an engine may think about one move.

use std::time::Duration;

/// No round of deepening goes beyond this.
const MAX_DEPTH: u32 = 200;

/// A search ends at the first of these limits. On one thread and without a time, it is repeatable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    pub(super) time: Option<Duration>,
    pub(super) nodes: u64,
    pub(super) depth: u32,
    threads: usize,
}

impl Budget {
    /// No search uses more threads.
    pub const MAX_THREADS: usize = 64;

    /// So much time, by the clock on the wall.
    pub fn time(time: Duration) -> Self {
        Self::nodes(u64::MAX).with_time(time)
    }

    /// So many positions.
    pub fn nodes(nodes: u64) -> Self {
        Self {
            time: None,
            nodes,
            depth: MAX_DEPTH,
            threads: 1,
        }
    }

    /// The same, within this time too.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        let time = Some(self.time.map_or(time, |own| own.min(time)));
        Self { time, ..self }
    }

    /// The same, within so many rounds of deepening too.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Self {
        let depth = depth.min(MAX_DEPTH);
        Self { depth, ..self }
    }

    /// The same for each of so many threads, which search together.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        let threads = threads.clamp(1, Self::MAX_THREADS);
        Self { threads, ..self }
    }

    /// How many threads search.
    pub fn threads(self) -> usize {
        self.threads
    }

    /// About how many positions a table should hold for it.
    pub(super) fn positions(self) -> usize {
        const NODES_PER_SECOND: f64 = 2e6;

        let in_time = self
            .time
            .map(|time| (time.as_secs_f64() * NODES_PER_SECOND) as u64);
        let nodes = in_time.unwrap_or(u64::MAX).min(self.nodes);
        usize::try_from(nodes.saturating_mul(8 * self.threads as u64)).unwrap_or(usize::MAX)
    }
}
