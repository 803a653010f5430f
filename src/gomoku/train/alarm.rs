//! A deadline for engines and matches that must stay repeatable, and so look at no clock.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::limits::{Deadline, Stop, Undecided};

const TICK: Duration = Duration::from_millis(10);

/// Runs `work` with a switch that is thrown when the deadline passes. A search that was cut short
/// gives another move, so from then on the work's result does not count.
pub(super) fn until<T>(deadline: &Deadline, work: impl FnOnce(&Stop) -> T) -> Result<T, Undecided> {
    deadline.check()?;

    let stop = &Stop::default();
    let (working, ended) = mpsc::channel::<()>();

    let result = std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if deadline.check().is_err() {
                    stop.request();
                }
            }
        });

        let _working = working;
        work(stop)
    });

    deadline.check().map(|()| result)
}
