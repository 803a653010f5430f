//! What a route gives, and the bytes that either transport makes of it.

use serde_json::Value;

use super::refusal::{Answer, Refusal};

pub(super) const JSON: &str = "application/json";

/// The media type of an answer with events: a line of JSON for each message.
pub(super) const LINES: &str = "application/x-ndjson";

pub(super) enum Reply {
    Json(Value),
    /// A media type, and the file.
    Page(&'static str, &'static str),
    Download(&'static str, Vec<u8>),
}

pub(super) enum Message {
    Event(Value),
    Last(Answer<Reply>),
}

impl Message {
    pub(super) fn into_line(self) -> String {
        match self {
            Self::Event(event) | Self::Last(Ok(Reply::Json(event))) => format!("{event}\n"),
            Self::Last(Ok(_)) => unreachable!("no event comes before a file"),
            Self::Last(Err(Refusal { mut body, .. })) => {
                body["event"] = "error".into();
                format!("{body}\n")
            }
        }
    }
}

/// The status, the media type and the body of an answer without events.
pub(super) fn whole(answer: Answer<Reply>) -> (u16, &'static str, Vec<u8>) {
    match answer {
        Err(Refusal { status, body }) => (status, JSON, format!("{body}\n").into()),
        Ok(Reply::Json(body)) => (200, JSON, format!("{body}\n").into()),
        Ok(Reply::Page(kind, text)) => (200, kind, text.into()),
        Ok(Reply::Download(kind, bytes)) => (200, kind, bytes),
    }
}
