//! Starting the server, its files, and what it refuses whatever the route.

use std::time::{Duration, Instant};

use serde_json::json;

use super::client::{JSON, PATIENCE, Response, Server};
use crate::common::dooz;

#[test]
fn a_busy_port_gets_a_clear_message() {
    let server = Server::start();
    let port = server.port.to_string();

    dooz(&["serve", "--port", &port]).expect_refusal(&[&port, "in use", "--port 0"]);
}

#[test]
fn every_file_of_the_page_is_in_the_binary() {
    let server = Server::start();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page");

    for file in std::fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let route = format!("/page/{name}");

        let (route, kind) = match name.rsplit('.').next().unwrap() {
            "html" => ("/", "text/html"),
            "js" => (&*route, "text/javascript"),
            "css" => (&*route, "text/css"),
            "svg" => (&*route, "image/svg+xml"),
            _ => continue,
        };

        let response = server.get(route);
        assert!(response.head.contains(&format!("content-type: {kind}")));
        assert!(response.head.contains("default-src 'none'"));
        assert!(!response.head.contains("unsafe"));
        assert_eq!(response.bytes(), std::fs::read(&path).unwrap(), "{name}");
    }
}

#[test]
fn no_route_reaches_the_disk() {
    let server = Server::start();
    server.folder.write("notes.js", "private");

    for path in [
        "/notes.js",
        "/page/notes.js",
        "/page/../notes.js",
        "/page/..%2Fnotes.js",
        "/page/%ff",
    ] {
        server.get(path).expect_refusal(404, "no such");
    }
}

#[test]
fn a_foreign_host_is_refused() {
    let server = Server::start();
    let get = |host: &str| server.request("GET /", &[&format!("Host: {host}")], "");

    for host in [
        "school.test",
        "localhost.school.test:80",
        "127.0.0.1.test",
        "localhost:x",
        "",
    ] {
        get(host).expect_refusal(403, "Host");
    }
    for host in ["localhost", "localhost:9000", "127.0.0.1:9000"] {
        assert_eq!(get(host).status, 200, "{host}");
    }
}

#[test]
fn a_foreign_origin_is_refused() {
    let server = Server::start();
    let post = |header: &str| server.request("POST /api/position", &[JSON, header], "{}");

    for origin in ["http://school.test", "null", "http://127.0.0.1:1"] {
        post(&format!("Origin: {origin}")).expect_refusal(403, "Origin");
    }
    assert_eq!(
        post(&format!("Origin: http://127.0.0.1:{}", server.port)).status,
        200
    );

    // Another site may link to the page, and to nothing else.
    let linked = |line| server.request(line, &["Sec-Fetch-Site: cross-site"], "");
    linked("GET /api/models").expect_refusal(403, "Origin");
    assert_eq!(linked("GET /").status, 200);
}

#[test]
fn a_bad_request_gets_a_message() {
    let server = Server::start();
    let post = |body: &str| server.request("POST /api/position", &[JSON], body);

    post("{").expect_refusal(400, "cannot read");
    post(r#"{"mvoes": []}"#).expect_refusal(400, "mvoes");
    post(r#"{"moves": [-1]}"#).expect_refusal(400, "moves");

    let padded = |length: usize| format!("{{{}}}", " ".repeat(length - 2));
    assert_eq!(post(&padded(65_536)).status, 200);
    post(&padded(65_537)).expect_refusal(413, "64 KiB");

    let plain = server.request("POST /api/position", &["Content-Type: text/plain"], "{}");
    plain.expect_refusal(415, "application/json");
    server.get("/api/move").expect_refusal(405, "method");
}

#[test]
fn only_sixteen_questions_are_worked_on_at_a_time() {
    let server = Server::start();
    let hard = json!({ "board": "8x8 k5", "player": "minimax" }).to_string();
    let mut waiting: Vec<_> = (0..17)
        .map(|_| server.send("POST /api/move", &[JSON], &hard))
        .collect();

    let started = Instant::now();
    let answered = (0..17).cycle().find(|&index| {
        assert!(started.elapsed() < PATIENCE);
        let stream = &waiting[index];

        stream
            .set_read_timeout(Some(Duration::from_millis(1)))
            .unwrap();
        stream.peek(&mut [0]).is_ok()
    });

    let first = waiting.remove(answered.unwrap());
    first.set_read_timeout(Some(PATIENCE)).unwrap();
    Response::read(first).expect_refusal(429, "16 requests");
}
