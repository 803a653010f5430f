//! Which threads do the work.
//!
//! rayon's global pool is never used. A forked process has the pool but not its threads, so it
//! would wait for them for ever.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use dooz::limits::Stop;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Works on all cores, in a pool that ends with the call.
pub(crate) fn on_all_cores<T: Send>(work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    let pool = ThreadPoolBuilder::new().build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    pool.install(work)
}

/// Works on the calling thread alone, which becomes a pool of one for good.
pub(crate) fn here<T>(work: impl FnOnce() -> T) -> T {
    if rayon::current_thread_index().is_none() {
        let pool = ThreadPoolBuilder::new().num_threads(1).use_current_thread();
        std::mem::forget(pool.build());
    }
    work()
}

/// Works on another thread, while this one lets Python handle signals. If a handler raises, as
/// that of Ctrl-C does, `stop` is requested.
pub(crate) fn heeding_signals<T: Send>(
    stop: &Stop,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();

    std::thread::scope(|scope| {
        scope.spawn(move || _ = sender.send(work()));

        loop {
            match receiver.recv_timeout(SIGNAL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| stop.request())?;
                }
                ended => return ended.map_err(|error| PyRuntimeError::new_err(error.to_string())),
            }
        }
    })
}
