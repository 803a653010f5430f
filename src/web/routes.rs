//! Which function answers which request, and within which limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::bounds::{
    self, ANALYSIS_TIME, BODY_BYTES, MODEL_BYTES, QUESTION_TIME, QUESTIONS, REVIEW_TIME,
    VERDICT_TIME,
};
use super::play::{self, Context};
use super::refusal::{Answer, Refusal};
use super::runs::Runs;
use super::{assets, games, learn, search};
use crate::limits::{Limits, Stop};

pub(super) const JSON: &str = "application/json";

/// The media type of an answer with events: a line of JSON for each.
pub(super) const LINES: &str = "application/x-ndjson";

pub(super) struct Request {
    pub(super) method: String,
    pub(super) path: String,
    pub(super) body: Vec<u8>,
    /// Whether the body was sent as JSON.
    pub(super) is_json: bool,
    /// It is requested once nobody waits for the answer.
    pub(super) stop: Stop,
}

/// A whole answer, or one of its [`LINES`].
pub(super) struct Reply {
    pub(super) status: u16,
    /// The media type.
    pub(super) kind: &'static str,
    pub(super) bytes: Vec<u8>,
    #[cfg_attr(target_os = "wasi", allow(dead_code, reason = "only HTTP says so"))]
    pub(super) is_download: bool,
}

/// All that lasts from one request to the next. Each request brings its own game.
#[derive(Default)]
pub(super) struct Site {
    pub(super) runs: Runs,
    /// Each request that is being worked on holds a clone, and so they are counted.
    working: Arc<()>,
}

impl Site {
    /// Some routes tell of events first. Their answer, or their refusal, is then the last line.
    pub(super) fn answer(&self, request: &Request, send: &(dyn Fn(Reply) + Sync)) {
        let has_events = AtomicBool::new(false);
        let answer = self.route(request, &|event| {
            has_events.store(true, Ordering::Relaxed);
            send(Reply::json(LINES, event));
        });

        send(match (answer, has_events.into_inner()) {
            (answer, false) => answer.unwrap_or_else(Reply::from),
            (Ok(last), true) => Reply::new(LINES, last.bytes),
            (Err(mut refusal), true) => {
                refusal.body["event"] = "error".into();
                Reply::json(LINES, refusal.body)
            }
        });
    }

    fn route(&self, request: &Request, tell: &(dyn Fn(Value) + Sync)) -> Answer<Reply> {
        let (runs, mut place) = (&self.runs, None);

        let mut work = |time: Duration| {
            if Arc::strong_count(place.insert(self.working.clone())) > QUESTIONS + 1 {
                let busy = format!("the server is working on {QUESTIONS} requests already");
                return Err(Refusal::new(429, busy + ": try again in a moment"));
            }

            // The library's clock starts afresh for each question, and a route may ask many.
            let limits = Limits::default()
                .with_time(time)
                .with_megabytes(bounds::QUESTION_MEGABYTES)
                .with_stop(request.stop.after(time + bounds::GRACE));
            Ok(Context { limits, runs, tell })
        };

        let answer = match request.path.split('/').skip(1).collect::<Vec<_>>()[..] {
            [""] => return request.page("index.html"),
            ["page", name] => return request.page(name),
            ["api", "models"] => request.expect("GET").map(|()| play::models()),
            ["api", "position"] => play::position(request.read()?),
            ["api", "move"] => play::choose_move(request.read()?, work(QUESTION_TIME)?),
            ["api", "think"] => play::think(request.read()?, work(QUESTION_TIME)?),
            ["api", "scores"] => play::scores(request.read()?, work(QUESTION_TIME)?),
            ["api", "verdict"] => play::verdict(request.read()?, work(VERDICT_TIME)?),
            ["api", "proof"] => play::proof(request.read()?, work(QUESTION_TIME)?),
            ["api", "analyze"] => play::analyze(request.read()?, work(ANALYSIS_TIME)?),
            ["api", "assess"] => play::assess(request.read()?, work(QUESTION_TIME)?),
            ["api", "swap2"] => play::swap2(request.read()?, work(QUESTION_TIME)?),
            ["api", "record"] => work(QUESTION_TIME).and_then(|_| games::record(request.read()?)),
            ["api", "review"] => games::review(request.read()?, work(REVIEW_TIME)?),
            ["api", "search"] => search::search(request.read()?, work(QUESTION_TIME)?),
            ["api", "model"] => {
                request.expect("POST")?;
                learn::open(work(QUESTION_TIME)?.runs, &request.body)
            }
            ["api", "runs"] => learn::train(request.read()?, runs, &request.stop, tell),
            ["api", "runs", run, "keep"] => learn::keep(request.read()?, runs, run),
            ["api", "runs", run, "stop"] => {
                request.expect("POST").and_then(|()| learn::stop(runs, run))
            }
            ["api", "runs", run, file] => {
                request.expect("GET")?;
                let bytes = learn::download(work(QUESTION_TIME)?.runs, run, file)?;
                let mut reply = Reply::new(assets::kind_of(file), bytes);
                reply.is_download = true;
                return Ok(reply);
            }
            _ => Err(Refusal::not_found("there is no such route")),
        };
        answer.map(|body| Reply::json(JSON, body))
    }
}

impl Reply {
    fn new(kind: &'static str, bytes: Vec<u8>) -> Self {
        Self {
            status: 200,
            kind,
            bytes,
            is_download: false,
        }
    }

    fn json(kind: &'static str, body: Value) -> Self {
        Self::new(kind, format!("{body}\n").into())
    }
}

impl From<Refusal> for Reply {
    fn from(Refusal { status, body }: Refusal) -> Self {
        let reply = Self::json(JSON, body);
        Self { status, ..reply }
    }
}

impl Request {
    /// The most bytes that a body for this path may have, and the refusal of more.
    pub(super) fn body_limit(path: &str) -> (usize, Refusal) {
        let (bytes, in_words) = match path {
            "/api/model" => (MODEL_BYTES, format!("{} MiB", MODEL_BYTES >> 20)),
            _ => (BODY_BYTES, format!("{} KiB", BODY_BYTES >> 10)),
        };
        let message = format!("the input passes the limit of {in_words}");
        (bytes, Refusal::new(413, message))
    }

    fn expect(&self, method: &str) -> Answer<()> {
        let refusal = || Refusal::new(405, "this route takes another method");
        (self.method == method).then_some(()).ok_or_else(refusal)
    }

    fn read<T: DeserializeOwned>(&self) -> Answer<T> {
        self.expect("POST")?;
        if !self.is_json {
            let message = "send the body as Content-Type: application/json";
            return Err(Refusal::new(415, message));
        }

        let unread = |error: &dyn std::error::Error| {
            Refusal::bad_input(format!("cannot read the request: {error}"))
        };
        let value: Value = serde_json::from_slice(&self.body).map_err(|error| unread(&error))?;
        serde_path_to_error::deserialize(value).map_err(|error| unread(&error))
    }

    fn page(&self, name: &str) -> Answer<Reply> {
        self.expect("GET")?;
        let text = assets::file(name).ok_or(Refusal::not_found("the page has no such file"))?;
        Ok(Reply::new(assets::kind_of(name), text.into()))
    }
}
