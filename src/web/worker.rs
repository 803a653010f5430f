//! The routes inside a browser, as WebAssembly. `site/worker.js` is the other end.
//!
//! A request comes on standard input, and its answer goes to standard output. Both are a series
//! of parts: a line of JSON, and then as many bytes as its `length` says.

use std::collections::HashSet;
use std::io::{self, Read, Write};
use std::sync::{LazyLock, Mutex};

use serde::Deserialize;
use serde_json::{Value, json};

use super::bounds::RUN_TIME;
use super::refusal::{Answer, Refusal};
use super::routes::{Reply, Request, Site};
use crate::formats::store;
use crate::limits::{Stop, locked};

/// The switch of the request that is being worked on.
static STOP: LazyLock<Mutex<Stop>> = LazyLock::new(Mutex::default);

/// The models that a request names come first, and then the request with its body.
#[derive(Deserialize)]
#[serde(untagged)]
enum Part {
    Model { model: String, length: usize },
    Request { method: String, path: String },
}

/// The worker calls this as a signal would come: in the middle of `answer`, while it reads the clock.
#[allow(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(export_name = "dooz_stop")]
extern "C" fn stop() {
    locked(&STOP).request();
}

#[allow(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(export_name = "dooz_answer")]
extern "C" fn answer() {
    let (site, mut known) = (Site::default(), HashSet::new());
    let request = receive(&site, &mut known);
    let known = Mutex::new(known);

    let respond = |reply: Reply| {
        // The page must have a model before it hears of it.
        site.runs.for_each_model(|name, model| {
            if locked(&known).insert(name.clone())
                && let Ok(bytes) = store::to_bytes(model)
            {
                send(json!({ "model": name }), &bytes);
            }
        });
        let head = json!({ "status": reply.status, "type": reply.kind });
        send(head, &reply.bytes);
    };

    match request {
        Ok(request) => site.answer(&request, &respond),
        Err(refusal) => respond(refusal.into()),
    }
}

/// Reads a request. Its models go to the site, and their names to `known`.
fn receive(site: &Site, known: &mut HashSet<String>) -> Answer<Request> {
    let mut bytes = Vec::new();
    (io::stdin().read_to_end(&mut bytes)).expect("the worker gives the input");
    let mut rest = &bytes[..];

    loop {
        let mut parts = serde_json::Deserializer::from_slice(rest).into_iter();
        let part = (parts.next().and_then(Result::ok)).expect("a part starts with JSON");
        rest = &rest[parts.byte_offset() + 1..];

        match part {
            Part::Model { model, length } => {
                let file = rest.split_off(..length).expect("the model is whole");
                let restored = store::from_bytes(file).map_err(Refusal::not_found)?;
                site.runs.restore(&model, restored);
                known.insert(model);
            }
            Part::Request { method, path } => {
                let (most, too_large) = Request::body_limit(&path);
                let body = (rest.len() <= most)
                    .then(|| rest.to_vec())
                    .ok_or(too_large)?;

                // A switch with an end reads the clock whenever it is looked at.
                let stop = Stop::default().after(2 * RUN_TIME);
                *locked(&STOP) = stop.clone();
                return Ok(Request {
                    method,
                    path,
                    body,
                    is_json: true,
                    stop,
                });
            }
        }
    }
}

fn send(mut head: Value, bytes: &[u8]) {
    head["length"] = bytes.len().into();
    let mut output = io::stdout().lock();

    let sent = writeln!(output, "{head}").and_then(|()| output.write_all(bytes));
    (sent.and_then(|()| output.flush())).expect("the worker takes all output");
}
