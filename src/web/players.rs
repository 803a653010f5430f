//! The boards and players that a request may name. None of them is a file or a program.

use axum::Json;
use dooz::game::Board;
use dooz::limits::Limits;
use dooz::player::Player;
use dooz::roster::{NameError, PlayerName};
use dooz::store;
use dooz::train::Model;
use dooz::variant::Variant;
use indicatif::HumanCount;
use serde_json::json;

use super::bounds;
use super::refusal::{Answer, Refusal};
use super::runs::Runs;
use super::state::Shared;

pub(super) async fn built_in_models(server: Shared) -> Answer {
    let list = |_| {
        let models = store::built_in_names().filter_map(|name| {
            let model = store::built_in_named(name)?;
            Some(json!({ "name": name, "board": model.board().to_string() }))
        });
        Ok(Json(json!({ "models": models.collect::<Vec<_>>() })))
    };

    server.workers.ask(bounds::QUESTION_TIME, list).await
}

/// Reads a board as it is printed: `4x5 k4`.
pub(super) fn board(text: &str) -> Result<Board, Refusal> {
    let variant: Variant = text.parse().map_err(Refusal::bad_input)?;
    variant.try_into().map_err(Refusal::bad_input)
}

pub(super) fn player(
    name: &str,
    board: Board,
    runs: &Runs,
    limits: Limits,
) -> Result<Box<dyn Player>, Refusal> {
    let plain = match name.parse() {
        Ok(PlayerName::Mcts(playouts)) if playouts > bounds::PLAYOUTS => Err(too_many_playouts()),
        Err(NameError::Playouts) => Err(too_many_playouts()),
        Err(fault @ NameError::Depth) => Err(Refusal::bad_input(fault)),
        parsed => Ok(parsed.ok().and_then(|name| name.plain_player(limits))),
    };

    match plain? {
        Some(player) => Ok(player),
        None => Ok(Box::new(model(name, board, runs)?)),
    }
}

fn too_many_playouts() -> Refusal {
    let most = HumanCount(bounds::PLAYOUTS.into());
    Refusal::bad_input(format!("mcts needs playouts from 1 to {most}"))
}

/// `net`, the name of a built-in model, or a stage of a run: `run:NUMBER@GAMES`.
pub(super) fn model(name: &str, board: Board, runs: &Runs) -> Result<Model, Refusal> {
    let model = if name == "net" {
        store::built_in(board).ok_or_else(|| {
            Refusal::bad_input(format!("no net is built in for {board}: train one first"))
        })?
    } else if let Some((run, games)) = parse_stage(name) {
        Model::clone(&*runs.get(run)?.stage(games)?)
    } else {
        store::built_in_named(name).ok_or_else(|| {
            Refusal::bad_input(
                "there is no such model. The models are net, the built-in names and \
                 run:NUMBER@GAMES; random, rules, minimax, alphabeta:DEPTH and mcts:PLAYOUTS \
                 only make moves. The page opens no file and runs no exec: player",
            )
        })?
    };

    if model.board() != board {
        let message = format!("that model plays {}, not {board}", model.board());
        return Err(Refusal::bad_input(message));
    }
    Ok(model)
}

fn parse_stage(name: &str) -> Option<(u64, u64)> {
    let (run, games) = name.strip_prefix("run:")?.split_once('@')?;
    run.parse().ok().zip(games.parse().ok())
}
