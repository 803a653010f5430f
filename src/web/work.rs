//! Computing beside the thread that serves, within limits, and only while somebody waits.

use std::sync::Arc;
use std::time::Duration;

use crate::limits::{Limits, Stop};
use axum::response::Response;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::bounds;
use super::events::Events;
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
        let (place, stop, limits) = self.admit(time)?;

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

    /// The same for work that tells of its progress. A refusal becomes its last event.
    pub(super) fn follow(
        &self,
        time: Duration,
        work: impl FnOnce(Limits, &Events) -> Result<(), Refusal> + Send + 'static,
    ) -> Result<Response, Refusal> {
        let (place, stop, limits) = self.admit(time)?;

        let alarm = stop.switch();
        tokio::spawn(async move {
            tokio::time::sleep(time + GRACE).await;
            alarm.request();
        });

        Ok(Events::respond(stop, move |events| {
            let _place = place;

            if let Err(refusal) = work(limits, events) {
                let mut event = refusal.to_json();
                event["event"] = "error".into();
                events.send(event);
            }
        }))
    }

    fn admit(&self, time: Duration) -> Result<(OwnedSemaphorePermit, StopOnDrop, Limits), Refusal> {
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
        Ok((place, stop, limits))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use crate::game::{Board, Position};
    use crate::limits::Undecided;
    use crate::solve::Oracle;

    use super::*;

    #[test]
    fn work_stops_when_nobody_waits_for_it() {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        let (workers, time) = (Workers::default(), Duration::from_secs(60));

        let (sender, ends) = mpsc::channel();
        let endless = move |limits| {
            let start = Position::start(Board::new(8, 8, 5).unwrap());
            sender.send(Oracle::new(limits).value(&start)).unwrap();
            Ok(())
        };

        runtime.block_on(async {
            let asked = workers.ask(time, endless.clone());
            let given_up = tokio::time::timeout(Duration::from_millis(1), asked).await;
            assert!(given_up.is_err());

            drop(workers.follow(time, move |limits, _| endless(limits)));
        });
        assert_eq!(Vec::from_iter(ends), [Err(Undecided::Stopped); 2]);
    }
}
