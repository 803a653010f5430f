//! Study: the best moves of a position, the verdict on a puzzle's move, and swap2.

use std::time::Duration;

use serde_json::json;

use super::bounds::{ANALYSIS_SECONDS, ASSESSING_TIME, CANDIDATES};
use super::play::{Context, Question};
use super::refusal::{Answer, Refusal, require};
use crate::analysis::{Analyst, Assessor, Comparison, Effort};
use crate::game::{Swap2, Swap2Error};

const USUAL_CANDIDATES: usize = 5;

/// An event for each round of the search, and then what `dooz analyze --top` gives.
pub(super) fn analyze(question: Question, context: Context) -> Answer {
    let state = question.unfinished()?;
    let (top, seconds) = (
        question.top.unwrap_or(USUAL_CANDIDATES),
        question.seconds.unwrap_or(1),
    );

    let message = format!("top goes from 1 to {CANDIDATES}");
    require((1..=CANDIDATES).contains(&top), &message)?;
    let message = format!("seconds go from 1 to {ANALYSIS_SECONDS}");
    require((1..=ANALYSIS_SECONDS).contains(&seconds), &message)?;

    let (mut loader, name) = question.player(&context)?;
    loader.move_time = Some(Duration::from_secs(seconds));

    let mut analyst = Analyst::new(question.player.is_some().then_some(name), loader);
    analyst.top = top;

    let analysis = analyst.analyze_aloud(&state, &|comparison: &Comparison| {
        let mut event = json!(comparison);
        event["event"] = json!("comparison");
        (context.tell)(event);
    })?;

    let mut answer = json!(analysis);
    answer["event"] = json!("analysis");
    Ok(answer)
}

/// How the side to move stands, and its best move: a win, or else the longest defence.
pub(super) fn assess(question: Question, context: Context) -> Answer {
    let state = question.unfinished()?;
    let found = Assessor::new(context.limits).assess(&state, Effort::Time(ASSESSING_TIME));

    let mut answer = json!(found.standing);
    answer["board"] = json!(state.board());
    answer["move"] = json!(found.moves.into_iter().chain(state.legal_moves()).next());
    Ok(answer)
}

/// Who is to do what after these stones. A player that is named also gives its answer.
pub(super) fn swap2(question: Question, context: Context) -> Answer {
    let mut state = question.state()?;
    let mut placed = 0;

    // A person places the stones of one answer one by one.
    while question.player.is_none()
        && matches!(Swap2::at(&state), Err(Swap2Error::Stones(1 | 2 | 4)))
    {
        state.undo();
        placed += 1;
    }
    let step = Swap2::at(&state).map_err(Refusal::bad_input)?;

    let mut reply = json!(step);
    (reply["board"], reply["asked"]) = (json!(state.board()), json!(step.asked()));
    (reply["placed"], reply["answer"]) = (json!(placed), json!(null));

    if question.player.is_some() {
        let (loader, name) = question.player(&context)?;
        let mut agent = loader.load(&name, state.board())?.player;
        let stones = agent.swap2(&state, question.seed)?;

        let side = match step
            .answer(&mut state, &stones)
            .map_err(Refusal::bad_input)?
        {
            Swap2::Chosen { side, .. } => Some(side),
            _ => None,
        };
        reply["answer"] = json!({ "stones": stones, "side": side });
    }
    Ok(reply)
}
