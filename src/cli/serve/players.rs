//! The boards and players that a request may name. None of them is a file or a program.

use axum::Json;
use dooz::game::Board;
use dooz::limits::Limits;
use dooz::player::{AlphaBeta, Mcts, Minimax, Player, Random, Rules};
use dooz::store;
use dooz::train::Model;
use serde_json::json;

use super::bounds;
use super::refusal::{Answer, Refusal};
use super::routes::Shared;
use super::runs::Runs;
use crate::cli::output;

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
    let numbers = || {
        let (rows, rest) = text.split_once('x')?;
        let (columns, k) = rest.split_once(" k")?;
        Some((rows.parse().ok()?, columns.parse().ok()?, k.parse().ok()?))
    };

    let (rows, columns, k) =
        numbers().ok_or_else(|| Refusal::bad_input("write the board as in \"4x5 k4\""))?;
    Board::new(rows, columns, k).map_err(Refusal::bad_input)
}

pub(super) fn player(
    name: &str,
    board: Board,
    runs: &Runs,
    limits: Limits,
) -> Result<Box<dyn Player>, Refusal> {
    Ok(match name.split_once(':').unwrap_or((name, "")) {
        ("random", "") => Box::new(Random::new()),
        ("rules", "") => Box::new(Rules::new()),
        ("minimax", "") => Box::new(Minimax::new(limits)),
        ("alphabeta", depth) => {
            let depth = amount(depth, "alphabeta needs a depth", bounds::DEPTH)?;
            Box::new(AlphaBeta::new(depth as usize, limits))
        }
        ("mcts", playouts) => {
            let playouts = amount(playouts, "mcts needs playouts", bounds::PLAYOUTS)?;
            Box::new(Mcts::new(playouts, limits))
        }
        _ => Box::new(model(name, board, runs)?),
    })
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

fn amount(text: &str, need: &str, most: u32) -> Result<u32, Refusal> {
    match text.parse() {
        Ok(amount) if (1..=most).contains(&amount) => Ok(amount),
        _ => Err(Refusal::bad_input(format!(
            "{need} from 1 to {}",
            output::count(most.into())
        ))),
    }
}
