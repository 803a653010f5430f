//! HTTP around the routes. It keeps other web sites away from the server, and the page away from them.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::handler::Handler;
use axum::http::{self, HeaderMap, header};
use axum::response::Response;
use tokio::sync::mpsc::unbounded_channel;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::refusal::{Answer, Refusal};
use super::routes::{JSON, LINES, Reply, Request, Site};
use crate::limits::Stop;

/// Trusted types forbid `innerHTML` and its kin, so that no text can ever become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
require-trusted-types-for 'script'";

pub(crate) fn serve(listener: TcpListener) -> io::Result<()> {
    listener.set_nonblocking(true)?;

    // One thread is enough to pass messages, since each request is worked on by one of its own.
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let service = handle.with_state(Arc::default()).into_make_service();

    (runtime.enable_all().build()?).block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, service).await
    })
}

/// Ends the work when it is dropped, as a handler and its response are when their connection closes.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

async fn handle(State(site): State<Arc<Site>>, request: http::Request<Body>) -> Response {
    match read(request).await {
        Ok(request) => respond(site, request).await,
        Err(refusal) => response(refusal.into(), Body::from),
    }
}

async fn respond(site: Arc<Site>, request: Request) -> Response {
    let stop = StopOnDrop(request.stop.clone());
    let (sender, mut replies) = unbounded_channel();

    // A send fails only if nobody listens any more, and then the stop is on its way.
    tokio::task::spawn_blocking(move || site.answer(&request, &|reply| _ = sender.send(reply)));

    let failure = || Refusal::new(500, "the server has failed").into();
    let first = replies.recv().await.unwrap_or_else(failure);
    if first.kind != LINES {
        return response(first, Body::from);
    }

    let later = UnboundedReceiverStream::new(replies).map(move |reply| {
        let _lives_as_long_as_the_response = &stop;
        reply.bytes
    });
    response(first, |line| {
        let lines = tokio_stream::once(line).chain(later);
        Body::from_stream(lines.map(Ok::<_, Infallible>))
    })
}

async fn read(request: http::Request<Body>) -> Answer<Request> {
    let (head, body) = request.into_parts();
    check_sender(&head.headers, head.uri.path()).map_err(|reason| Refusal::new(403, reason))?;

    let (most, too_large) = Request::body_limit(head.uri.path());
    let body = axum::body::to_bytes(body, most).await;

    let kind = text_of(&head.headers, "content-type").and_then(|it| it.split(';').next());
    let is_json = kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case(JSON));

    // The server drops the body of its answer to a HEAD.
    let is_head = head.method == http::Method::HEAD;
    Ok(Request {
        method: if is_head { "GET" } else { head.method.as_str() }.into(),
        path: head.uri.path().into(),
        body: body.map_err(|_| too_large)?.into(),
        is_json,
        stop: Stop::default(),
    })
}

fn check_sender(headers: &HeaderMap, path: &str) -> Result<(), &'static str> {
    // A site can point its own name at 127.0.0.1, but the browser still sends that name.
    let Some(host) = text_of(headers, "host").filter(|host| is_local(host)) else {
        return Err("this Host is foreign: open the address that dooz serve printed");
    };

    let own_origin = format!("http://{host}");
    let mut origins = headers.get_all(header::ORIGIN).iter();

    // An image or a link on another site carries no Origin. Such a link may lead to the page.
    let site = headers.get("sec-fetch-site");
    let is_from_elsewhere = site.is_some_and(|site| site != "same-origin" && site != "none");

    if origins.any(|origin| *origin != own_origin) || (is_from_elsewhere && path != "/") {
        return Err("this Origin is foreign: the server answers only its own page");
    }
    Ok(())
}

/// Any port will do, so that the page also works through a forwarded one.
fn is_local(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };

    name == "127.0.0.1" || name == "[::1]" || name.eq_ignore_ascii_case("localhost")
}

fn text_of<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn response(reply: Reply, body: impl FnOnce(Vec<u8>) -> Body) -> Response {
    let mut head = Response::builder().status(reply.status);
    if reply.is_download {
        head = head.header("content-disposition", "attachment");
    }

    head.header("content-type", reply.kind)
        .header("content-security-policy", POLICY)
        .header("cross-origin-resource-policy", "same-origin")
        .header("x-content-type-options", "nosniff")
        .header("cache-control", "no-store")
        .body(body(reply.bytes))
        .expect("the status and the headers are valid")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn work_stops_when_nobody_waits_for_it() {
        let mut runtime = tokio::runtime::Builder::new_current_thread();

        (runtime.enable_all().build().unwrap()).block_on(async {
            for route in ["move", "think"] {
                let endless =
                    r#"{"board": "15x15 k5", "moves": [113, 129], "player": "engine:99s"}"#;
                let request = Request {
                    method: "POST".into(),
                    path: format!("/api/{route}"),
                    body: endless.into(),
                    is_json: true,
                    stop: Stop::default(),
                };
                let stop = request.stop.clone();

                let asked = respond(Arc::default(), request);
                drop(tokio::time::timeout(Duration::from_millis(200), asked).await);
                assert!(stop.is_requested(), "{route}");
            }
        });
    }
}
