//! Starting, following and stopping a training run, and downloading what it made.

use std::convert::Infallible;
use std::num::NonZero;
use std::time::Instant;

use axum::Json;
use axum::body::Body;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use dooz::draw::Format;
use dooz::draw::curves::{self, Series};
use dooz::limits::{Limits, Undecided};
use dooz::net::Init;
use dooz::store;
use dooz::train::{
    LearnerKind, Log, Metric, Model, Point, Recipe, Status, TeacherKind, TrainError, Trainer,
};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::refusal::{Answer, Refusal, Sent};
use super::runs::{ActiveRun, Run};
use super::state::Shared;
use super::work::StopOnDrop;
use super::{bounds, players};

/// What is left out gets the default for its board and learner, as in `dooz train`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    board: Option<String>,
    learner: Option<LearnerKind>,
    teacher: Option<TeacherKind>,
    detectors: Option<bool>,
    symmetry: Option<bool>,
    init: Option<Init>,
    hidden: Option<usize>,
    seed: Option<u64>,
}

impl Settings {
    fn recipe(&self) -> Result<Recipe, Refusal> {
        let board = self.board.as_deref().map(players::board).transpose()?;
        let learner = self.learner.unwrap_or(LearnerKind::Perceptron);
        let mut recipe = Recipe::new(board.unwrap_or_default(), learner);

        if let Some(teacher) = self.teacher {
            recipe = recipe.with_teacher(teacher);
        }
        recipe.detectors = self.detectors.unwrap_or(recipe.detectors);
        recipe.symmetry = self.symmetry.unwrap_or(recipe.symmetry);
        recipe.init = self.init.unwrap_or(recipe.init);
        recipe.hidden = self.hidden.unwrap_or(recipe.hidden);
        recipe.seed = self.seed.unwrap_or(recipe.seed);
        Ok(recipe)
    }
}

/// Answers with a line of JSON for each event. The run ends if the connection closes.
pub(super) async fn start(
    server: Shared,
    sent: Sent<Settings>,
) -> Result<impl IntoResponse, Refusal> {
    let stop = StopOnDrop::default();
    let limits = Limits::default()
        .with_time(bounds::RUN_TIME)
        .with_stop(stop.switch());

    let trainer = Trainer::new(sent?.recipe()?, limits).map_err(Refusal::bad_input)?;
    let run = server.runs.open(stop.switch())?;

    // A pool of its own, with a core to spare, keeps a run from holding up moves and proofs.
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads((cores - 1).max(1));
    let pool = pool.build().map_err(Refusal::failure)?;

    let (sender, receiver) = tokio::sync::mpsc::unbounded_channel();
    let send = move |event: Value| {
        // If nobody listens any more, the stop is on its way.
        let _ = sender.send(format!("{event}\n"));
    };
    tokio::task::spawn_blocking(move || pool.install(|| train(trainer, run, send)));

    let lines = UnboundedReceiverStream::new(receiver).map(move |line| {
        let _lives_as_long_as_the_response = &stop;
        Ok::<_, Infallible>(line)
    });
    let kind = [(CONTENT_TYPE, "application/x-ndjson")];
    Ok((kind, Body::from_stream(lines)))
}

fn train(mut trainer: Trainer, run: ActiveRun, send: impl Fn(Value)) {
    let (started, recipe) = (Instant::now(), trainer.model().recipe());
    send(json!({ "event": "start", "run": run.0.number, "recipe": recipe }));

    let ended = take_steps(&mut trainer, &run.0, started, &send);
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
        "error": error,
        "limitation": trainer.model().recipe().learner.limitation(),
        "games": trainer.model().games(),
        "parameters": trainer.model().parameters(),
        "seconds": started.elapsed().as_secs_f64(),
    });

    // Whoever hears of the end may download the model, or start the next run, at once.
    run.0.set_result(trainer.into_model());
    drop(run);
    send(end);
}

fn take_steps(
    trainer: &mut Trainer,
    run: &Run,
    started: Instant,
    send: impl Fn(Value),
) -> Result<Status, TrainError> {
    loop {
        let status = trainer.step()?;
        let model = trainer.model();

        if let Some(point) = model.latest_point()
            && point.games() == model.games()
        {
            let dropped = run.add_stage(model.compact());
            send(json!({
                "event": "point",
                "games": point.games(),
                "metrics": metrics_of(point),
                "dropped": dropped,
            }));
        }

        if status != Status::Learning || started.elapsed() >= bounds::RUN_TIME {
            return Ok(status);
        }
    }
}

fn metrics_of(point: &Point) -> Map<String, Value> {
    let entry = |&metric: &Metric| Some((metric.column().into(), point.get(metric)?.into()));
    Metric::ALL.iter().filter_map(entry).collect()
}

pub(super) async fn stop(server: Shared, path: Result<Path<u64>, PathRejection>) -> Answer {
    server.runs.get(path?.0)?.stop.request();
    Ok(Json(json!({})))
}

pub(super) async fn download(
    server: Shared,
    path: Result<Path<(u64, String)>, PathRejection>,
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
    let label = format!("{}, seed {}", model.board(), model.recipe().seed);
    let series = Series::new(label, vec![model.log()]);

    curves::draw(&[series], format).map_err(Refusal::not_found)
}
