//! A game's position, and the opponent's move.

use crate::game::{Cell, Outcome, Position, State};
use crate::gomoku::{Prover, SearchResult};
use crate::limits::Limits;
use crate::player::{Player, PlayerError};
use crate::solve;
use axum::Json;
use axum::response::Response;
use serde_json::{Value, json};

use super::bounds::{CONFIRMING_TIME, QUESTION_TIME};
use super::events::Events;
use super::players::{self, EngineChoice};
use super::question::Question;
use super::refusal::{Answer, Refusal, Sent};
use super::state::Shared;

pub(super) async fn position(sent: Sent<Question>) -> Answer {
    let position = sent?.position()?;

    Ok(Json(json!({
        "position": position.to_string(),
        "to_move": position.to_move().letter(),
        "result": Outcome::word(position.outcome()),
        "winning_line": position.winning_line(),
    })))
}

pub(super) async fn choose_move(server: Shared, sent: Sent<Question>) -> Answer {
    let Json(question) = sent?;
    let position = unfinished(&question)?;
    let shared = server.clone();

    let choose = move |limits| {
        let (name, runs) = (&question.player, &shared.runs);

        let cell = match position.small().filter(|_| !EngineChoice::is_meant(name)) {
            Some(small) => {
                let player = players::player(name, small.board(), runs, limits)?;
                pick_small(&*player, &small, &question)
            }
            None => players::gomoku_player(name, runs, &limits)?
                .pick(&five_in_a_row(&position)?, question.seed)
                .map(Cell::number),
        };

        let cell = cell.map_err(|error| no_move(name, error))?;
        Ok(Json(json!({ "move": cell })))
    };
    server.workers.ask(QUESTION_TIME, choose).await
}

fn pick_small(
    player: &dyn Player,
    position: &Position,
    question: &Question,
) -> Result<usize, PlayerError> {
    match question.prefer {
        Some(cell) if player.choices(position)?.numbers().contains(&cell) => Ok(cell),
        _ => Ok(player.pick(position, question.seed)?.number()),
    }
}

/// An engine's move, after an event for each round of its search.
pub(super) async fn think(server: Shared, sent: Sent<Question>) -> Result<Response, Refusal> {
    let Json(question) = sent?;
    let mut position = five_in_a_row(&unfinished(&question)?)?;
    let engine = EngineChoice::named(&question.player, &server.runs)?;

    let think = move |limits: Limits, events: &Events| {
        let last = std::sync::Mutex::new(None);
        let tell = |thought: &SearchResult| {
            events.send(describe(thought));
            *last.lock().expect("nothing panics while it is held") = Some(thought.clone());
        };

        let mut player = engine.player(&limits);
        let cell = player.pick_aloud(&position, question.seed, tell);
        let cell = cell.map_err(|error| no_move(&question.player, error))?;
        position.play(cell).map_err(Refusal::failure)?;

        let prover = Prover {
            limits: limits.with_time(CONFIRMING_TIME),
            ..Prover::new(engine.net)
        };
        let last = last.into_inner().map_err(Refusal::failure)?;
        let value = last.and_then(|thought| confirmed(&thought, &prover, &position));

        let value = value.map(|value| value.to_string());
        events.send(json!({ "event": "move", "move": cell.number(), "value": value }));
        Ok(())
    };
    server.workers.follow(QUESTION_TIME, think)
}

/// The mover's proved value. A five that the engine only expects is left to the prover.
fn confirmed(thought: &SearchResult, prover: &Prover, after: &State) -> Option<solve::Value> {
    thought.moves_to_five()?;

    let by_prover = || prover.solve(after).value().map(solve::Value::opposite);
    thought.proved_value().or_else(by_prover)
}

fn describe(thought: &SearchResult) -> Value {
    json!({
        "event": "thought",
        "win_chance": thought.win_chance(),
        "line": thought.line.iter().map(|cell| cell.number()).collect::<Value>(),
        "moves_to_five": thought.moves_to_five(),
        "nodes": thought.nodes,
    })
}

fn unfinished(question: &Question) -> Result<State, Refusal> {
    let position = Some(question.position()?).filter(|position| !position.is_over());
    position.ok_or_else(|| Refusal::bad_input("the game is over"))
}

fn five_in_a_row(position: &State) -> Result<State, Refusal> {
    position.gomoku().cloned().ok_or_else(|| {
        let board = position.board();
        Refusal::bad_input(format!("the engine plays only five in a row, not {board}"))
    })
}

fn no_move(player: &str, error: PlayerError) -> Refusal {
    match error {
        PlayerError::Undecided(_) => Refusal::out_of_reach(format!(
            "this move is out of reach for {player} within {} seconds: choose another opponent",
            QUESTION_TIME.as_secs()
        )),
        error => Refusal::failure(error),
    }
}
