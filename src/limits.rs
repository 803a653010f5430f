//! Bounds on the time and memory that a long computation may take, and what its threads share.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const MEGABYTE: usize = 1 << 20;

/// How long one question may take, how much memory it may use, and a way to stop it early.
///
/// The default is a minute and 1,024 MB.
#[derive(Clone, Debug)]
pub struct Limits {
    time: Duration,
    megabytes: usize,
    stop: Stop,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(60),
            megabytes: 1024,
            stop: Stop::default(),
        }
    }
}

impl Limits {
    /// These limits, with `time` for each question. [`Duration::MAX`] means no limit.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// These limits, with this much memory for tables.
    pub fn with_megabytes(self, megabytes: usize) -> Self {
        Self { megabytes, ..self }
    }

    /// These limits, and the work also ends once `stop` is requested.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// The time for each question.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The memory for tables.
    pub fn megabytes(&self) -> usize {
        self.megabytes
    }

    /// The request that ends the work early.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    pub(crate) fn bytes(&self) -> usize {
        self.megabytes.saturating_mul(MEGABYTE)
    }

    /// Starts the clock for one question.
    pub(crate) fn start(&self) -> Deadline {
        Deadline {
            end: Instant::now().checked_add(self.time),
            stop: self.stop.clone(),
        }
    }
}

/// A switch that another thread, or a signal handler, can throw to end a computation.
/// Its clones share the one switch.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    switch: Arc<AtomicBool>,
    /// From then on it counts as thrown.
    end: Option<Instant>,
}

impl Stop {
    /// Asks the work to end.
    pub fn request(&self) {
        self.switch.store(true, Ordering::Relaxed);
    }

    /// Whether the work was asked to end.
    pub fn is_requested(&self) -> bool {
        self.switch.load(Ordering::Relaxed) || self.end.is_some_and(|end| Instant::now() >= end)
    }

    pub(crate) fn check(&self) -> Result<(), Undecided> {
        (!self.is_requested())
            .then_some(())
            .ok_or(Undecided::Stopped)
    }

    /// The same switch, but this copy and its clones also count as thrown once `time` has passed.
    pub(crate) fn after(&self, time: Duration) -> Self {
        Self {
            switch: self.switch.clone(),
            end: Instant::now().checked_add(time),
        }
    }
}

/// Why a question has no answer. A limit never leads to a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undecided {
    /// The time ran out.
    #[error("undecided within the time limit")]
    Time,
    /// The work needs more memory than it may use.
    #[error("undecided within the memory limit")]
    Memory,
    /// A [`Stop`] was requested.
    #[error("interrupted")]
    Stopped,
}

/// The running clock of one question.
#[derive(Clone, Debug)]
pub(crate) struct Deadline {
    end: Option<Instant>,
    stop: Stop,
}

impl Deadline {
    /// Reads the system clock, so hot loops call it only every few thousand steps.
    pub(crate) fn check(&self) -> Result<(), Undecided> {
        self.stop.check()?;
        let is_in_time = self.end.is_none_or(|end| Instant::now() < end);
        is_in_time.then_some(()).ok_or(Undecided::Time)
    }
}

/// A panic on another thread is reported there, and needs no second one here.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
