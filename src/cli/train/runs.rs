//! Drives the trainers: progress, checkpoints and the time limit.

use std::time::{Duration, Instant};

use anyhow::Result;
use dooz::limits::Undecided;
use dooz::store::AnyModel;
use dooz::train::{Fault, Status, TrainError};
use indicatif::ProgressBar;

use super::outputs::Outputs;
use super::trainer::AnyTrainer;
use super::{Args, report};
use crate::cli::{interrupt, output};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(3);

/// A large model is saved less often, so that saving takes no more than one part in this many.
const CHECKPOINT_SHARE: u32 = 100;

const BAR_STEPS: u64 = 1000;

/// One seed's run, after it has ended.
pub(super) struct Run {
    pub(super) model: AnyModel,
    pub(super) ending: Result<Status, TrainError>,
    pub(super) is_goal_met: bool,
    pub(super) is_out_of_time: bool,
    pub(super) fault: Option<Fault>,
    pub(super) time: Duration,
    /// In five in a row: how much of that went into measuring the net.
    pub(super) review_time: Option<Duration>,
}

impl Run {
    /// The games that a run of five in a row was asked for, if its time ended before them.
    pub(super) fn unplayed_goal(&self) -> Option<u64> {
        match &self.model {
            AnyModel::Large(model) => model.recipe().games.filter(|&asked| asked > model.games()),
            AnyModel::Small(_) => None,
        }
    }
}

/// Runs the trainers one after another. After a stop, those not yet begun are left out.
pub(super) fn run_all(
    trainers: Vec<AnyTrainer>,
    args: &Args,
    outputs: &Outputs,
) -> Result<Vec<Run>> {
    let started = Instant::now();

    // A run of five in a row keeps its own time, since running out of it is how it ends.
    let time_limit = match &trainers[0] {
        AnyTrainer::Small(trainer) => args.time_limit(trainer.model().recipe()),
        AnyTrainer::Large(_) => None,
    };
    if let Some(limit) = time_limit {
        std::thread::spawn(move || {
            std::thread::sleep(limit);
            interrupt::stop().request();
        });
    }

    let bar = output::progress_bar(Some(BAR_STEPS));
    let checkpoints = (trainers.len() == 1).then_some(outputs);
    let mut runs: Vec<Run> = Vec::new();

    for trainer in trainers {
        let mut run = run_one(trainer, args, &bar, checkpoints)?;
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

fn run_one(
    mut trainer: AnyTrainer,
    args: &Args,
    bar: &ProgressBar,
    checkpoints: Option<&Outputs>,
) -> Result<Run> {
    let started = Instant::now();
    let mut next_checkpoint = started + CHECKPOINT_INTERVAL;
    bar.set_message("preparing the teacher");

    let ending = loop {
        match trainer.step() {
            Ok(Status::Learning) => {}
            ending => break ending,
        }

        if !bar.is_hidden() {
            let share = trainer.share_done(args, started.elapsed());
            bar.set_position((share * BAR_STEPS as f64) as u64);
            bar.set_message(report::progress(trainer.standing()));
        }

        let now = Instant::now();
        if let Some(outputs) = checkpoints.filter(|_| now >= next_checkpoint) {
            outputs.checkpoint(&trainer.model())?;
            next_checkpoint = now + CHECKPOINT_INTERVAL.max(now.elapsed() * CHECKPOINT_SHARE);
        }
    };
    let time = started.elapsed();

    let (is_goal_met, fault, review_time, model) = match trainer {
        AnyTrainer::Small(it) => (it.is_goal_met(), it.fault(), None, it.into_model().into()),
        AnyTrainer::Large(it) => (false, None, Some(it.review_time()), it.into_model().into()),
    };
    Ok(Run {
        model,
        ending,
        is_goal_met,
        is_out_of_time: false,
        fault,
        time,
        review_time,
    })
}
