//! Drives the trainers: progress, checkpoints and the time limit.

use std::time::{Duration, Instant};

use anyhow::Result;
use dooz::limits::Undecided;
use dooz::train::{Fault, Model, Status, TrainError, Trainer};
use indicatif::ProgressBar;

use super::outputs::Outputs;
use super::report;
use crate::cli::{interrupt, output};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(3);

/// One seed's run, after it has ended.
pub(super) struct Run {
    pub(super) model: Model,
    pub(super) ending: Result<Status, TrainError>,
    pub(super) is_goal_met: bool,
    pub(super) is_out_of_time: bool,
    pub(super) fault: Option<Fault>,
    pub(super) time: Duration,
}

/// Runs the trainers one after another. After a stop, those not yet begun are left out.
pub(super) fn run_all(
    trainers: Vec<Trainer>,
    time_limit: Option<Duration>,
    outputs: &Outputs,
) -> Result<Vec<Run>> {
    let started = Instant::now();
    if let Some(limit) = time_limit {
        std::thread::spawn(move || {
            std::thread::sleep(limit);
            interrupt::stop().request();
        });
    }

    let recipe = trainers[0].model().recipe();
    let bar = output::progress_bar(Some(recipe.games.unwrap_or(recipe.max_games)));
    let checkpoints = (trainers.len() == 1).then_some(outputs);
    let mut runs: Vec<Run> = Vec::new();

    for trainer in trainers {
        let mut run = run_one(trainer, &bar, checkpoints)?;
        let is_stopped = run.ending == Err(Undecided::Stopped.into());
        run.is_out_of_time =
            run.ending.is_err() && time_limit.is_some_and(|limit| started.elapsed() >= limit);

        // Only a run that may be saved needs its lessons, which can be large.
        let is_first_success = run.is_goal_met && !runs.iter().any(|run| run.is_goal_met);
        if !runs.is_empty() && !is_first_success {
            run.model = run.model.compact();
        }

        runs.push(run);
        if is_stopped {
            break;
        }
    }
    Ok(runs)
}

fn run_one(mut trainer: Trainer, bar: &ProgressBar, checkpoints: Option<&Outputs>) -> Result<Run> {
    let started = Instant::now();
    let mut last_checkpoint = started;
    bar.set_message("preparing the teacher");

    let ending = loop {
        match trainer.step() {
            Ok(Status::Learning) => {}
            ending => break ending,
        }

        if !bar.is_hidden() {
            bar.set_position(trainer.model().games());
            bar.set_message(report::progress(trainer.model()));
        }
        if let Some(outputs) = checkpoints
            && last_checkpoint.elapsed() >= CHECKPOINT_INTERVAL
        {
            outputs.checkpoint(trainer.model())?;
            last_checkpoint = Instant::now();
        }
    };

    Ok(Run {
        time: started.elapsed(),
        ending,
        is_goal_met: trainer.is_goal_met(),
        is_out_of_time: false,
        fault: trainer.fault(),
        model: trainer.into_model(),
    })
}
