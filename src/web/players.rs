//! The players that a request may name. None of them is a file or a program.

use std::fmt::Display;
use std::sync::Arc;

use crate::arena::loader::{NameError, PlayerName};
use crate::formats::store;
use crate::game::Board;
use crate::gomoku::{Engine, EnginePlayer, Net, Strength};
use crate::limits::Limits;
use crate::player::{Agent, Player, Random, Rules};
use crate::train::Model;
use axum::Json;
use indicatif::HumanCount;
use serde_json::json;

use super::bounds;
use super::refusal::{Answer, Refusal};
use super::runs::Runs;
use super::state::Shared;

pub(super) async fn built_in_models(server: Shared) -> Answer {
    let list = |_| {
        let models = store::built_in_names().filter_map(|name| {
            let model = store::built_in_named(name).filter(|it| it.gomoku_net().is_none())?;
            Some(json!({ "name": name, "board": model.board().to_string() }))
        });
        Ok(Json(json!({
            "models": models.collect::<Vec<_>>(),
            "levels": Strength::levels().collect::<Vec<_>>(),
        })))
    };

    server.workers.ask(bounds::QUESTION_TIME, list).await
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

/// `net`, the name of a built-in model, or a stage of a run: `run:RUN@GAMES`.
pub(super) fn model(name: &str, board: Board, runs: &Runs) -> Result<Model, Refusal> {
    let model = if name == "net" {
        store::built_in(board).ok_or_else(|| {
            Refusal::bad_input(format!("no net is built in for {board}: train one first"))
        })?
    } else if let Some(stage) = stage(name, runs)? {
        Model::clone(&stage)
    } else {
        store::built_in_named(name).ok_or_else(|| {
            no_such_model(
                "net, the built-in names and run:NUMBER@GAMES; random, rules, minimax, \
                 alphabeta:DEPTH and mcts:PLAYOUTS",
            )
        })?
    };

    if model.board() != board.into() {
        return Err(Refusal::bad_input(plays_another(model.board(), board)));
    }
    Ok(model)
}

pub(super) fn gomoku_player(
    name: &str,
    runs: &Runs,
    limits: &Limits,
) -> Result<Box<dyn Agent>, Refusal> {
    Ok(match name {
        "random" => Box::new(Random::new()),
        "rules" => Box::new(Rules::new()),
        _ if EngineChoice::is_meant(name) => {
            Box::new(EngineChoice::named(name, runs)?.player(limits))
        }
        _ => Box::new(gomoku_net(name, runs)?),
    })
}

pub(super) fn gomoku_net(name: &str, runs: &Runs) -> Result<Net, Refusal> {
    if ["net", "15x15-k5"].contains(&name) {
        return Ok(built_in_gomoku_net());
    }

    match stage(name, runs)?.as_deref() {
        Some(model) => model.gomoku_net().cloned().ok_or_else(|| {
            Refusal::bad_input(plays_another(
                model.board(),
                "five in a row on larger boards",
            ))
        }),
        None => Err(no_such_model(
            "net and run:NUMBER@GAMES for five in a row; random, rules and engine:LIMIT:MODEL",
        )),
    }
}

/// Clones share the tables that a net makes when it is first used.
pub(super) fn built_in_gomoku_net() -> Net {
    store::gomoku_net()
}

/// `engine[:LIMIT[:MODEL]]`
pub(super) struct EngineChoice {
    pub(super) net: Net,
    strength: Strength,
}

impl EngineChoice {
    pub(super) fn is_meant(name: &str) -> bool {
        name.split(':').next() == Some("engine")
    }

    pub(super) fn named(name: &str, runs: &Runs) -> Result<Self, Refusal> {
        if !Self::is_meant(name) {
            let message = "only an engine thinks aloud: name one, such as engine:easy";
            return Err(Refusal::bad_input(message));
        }

        let mut parts = name.splitn(3, ':').skip(1);
        let strength = match parts.next() {
            None | Some("") => Strength::default(),
            Some(limit) => limit.parse().map_err(Refusal::bad_input)?,
        };
        if strength.budget().threads > 1 {
            let message = "here an engine thinks on one thread: give a plain time, such as 2s";
            return Err(Refusal::bad_input(message));
        }

        let net = gomoku_net(parts.next().unwrap_or("net"), runs)?;
        Ok(Self { net, strength })
    }

    pub(super) fn player(&self, limits: &Limits) -> EnginePlayer {
        let engine = Engine::new(self.net.clone()).with_limits(limits);
        EnginePlayer::new(engine, self.strength)
    }
}

fn stage(name: &str, runs: &Runs) -> Result<Option<Arc<Model>>, Refusal> {
    let parts = name.strip_prefix("run:").and_then(|it| it.split_once('@'));
    let parsed = parts.and_then(|(run, games)| run.parse().ok().zip(games.parse().ok()));

    let find = |(run, games)| runs.get(run)?.stage(games);
    parsed.map(find).transpose()
}

fn plays_another(own: impl Display, asked: impl Display) -> String {
    format!("that model plays {own}, not {asked}")
}

fn no_such_model(known: &str) -> Refusal {
    Refusal::bad_input(format!(
        "there is no such model. The models are {known} only make moves. \
         The page opens no file and runs no exec: player"
    ))
}
