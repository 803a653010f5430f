//! What a net thinks of each move, what perfect play says, and whether a net can be beaten.

use crate::game::Cell;
use crate::net::CellScore;
use crate::player::{Player, PlayerError};
use crate::proof::{self, Refutation};
use crate::train::LearnerKind;
use axum::Json;
use serde_json::json;

use super::bounds::{QUESTION_TIME, VERDICT_TIME};
use super::players;
use super::question::Question;
use super::refusal::{Answer, Refusal, Sent};
use super::state::Shared;

/// A model's score for each free cell, with its parts, and the cells that it would play.
pub(super) async fn scores(server: Shared, sent: Sent<Question>) -> Answer {
    let Json(question) = sent?;
    let position = question.position()?;
    let shared = server.clone();

    let score = move |_| match position.small() {
        Some(position) => {
            let model = players::model(&question.player, position.board(), &shared.runs)?;
            let choices = model.choices(&position).map_err(Refusal::failure)?;
            let scores = model.scores(&position.into()).map_err(Refusal::failure)?;

            let (learner, choices) = (model.recipe().learner, choices.iter().collect());
            Ok(describe(learner, scores, choices))
        }
        None => {
            let net = players::gomoku_net(&question.player, &shared.runs)?;
            let (scores, choices) = (net.scores(&position), net.choices(&position));

            let learner = LearnerKind::Perceptron;
            Ok(describe(learner, scores, choices))
        }
    };
    server.workers.ask(QUESTION_TIME, score).await
}

fn describe(
    learner: LearnerKind,
    scores: Vec<CellScore>,
    choices: Vec<Cell>,
) -> Json<serde_json::Value> {
    let scores = scores.into_iter().map(|score| {
        json!({
            "cell": score.cell,
            "total": score.total,
            "win": score.win,
            "block": score.block,
            "position": score.position,
            "hidden": score.hidden,
        })
    });

    Json(json!({
        "learner": learner,
        "scores": scores.collect::<Vec<_>>(),
        "choices": choices.into_iter().map(Cell::number).collect::<Vec<_>>(),
    }))
}

/// What each move leads to under perfect play. What is out of reach is null.
pub(super) async fn verdict(server: Shared, sent: Sent<Question>) -> Answer {
    let Json(question) = sent?;
    let position = question.position()?;
    let shared = server.clone();

    let judge = move |limits| {
        // The time goes first to the moves that the model likes best.
        let model = position.small().and_then(|small| {
            let model = players::model(&question.player, small.board(), &shared.runs);
            model.ok()?.scores(&small.into()).ok()
        });
        let cells: Vec<Cell> = match model {
            Some(mut scores) => {
                scores.sort_by(|first, second| second.total.total_cmp(&first.total));
                scores.iter().map(|score| score.cell).collect()
            }
            None => position.legal_moves().collect(),
        };

        let values = crate::analysis::move_values(&position, &cells, limits);
        let mut values: Vec<_> = cells.into_iter().zip(values).collect();
        values.sort_by_key(|&(cell, _)| cell);

        let moves = values.into_iter().map(
            |(cell, value)| json!({ "cell": cell, "value": value.map(|value| value.to_string()) }),
        );
        Ok(Json(json!({ "moves": moves.collect::<Vec<_>>() })))
    };
    server.workers.ask(VERDICT_TIME, judge).await
}

/// Proves that a model is unbeatable, or finds the game that beats it.
pub(super) async fn proof(server: Shared, sent: Sent<Question>) -> Answer {
    let Json(question) = sent?;
    let shared = server.clone();

    let Some(board) = question.position()?.board().small() else {
        let message = "a net can be proved only on boards up to 8x8: play against it instead";
        return Err(Refusal::bad_input(message));
    };
    if !question.moves.is_empty() {
        let message = "a proof starts from the empty board: leave out the moves";
        return Err(Refusal::bad_input(message));
    }

    let prove = move |limits| {
        let model = players::model(&question.player, board, &shared.runs)?;

        let proof = match proof::prove(&model, board, &limits, |_| {}) {
            Ok(proof) => proof,
            Err(PlayerError::Undecided(_)) => {
                return Ok(Json(json!({ "unbeatable": null, "losing_line": null })));
            }
            Err(error) => return Err(Refusal::failure(error)),
        };

        let game = proof.refutation();
        Ok(Json(json!({
            "unbeatable": game.is_none(),
            "losing_line": game.map(Refutation::numbers),
            "side": game.map(|game| game.side().letter()),
            "claim": proof.claim().word(),
            "positions": proof.positions(),
        })))
    };
    server.workers.ask(QUESTION_TIME, prove).await
}
