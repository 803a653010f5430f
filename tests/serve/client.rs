//! A running server, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::common::Sandbox;

/// Only a hang takes this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) const JSON: &str = "Content-Type: application/json";

pub(crate) struct Server {
    child: Child,
    pub(crate) port: u16,
    /// The server's working folder.
    pub(crate) folder: Sandbox,
}

impl Server {
    pub(crate) fn start() -> Self {
        let folder = Sandbox::new();
        let mut command = folder.command(&["serve", "--port", "0", "--json"]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();

        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let printed: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        let url = printed["url"].as_str().unwrap();
        let port = url.strip_prefix("http://127.0.0.1:").unwrap();

        Self {
            child,
            port: port.trim_end_matches('/').parse().unwrap(),
            folder,
        }
    }

    /// Sends a request, with the server's own Host unless `headers` has one.
    pub(crate) fn send(&self, line: &str, headers: &[&str], body: impl AsRef<[u8]>) -> TcpStream {
        let body = body.as_ref();
        // In HTTP/1.0 a response has no chunks, and ends when its connection does.
        let mut head = format!("{line} HTTP/1.0\r\nContent-Length: {}\r\n", body.len());

        if !headers.iter().any(|header| header.starts_with("Host:")) {
            head += &format!("Host: 127.0.0.1:{}\r\n", self.port);
        }
        for header in headers {
            head += &format!("{header}\r\n");
        }

        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
            .write_all(&[head.as_bytes(), b"\r\n", body].concat())
            .unwrap();
        stream
    }

    pub(crate) fn request(&self, line: &str, headers: &[&str], body: &str) -> Response {
        Response::read(self.send(line, headers, body))
    }

    pub(crate) fn get(&self, path: &str) -> Response {
        self.request(&format!("GET {path}"), &[], "")
    }

    pub(crate) fn post(&self, route: &str, body: Value) -> Response {
        self.request(&format!("POST /api/{route}"), &[JSON], &body.to_string())
    }

    /// All the events of an answer that comes in lines.
    pub(crate) fn listen(&self, route: &str, body: Value) -> Vec<Value> {
        self.post(route, body).events().collect()
    }

    #[track_caller]
    pub(crate) fn ask(&self, route: &str, body: Value) -> Value {
        self.post(route, body).json()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A response whose body is still to be read. Dropping it closes the connection.
pub(crate) struct Response {
    pub(crate) status: u16,
    /// In lower case.
    pub(crate) head: String,
    body: BufReader<TcpStream>,
}

impl Response {
    pub(crate) fn read(stream: TcpStream) -> Self {
        let mut body = BufReader::new(stream);
        let mut head = String::new();

        while !head.ends_with("\r\n\r\n") {
            assert_ne!(body.read_line(&mut head).unwrap(), 0, "cut short: {head}");
        }

        Self {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.to_lowercase(),
            body,
        }
    }

    #[track_caller]
    pub(crate) fn bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.body.read_to_end(&mut bytes).unwrap();

        assert_eq!(self.status, 200, "{}", String::from_utf8_lossy(&bytes));
        bytes
    }

    #[track_caller]
    pub(crate) fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    #[track_caller]
    pub(crate) fn json(self) -> Value {
        serde_json::from_slice(&self.bytes()).unwrap()
    }

    /// The lines of JSON, as they arrive.
    pub(crate) fn events(&mut self) -> impl Iterator<Item = Value> {
        let values = serde_json::Deserializer::from_reader(&mut self.body).into_iter();
        values.map(Result::unwrap)
    }

    #[track_caller]
    pub(crate) fn expect_refusal(mut self, status: u16, words: &str) {
        let body = self.events().next().unwrap();

        assert_eq!(self.status, status, "{body}");

        let message = body["error"].as_str().unwrap();
        assert!(message.contains(words), "{body}");
        assert!(
            !message.contains("--") && !message.contains(" -k"),
            "the page has no flags: {body}"
        );
    }
}

/// One field of each object in a list.
pub(crate) fn column(list: &Value, field: &str) -> Value {
    let objects = list.as_array().unwrap().iter();
    objects.map(|object| object[field].clone()).collect()
}
