//! Questions about a game. The server keeps no games: each request brings its moves.

use axum::Json;
use dooz::game::{Cell, Outcome, Position};
use dooz::limits::Limits;
use dooz::player::{Player, PlayerError};
use dooz::proof::{self, Refutation};
use dooz::solve::Judge;
use serde::Deserialize;
use serde_json::{Value, json};

use super::bounds::{QUESTION_TIME, VERDICT_TIME};
use super::players;
use super::refusal::{Answer, Refusal, Sent};
use super::state::Shared;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Question {
    board: String,
    /// Cells from the empty board, X first.
    moves: Vec<usize>,
    player: String,
    seed: u64,
}

impl Default for Question {
    fn default() -> Self {
        Self {
            board: "3x3 k3".into(),
            moves: Vec::new(),
            player: "net".into(),
            seed: 0,
        }
    }
}

impl Question {
    fn position(&self) -> Result<Position, Refusal> {
        let board = players::board(&self.board)?;
        let mut position = Position::start(board);

        for number in &self.moves {
            let cell = board.parse_cell(&number.to_string());
            let after = position.try_play(cell.map_err(Refusal::bad_input)?);
            position = after.map_err(Refusal::bad_input)?;
        }
        Ok(position)
    }
}

pub(super) async fn position(sent: Sent<Question>) -> Answer {
    Ok(Json(describe(&sent?.position()?)))
}

pub(super) async fn choose_move(server: Shared, sent: Sent<Question>) -> Answer {
    let Json(question) = sent?;
    let position = question.position()?;
    let shared = server.clone();

    if position.is_over() {
        return Err(Refusal::bad_input("the game is over"));
    }

    let choose = move |limits| {
        let name = &question.player;
        let player = players::player(name, position.board(), &shared.runs, limits)?;

        match player.pick(&position, question.seed) {
            Ok(cell) => Ok(Json(json!({ "move": cell.number() }))),
            Err(PlayerError::Undecided(_)) => Err(Refusal::out_of_reach(format!(
                "this move is out of reach for {name} within {} seconds: choose another opponent",
                QUESTION_TIME.as_secs()
            ))),
            Err(error) => Err(Refusal::failure(error)),
        }
    };
    server.workers.ask(QUESTION_TIME, choose).await
}

/// A model's score for each free cell, with its parts, and the cells that it would play.
pub(super) async fn scores(server: Shared, sent: Sent<Question>) -> Answer {
    let Json(question) = sent?;
    let position = question.position()?;
    let shared = server.clone();

    let score = move |_| {
        let model = players::model(&question.player, position.board(), &shared.runs)?;
        let choices = model.choices(&position).map_err(Refusal::failure)?;
        let scores = model.scores(&position).map_err(Refusal::failure)?;

        let scores = scores.iter().map(|score| {
            json!({
                "cell": score.cell.number(),
                "total": score.total,
                "win": score.win,
                "block": score.block,
                "position": score.position,
                "hidden": score.hidden,
            })
        });
        Ok(Json(json!({
            "learner": model.recipe().learner,
            "scores": scores.collect::<Value>(),
            "choices": choices.numbers(),
        })))
    };
    server.workers.ask(QUESTION_TIME, score).await
}

/// What each move leads to under perfect play. What is out of reach is null.
pub(super) async fn verdict(server: Shared, sent: Sent<Question>) -> Answer {
    let position = sent?.position()?;

    let judge = move |limits: Limits| {
        let cells: Vec<Cell> = position.legal_moves().iter().collect();
        let values = Judge::new(limits).values_after(&position, &cells);

        let moves = cells.iter().zip(values).map(|(cell, value)| {
            json!({ "cell": cell.number(), "value": value.map(|value| value.to_string()) })
        });
        Ok(Json(json!({ "moves": moves.collect::<Value>() })))
    };
    server.workers.ask(VERDICT_TIME, judge).await
}

/// Proves that a model is unbeatable, or finds the game that beats it.
pub(super) async fn proof(server: Shared, sent: Sent<Question>) -> Answer {
    let Json(question) = sent?;
    let board = question.position()?.board();
    let shared = server.clone();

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

fn describe(position: &Position) -> Value {
    json!({
        "position": position.to_string(),
        "to_move": position.to_move().letter(),
        "result": Outcome::word(position.outcome()),
        "winning_line": position.winning_line().numbers(),
    })
}
