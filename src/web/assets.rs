//! The page's files. They are part of the binary, so no request ever reaches the disk.

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};

use super::refusal::Refusal;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "api.js",
    "base.css",
    "board-picker.js",
    "board.css",
    "board.js",
    "cell.js",
    "choices.js",
    "controls.css",
    "curve.css",
    "curve.js",
    "dom.js",
    "game.js",
    "icon.svg",
    "insight.js",
    "keys.js",
    "latest.js",
    "learn-form.js",
    "learn.css",
    "learn.js",
    "learning-curve.js",
    "main.js",
    "memory.js",
    "notation.js",
    "opponents.js",
    "play.css",
    "play.js",
    "records.js",
    "review-curve.js",
    "review.css",
    "review.js",
    "run.js",
    "search-form.js",
    "search.css",
    "search.js",
    "stage.js",
    "stepper.js",
    "steps.css",
    "thinking.js",
    "tree-fit.js",
    "tree-layout.js",
    "tree-moment.js",
    "tree-node.js",
    "tree.js",
    "words.js",
];

pub(super) async fn page() -> Html<&'static str> {
    Html(include_str!("page/index.html"))
}

pub(super) async fn file(
    name: Result<Path<String>, PathRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let Path(name) = name?;
    let found = FILES.iter().find(|(known, _)| *known == name);
    let (_, text) = found.ok_or_else(|| Refusal::not_found("the page has no such file"))?;

    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    Ok(([(CONTENT_TYPE, kind)], *text))
}
