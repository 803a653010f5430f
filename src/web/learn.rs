//! Starting, following and stopping a training run, downloading what it made, and opening that again.

use std::num::NonZero;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::bounds::{QUESTION_TIME, RUN_TIME, SHIELDED_STAGES};
use super::play;
use super::refusal::{Answer, Refusal, require};
use super::runs::Runs;
use crate::draw::Format;
use crate::draw::curves::{self, Options, Series};
use crate::formats::store::{self, Run, Training};
use crate::game::Variant;
use crate::limits::{Limits, Stop, Undecided};
use crate::net::Init;
use crate::proof::Claim;
use crate::train::{LearnerKind, Log, Model, Recipe, Status, TeacherKind, TrainError};

const USUAL_SECONDS: u64 = 60;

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
    /// How long a run of five in a row takes.
    seconds: Option<u64>,
}

impl Settings {
    fn training(&self, stop: &Stop) -> Answer<Training> {
        let board = play::board(&self.board)?.unwrap_or(Variant::CLASSIC);
        let mut recipe = Recipe::new(board, self.learner.unwrap_or(LearnerKind::Perceptron));

        if let Some(teacher) = self.teacher {
            recipe = recipe.with_teacher(teacher);
        }
        recipe.detectors = self.detectors.unwrap_or(recipe.detectors);
        recipe.symmetry = self.symmetry.unwrap_or(recipe.symmetry);
        recipe.init = self.init.unwrap_or(recipe.init);
        recipe.hidden = self.hidden.unwrap_or(recipe.hidden);
        recipe.seed = self.seed.unwrap_or(recipe.seed);
        recipe.validate().map_err(Refusal::bad_input)?;

        let most = RUN_TIME.as_secs();
        let seconds = match (recipe.is_for_engine(), self.seconds) {
            (false, None) => Ok(most),
            (false, Some(_)) => Err("up to 8x8 a run ends at its goal: leave out seconds".into()),
            (true, None) => Ok(USUAL_SECONDS),
            (true, Some(seconds)) if (1..=most).contains(&seconds) => Ok(seconds),
            (true, Some(_)) => Err(format!("seconds go from 1 to {most}")),
        };
        let time = Duration::from_secs(seconds.map_err(Refusal::bad_input)?);

        Ok(Training {
            time: Some(time),
            limits: Limits::default().with_time(time).with_stop(stop.clone()),
            ..Training::new(recipe)
        })
    }
}

/// An event for the start and for each point of the curve, and then the end.
pub(super) fn train(
    settings: Settings,
    runs: &Runs,
    stop: &Stop,
    tell: &(dyn Fn(Value) + Sync),
) -> Answer {
    let training = settings.training(stop)?;

    let (number, id, _place) = runs.open(stop.clone())?;
    let (board, recipe) = (training.recipe.board, &training.recipe);
    tell(json!({ "event": "start", "board": board, "run": number, "id": id, "recipe": recipe }));

    let mut last_stage = None;
    let mut keep_stage = |model: &Model| {
        let (games, point) = (model.games(), model.latest_point());

        if point.is_some_and(|it| it.games == games) && last_stage.replace(games) != Some(games) {
            let dropped = runs.with(&id, |run| run.add_stage(model.compact())).ok();
            tell(json!({ "event": "point", "games": games, "metrics": point, "dropped": dropped }));
        }
    };
    let ended = apart(|| training.run(&mut |trainer| keep_stage(trainer.model())))?;
    let run = ended.map_err(Refusal::bad_input)?.remove(0);

    // A run that is stopped ends between two measurements, and its last model is a stage too.
    let games = run.model.games();
    if last_stage.is_some_and(|last| last < games) {
        let dropped = runs.with(&id, |kept| kept.add_stage(run.model.compact()))?;
        tell(json!({ "event": "point", "games": games, "metrics": {}, "dropped": dropped }));
    }

    // Whoever hears of the end may download the model, or start the next run, at once.
    let end = describe_end(&run);
    runs.with(&id, |kept| kept.result = Some(run.model))?;
    Ok(end)
}

/// A pool of its own, with a core to spare, keeps a run from holding up moves and proofs.
/// In a browser, each request has a worker of its own already.
fn apart<T: Send>(work: impl FnOnce() -> T + Send) -> Answer<T> {
    if cfg!(target_os = "wasi") {
        return Ok(work());
    }
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads((cores - 1).max(1));
    let pool = pool.build().map_err(|error| Refusal::new(500, error))?;
    Ok(pool.install(work))
}

fn describe_end(run: &Run) -> Value {
    let (model, ending) = (&run.model, &run.ending);
    let (status, error) = match ending {
        Ok(Status::GoalMet) => ("goal_met", None),
        Ok(Status::Finished) => ("finished", None),
        Ok(_) => ("gave_up", None),
        Err(TrainError::Undecided(Undecided::Stopped)) => ("stopped", None),
        Err(error) => ("failed", Some(error.to_string())),
    };

    let limits = Limits::default().with_time(QUESTION_TIME);
    let claim = (*ending == Ok(Status::GoalMet)).then(|| Claim::within(model.board(), limits));

    json!({
        "event": "end",
        "board": model.board(),
        "status": status,
        "claim": claim,
        "error": error,
        "limitation": model.recipe().learner.limitation(),
        "games": model.games(),
        "parameters": model.parameters(),
        "seconds": run.time.as_secs_f64(),
    })
}

pub(super) fn stop(runs: &Runs, run: &str) -> Answer {
    runs.with(run, |run| run.stop.request())?;
    Ok(json!({}))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stages {
    games: Vec<u64>,
}

/// Names the stages that are in use, in place of those named before.
pub(super) fn keep(Stages { games }: Stages, runs: &Runs, run: &str) -> Answer {
    let message = format!("name at most {SHIELDED_STAGES} stages to keep");
    require(games.len() <= SHIELDED_STAGES, &message)?;

    runs.with(run, |run| run.shielded = games)?;
    Ok(json!({}))
}

/// Makes a model's file a player.
pub(super) fn open(runs: &Runs, file: &[u8]) -> Answer {
    let unread = |error| Refusal::bad_input(format!("cannot open the model: {error}"));
    let model = store::from_bytes(file).map_err(unread)?;

    Ok(json!({
        "board": model.board(),
        "player": format!("run:{}@{}", runs.adopt(&model), model.games()),
        "games": model.games(),
    }))
}

pub(super) fn download(runs: &Runs, run: &str, file: &str) -> Answer<Vec<u8>> {
    let model = runs.model(run)?;
    let curve = |format| {
        let recipe = model.recipe();
        let teacher = match recipe.is_for_engine() {
            true => "engine".into(),
            false => recipe.teacher.to_string(),
        };
        let label = format!("{}, teacher {teacher}, seed {}", recipe.board, recipe.seed);
        let series = Series::new(label, vec![model.log()]);
        curves::draw(&[series], &Options::default(), format).map_err(Refusal::not_found)
    };

    match file {
        "model.dooz" => store::to_bytes(&model).map_err(Refusal::out_of_reach),
        "log.csv" => Ok(Log::to_csv(&[model.log()]).into_bytes()),
        "curve.png" => curve(Format::Png),
        "curve.svg" => curve(Format::Svg),
        _ => Err(Refusal::not_found(
            "a run has model.dooz, log.csv, curve.png and curve.svg",
        )),
    }
}
