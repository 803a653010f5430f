//! The page's files. They are part of the binary, so no request ever reaches the disk.

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files! {
    "index.html" "icon.svg" "base.css" "controls.css" "main.js" "transport.js"
    "links.css" "links.js" "model-file.js"
    "api.js" "choices.js" "dom.js" "keys.js" "latest.js" "memory.js" "notation.js" "words.js"
    "board.css" "board.js" "board-picker.js" "cell.js" "curve.css" "curve.js"
    "play.css" "play.js" "game.js" "insight.js" "opponents.js" "thinking.js"
    "review.css" "review.js" "review-curve.js" "records.js" "stepper.js" "steps.css"
    "study.css" "study.js" "candidates.js" "variations.js" "practice.js" "puzzles.js" "swap2.js"
    "learn.css" "learn.js" "learn-form.js" "learning-curve.js" "run.js" "stage.js"
    "search.css" "search.js" "search-form.js"
    "tree.js" "tree-fit.js" "tree-layout.js" "tree-moment.js" "tree-node.js"
};

pub(super) fn file(name: &str) -> Option<&'static str> {
    FILES.iter().find(|file| file.0 == name).map(|file| file.1)
}

/// The media type of one of the page's files, or of a download.
pub(super) fn kind_of(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "csv" => "text/csv",
        _ => "application/octet-stream",
    }
}
