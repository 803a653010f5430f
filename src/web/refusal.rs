//! The one form of every error: a status, and `{"error": MESSAGE}`.

use std::fmt::Display;

use axum::Json;
use axum::extract::rejection::{JsonRejection, PathRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{advice, bounds};

/// A request's body. A handler unpacks it with `?`, so that a bad one becomes a [`Refusal`].
pub(super) type Sent<T> = Result<Json<T>, JsonRejection>;

pub(super) type Answer = Result<Json<Value>, Refusal>;

#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    message: String,
    /// The line and the column of a fault in the user's text.
    spot: Option<(usize, usize)>,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, message: impl Display) -> Self {
        Self {
            status,
            message: advice::for_the_page(&message.to_string()),
            spot: None,
        }
    }

    pub(super) fn at(self, spot: Option<(usize, usize)>) -> Self {
        Self { spot, ..self }
    }

    pub(super) fn to_json(&self) -> Value {
        match self.spot {
            Some((line, column)) => {
                json!({ "error": self.message, "line": line, "column": column })
            }
            None => json!({ "error": self.message }),
        }
    }

    pub(super) fn bad_input(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub(super) fn not_found(message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    /// The request is sound, but its answer needs more than the limits allow.
    pub(super) fn out_of_reach(message: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub(super) fn busy(message: impl Display) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, message)
    }

    /// The server's own fault.
    pub(super) fn failure(message: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                let limit = bounds::BODY_BYTES >> 10;
                Self::new(status, format!("the input passes the limit of {limit} KiB"))
            }
            status @ StatusCode::UNSUPPORTED_MEDIA_TYPE => {
                Self::new(status, "send the body as Content-Type: application/json")
            }
            _ => {
                let cause = std::error::Error::source(&rejection).unwrap_or(&rejection);
                Self::bad_input(format!("cannot read the request: {cause}"))
            }
        }
    }
}

impl From<PathRejection> for Refusal {
    fn from(_: PathRejection) -> Self {
        Self::not_found("there is no such route")
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.to_json())).into_response()
    }
}
