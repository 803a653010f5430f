//! Computing beside the thread that serves, within limits, and only while somebody waits.

use std::sync::Arc;
use std::time::Duration;

use dooz::limits::{Limits, Stop};
use tokio::sync::Semaphore;

use super::bounds;
use super::refusal::Refusal;

/// The time that work gets to notice its own limit, before it is stopped.
const GRACE: Duration = Duration::from_millis(300);

/// Stops work when it is dropped, as a handler and its response are when their connection closes.
#[derive(Default)]
pub(super) struct StopOnDrop(Stop);

impl StopOnDrop {
    pub(super) fn switch(&self) -> Stop {
        self.0.clone()
    }
}

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

pub(super) struct Workers(Arc<Semaphore>);

impl Default for Workers {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(bounds::QUESTIONS)))
    }
}

impl Workers {
    /// Runs `work` on a thread of its own. Its limits give it `time` in all.
    pub(super) async fn ask<T: Send + 'static>(
        &self,
        time: Duration,
        work: impl FnOnce(Limits) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let place = self.0.clone().try_acquire_owned().map_err(|_| {
            Refusal::busy(format!(
                "the server is working on {} requests already: try again in a moment",
                bounds::QUESTIONS
            ))
        })?;

        let stop = StopOnDrop::default();
        let limits = Limits::default()
            .with_time(time)
            .with_megabytes(bounds::QUESTION_MEGABYTES)
            .with_stop(stop.switch());

        let mut task = tokio::task::spawn_blocking(move || {
            let _place = place;
            work(limits)
        });

        // The library's clock starts afresh for each question, and `work` may ask many.
        let ended = match tokio::time::timeout(time + GRACE, &mut task).await {
            Ok(ended) => ended,
            Err(_) => {
                drop(stop);
                task.await
            }
        };
        ended.map_err(Refusal::failure)?
    }
}
