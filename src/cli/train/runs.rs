//! Drives the trainers: progress, checkpoints and the time limit.

use std::time::{Duration, Instant};

use crate::formats::store::{AnyRecipe, AnyTrainer};
use crate::limits::Undecided;
use crate::train::Status;
use anyhow::Result;
use indicatif::ProgressBar;

use super::outputs::Outputs;
use super::run::Run;
use super::{Args, report};
use crate::cli::{interrupt, output};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(3);

/// A large model is saved less often, so that saving takes no more than one part in this many.
const CHECKPOINT_SHARE: u32 = 100;

/// Every seed takes some time, however small its share. None begins this long after the limit.
const LAST_START: Duration = Duration::from_secs(1);

const BAR_STEPS: u64 = 1000;

/// Runs the trainers one after another. After a stop or the time limit, those not yet begun are left out.
pub(super) fn run_all(
    trainers: impl IntoIterator<Item = Result<AnyTrainer>>,
    recipe: &AnyRecipe,
    args: &Args,
    outputs: &mut Outputs,
) -> Result<Vec<Run>> {
    let started = Instant::now();

    // A run of five in a row keeps its own time, since running out of it is how it ends.
    let (time_limit, shared_time) = match recipe {
        AnyRecipe::Small(_) => (args.time_limit(recipe), None),
        AnyRecipe::Large(_) => (None, args.time_limit(recipe)),
    };
    if let Some(limit) = time_limit {
        std::thread::spawn(move || {
            std::thread::sleep(limit);
            interrupt::stop().request();
        });
    }

    let bar = output::progress_bar(Some(BAR_STEPS));
    let mut runs: Vec<Run> = Vec::new();

    for trainer in trainers {
        let checkpoints = (args.seeds == 1).then_some(&mut *outputs);
        let mut run = run_one(trainer?, args.limits(recipe).time(), &bar, checkpoints)?;
        let is_stopped = run.ending == Err(Undecided::Stopped.into());
        run.is_out_of_time =
            run.ending.is_err() && time_limit.is_some_and(|limit| started.elapsed() >= limit);

        // Only a run that may be saved needs its lessons, which can be large.
        let is_first_success = run.is_goal_met && !runs.iter().any(|run| run.is_goal_met);
        if !runs.is_empty() && !is_first_success {
            run.model = run.model.compact();
        }

        runs.push(run);

        let is_late = shared_time.is_some_and(|time| started.elapsed() > time + LAST_START);
        if is_stopped || is_late {
            break;
        }
    }
    Ok(runs)
}

fn run_one(
    mut trainer: AnyTrainer,
    time: Duration,
    bar: &ProgressBar,
    mut checkpoints: Option<&mut Outputs>,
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
            let share = share_done(&trainer, started.elapsed().div_duration_f64(time));
            bar.set_position((share * BAR_STEPS as f64) as u64);
            bar.set_message(report::progress(trainer.standing()));
        }

        let now = Instant::now();
        if let Some(outputs) = checkpoints.as_mut().filter(|_| now >= next_checkpoint) {
            let model = trainer.model();
            bar.suspend(|| outputs.save(&model, &[model.log()]))?;
            next_checkpoint = now + CHECKPOINT_INTERVAL.max(now.elapsed() * CHECKPOINT_SHARE);
        }
    };
    Ok(Run::new(trainer, ending, started.elapsed()))
}

/// The share of the run that is done, at the least.
fn share_done(trainer: &AnyTrainer, share_of_time: f64) -> f64 {
    let of_games = |games: u64| trainer.standing().0 as f64 / games as f64;

    match trainer {
        AnyTrainer::Small(trainer) => {
            let recipe = trainer.model().recipe();
            of_games(recipe.games.unwrap_or(recipe.max_games))
        }
        AnyTrainer::Large(trainer) => {
            share_of_time.max(trainer.model().recipe().games.map_or(0.0, of_games))
        }
    }
}
