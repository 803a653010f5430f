//! The routes.

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Router, middleware};

use super::refusal::Refusal;
use super::{assets, bounds, games, guard, insight, learn, play, players, search};

pub(super) fn router() -> Router {
    Router::new()
        .route("/", get(assets::page))
        .route("/page/{file}", get(assets::file))
        .route("/api/models", get(players::built_in_models))
        .route("/api/position", post(play::position))
        .route("/api/move", post(play::choose_move))
        .route("/api/think", post(play::think))
        .route("/api/scores", post(insight::scores))
        .route("/api/verdict", post(insight::verdict))
        .route("/api/proof", post(insight::proof))
        .route("/api/record", post(games::record))
        .route("/api/review", post(games::review))
        .route("/api/search", post(search::search))
        .route("/api/runs", post(learn::start))
        .route("/api/runs/{run}/stop", post(learn::stop))
        .route("/api/runs/{run}/keep", post(learn::keep))
        .route("/api/runs/{run}/{file}", get(learn::download))
        .fallback(async || Refusal::not_found("there is no such route"))
        .method_not_allowed_fallback(async || {
            let message = "this route takes another method";
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, message)
        })
        .layer(DefaultBodyLimit::max(bounds::BODY_BYTES))
        .layer(middleware::from_fn(guard::protect))
        .with_state(Arc::default())
}
