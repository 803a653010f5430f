//! An answer that comes while its work goes on: a line of JSON for each event.

use std::convert::Infallible;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

pub(super) struct Events(UnboundedSender<String>);

impl Events {
    /// Runs `work` on a thread of its own. `guard` is dropped when the connection closes.
    pub(super) fn respond(
        guard: impl Send + 'static,
        work: impl FnOnce(&Self) + Send + 'static,
    ) -> Response {
        let (sender, receiver) = unbounded_channel();
        tokio::task::spawn_blocking(move || work(&Self(sender)));

        let lines = UnboundedReceiverStream::new(receiver).map(move |line| {
            let _lives_as_long_as_the_response = &guard;
            Ok::<_, Infallible>(line)
        });
        let kind = [(CONTENT_TYPE, "application/x-ndjson")];
        (kind, Body::from_stream(lines)).into_response()
    }

    pub(super) fn send(&self, event: Value) {
        // If nobody listens any more, the stop is on its way.
        let _ = self.0.send(format!("{event}\n"));
    }
}
