//! Starting, following and stopping a training run, and downloading what it made.

use std::num::NonZero;
use std::time::Instant;

use crate::draw::Format;
use crate::draw::curves::{self, Series};
use crate::formats::store::{self, Training};
use crate::limits::{Limits, Undecided};
use crate::proof::Claim;
use crate::solve::Oracle;
use crate::train::{Log, Model, Status, TrainError};
use axum::Json;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::json;

use super::bounds;
use super::events::Events;
use super::refusal::{Answer, Refusal, Sent};
use super::runs::{ActiveRun, Run, RunId};
use super::settings::Settings;
use super::state::Shared;
use super::work::StopOnDrop;

/// The run ends if the connection closes.
pub(super) async fn start(server: Shared, sent: Sent<Settings>) -> Result<Response, Refusal> {
    let (recipe, time) = sent?.plan()?;
    let stop = StopOnDrop::default();
    let limits = Limits::default().with_time(time).with_stop(stop.switch());

    recipe.validate().map_err(Refusal::bad_input)?;
    let training = Training {
        time: Some(time),
        limits,
        ..Training::new(recipe)
    };
    let run = server.runs.open(stop.switch())?;

    // A pool of its own, with a core to spare, keeps a run from holding up moves and proofs.
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads((cores - 1).max(1));
    let pool = pool.build().map_err(Refusal::failure)?;

    Ok(Events::respond(stop, move |events| {
        pool.install(|| train(training, run, events));
    }))
}

fn train(training: Training, run: ActiveRun, events: &Events) {
    let (started, id) = (Instant::now(), run.0.id);
    let recipe = json!(training.recipe);
    events.send(json!({
        "event": "start",
        "run": id.number,
        "id": id.to_string(),
        "recipe": recipe,
    }));

    let runs = training.run(None, |trainer, _| {
        report_step(trainer.model(), &run.0, events)
    });
    let store::Run {
        model,
        ending: ended,
        ..
    } = runs.expect("the recipe is valid").remove(0);
    let seconds = started.elapsed().as_secs_f64();
    let claim = (ended == Ok(Status::GoalMet)).then(|| claim_of(&model));

    let (status, error) = match ended {
        Ok(Status::GoalMet) => ("goal_met", None),
        Ok(Status::Finished) => ("finished", None),
        Ok(_) => ("gave_up", None),
        Err(TrainError::Undecided(Undecided::Stopped)) => ("stopped", None),
        Err(error) => ("failed", Some(error.to_string())),
    };

    let end = json!({
        "event": "end",
        "status": status,
        "claim": claim.flatten().map(Claim::word),
        "error": error,
        "limitation": model.recipe().learner.limitation(),
        "games": model.games(),
        "parameters": model.parameters(),
        "seconds": seconds,
    });

    // Whoever hears of the end may download the model, or start the next run, at once.
    run.0.set_result(model);
    drop(run);
    events.send(end);
}

fn report_step(model: &Model, run: &Run, events: &Events) {
    let games = model.games();

    if let Some(point) = model.latest_point()
        && point.games() == games
        && run.stage(games).is_err()
    {
        let dropped = run.add_stage(model.compact());
        events.send(json!({
            "event": "point",
            "games": games,
            "metrics": point,
            "dropped": dropped,
        }));
    }
}

/// What "unbeatable" means on the model's board.
fn claim_of(model: &Model) -> Option<Claim> {
    let limits = Limits::default().with_time(bounds::QUESTION_TIME);
    Claim::for_board(model.board().small()?, &mut Oracle::new(limits)).ok()
}

pub(super) async fn stop(server: Shared, path: Result<Path<RunId>, PathRejection>) -> Answer {
    server.runs.get(path?.0)?.stop.request();
    Ok(Json(json!({})))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stages {
    games: Vec<u64>,
}

/// Names the stages that are in use, in place of those named before.
pub(super) async fn keep(
    server: Shared,
    path: Result<Path<RunId>, PathRejection>,
    sent: Sent<Stages>,
) -> Answer {
    let Json(Stages { games }) = sent?;

    if games.len() > bounds::SHIELDED_STAGES {
        let message = format!("name at most {} stages to keep", bounds::SHIELDED_STAGES);
        return Err(Refusal::bad_input(message));
    }
    server.runs.get(path?.0)?.shield(games);
    Ok(Json(json!({})))
}

pub(super) async fn download(
    server: Shared,
    path: Result<Path<(RunId, String)>, PathRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let Path((run, file)) = path?;
    let model = server.runs.get(run)?.latest()?;

    let make = move |_| {
        let (kind, bytes) = match file.as_str() {
            "model.dooz" => {
                let bytes = store::to_bytes(&model).map_err(Refusal::out_of_reach)?;
                ("application/octet-stream", bytes)
            }
            "log.csv" => ("text/csv", Log::to_csv(&[model.log()]).into_bytes()),
            "curve.png" => ("image/png", curve(&model, Format::Png)?),
            "curve.svg" => ("image/svg+xml", curve(&model, Format::Svg)?),
            _ => {
                let message = "a run has model.dooz, log.csv, curve.png and curve.svg";
                return Err(Refusal::not_found(message));
            }
        };

        let headers = [(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, "attachment")];
        Ok((headers, bytes))
    };
    server.workers.ask(bounds::QUESTION_TIME, make).await
}

fn curve(model: &Model, format: Format) -> Result<Vec<u8>, Refusal> {
    let log = model.log();
    let label = format!("{}, seed {}", log.variant(), log.seed());
    let series = Series::new(label, vec![log]);

    curves::draw(&[series], format).map_err(Refusal::not_found)
}
