//! A recorded search of a written tree or a position, for the page to step through.

use serde::Deserialize;
use serde_json::json;

use super::bounds;
use super::play::Context;
use super::refusal::{Answer, Refusal, require};
use crate::analysis::tree::{Algorithm, Subject, SubjectError, TreeSearch};
use crate::formats::Reader;
use crate::game::text::counted;
use crate::search::{Event, SearchError, Uct, Window};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    /// A written tree, or a position.
    input: String,
    #[serde(default)]
    algorithm: Algorithm,
    /// Whether MIN moves at the root.
    #[serde(default)]
    min: bool,
    depth: Option<usize>,
    /// For a position: how many marks in a row win.
    k: Option<usize>,
}

pub(super) fn search(question: Question, Context { limits, .. }: Context) -> Answer {
    let message = "type a tree such as [[3,6],[2,8]], or a position such as xo./.x./...";
    require(!question.input.trim().is_empty(), message)?;

    let message = format!("the depth limit goes from 1 to {}", bounds::DEPTH);
    let depth = question.depth.unwrap_or(1);
    require((1..=bounds::DEPTH).contains(&depth), &message)?;

    let mut reader = Reader::default();
    reader.board.k = question.k;
    reader.board.size = single_row(&question.input);
    let mut subject = Subject::read(&question.input, &reader).map_err(|error| match error {
        SubjectError::Tree(error) => Refusal::bad_input(&error).at(error.line_and_column()),
        SubjectError::Board(error) => Refusal::unread_position(error),
    })?;
    if question.min {
        subject.put_min_at_root();
    }

    let search = TreeSearch {
        algorithm: question.algorithm,
        depth: question.depth,
        max_nodes: bounds::VISITED_NODES,
        uct: Uct::new(1),
        limits,
        recorded_depth: usize::MAX,
        recorded_nodes: match subject {
            Subject::Tree(_) => bounds::DRAWN_NODES,
            Subject::Board(_) => bounds::DRAWN_BOARDS,
        },
    };
    let trace = search.run(&subject, None).map_err(out_of_reach)?;

    // Numbers come as the narration writes them, such as `≤ 2` and `α=3 β=+∞`.
    let steps = trace.steps.iter().map(|step| {
        let cut = step.window.filter(|_| matches!(step.event, Event::Cut(..)));

        json!({
            "id": step.node,
            "event": step.event.word(),
            "score": step.score.map(|score| score.to_string()),
            "window": step.window.map(|window| window.to_string()),
            "text": trace.narrate(step),
            "cut": cut.map(Window::as_cut),
        })
    });

    let mut answer = trace.to_json();
    answer["steps"] = steps.collect();
    Ok(answer)
}

/// `x.../` is one row, where `x...` would be read as a square.
fn single_row(input: &str) -> Option<(usize, usize)> {
    let (row, rest) = input.trim().split_once('/')?;
    let is_row = (1..=8).contains(&row.len()) && row.chars().all(|mark| "xo.".contains(mark));

    (is_row && matches!(rest, "" | " x" | " o")).then_some((1, row.len()))
}

fn out_of_reach(error: SearchError) -> Refusal {
    let need = match error {
        SearchError::TooManyNodes(limit) => counted(limit, "node"),
        SearchError::Undecided(_) => counted(bounds::QUESTION_TIME.as_secs(), "second"),
        other => return Refusal::bad_input(other),
    };
    let message = format!("the search needs more than {need}: set a smaller depth limit");
    Refusal::out_of_reach(message)
}
