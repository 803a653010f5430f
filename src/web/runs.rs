//! The training runs that the server remembers, each with its learner at many stages.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dooz::limits::Stop;
use dooz::train::Model;

use super::bounds;
use super::refusal::Refusal;

/// The latest runs, by their numbers.
#[derive(Default)]
pub(super) struct Runs(Mutex<BTreeMap<u64, Arc<Run>>>);

pub(super) struct Run {
    pub(super) number: u64,
    pub(super) stop: Stop,
    is_active: AtomicBool,
    /// The earliest first.
    stages: Mutex<Vec<Arc<Model>>>,
    /// The model with all that resuming needs, once the run has ended.
    result: Mutex<Option<Arc<Model>>>,
}

/// A run's claim to one of the few places for training. Dropping it frees the place.
pub(super) struct ActiveRun(pub(super) Arc<Run>);

impl Drop for ActiveRun {
    fn drop(&mut self) {
        self.0.is_active.store(false, Ordering::Relaxed);
    }
}

impl Runs {
    /// Adds a run, and forgets the oldest one that has ended if there are too many.
    pub(super) fn open(&self, stop: Stop) -> Result<ActiveRun, Refusal> {
        let mut runs = lock(&self.0);

        if runs.values().filter(|run| run.is_active()).count() >= bounds::ACTIVE_RUNS {
            return Err(Refusal::busy(format!(
                "{} runs are training already: stop one, or close its tab",
                bounds::ACTIVE_RUNS
            )));
        }

        let number = runs.keys().last().map_or(1, |last| last + 1);
        let run = Arc::new(Run {
            number,
            stop,
            is_active: AtomicBool::new(true),
            stages: Mutex::default(),
            result: Mutex::default(),
        });
        runs.insert(number, run.clone());

        let oldest = runs.values().find(|run| !run.is_active());
        if let Some(oldest) = oldest.map(|run| run.number)
            && runs.len() > bounds::KEPT_RUNS
        {
            runs.remove(&oldest);
        }
        Ok(ActiveRun(run))
    }

    pub(super) fn get(&self, number: u64) -> Result<Arc<Run>, Refusal> {
        lock(&self.0).get(&number).cloned().ok_or_else(|| {
            Refusal::not_found(format!(
                "there is no run {number}, as the server keeps only its last {}: train again",
                bounds::KEPT_RUNS
            ))
        })
    }
}

impl Run {
    fn is_active(&self) -> bool {
        self.is_active.load(Ordering::Relaxed)
    }

    /// The learner as it was after exactly this many games.
    pub(super) fn stage(&self, games: u64) -> Result<Arc<Model>, Refusal> {
        let stages = lock(&self.stages);
        let found = stages.iter().find(|stage| stage.games() == games);

        found.cloned().ok_or_else(|| {
            Refusal::not_found(format!(
                "the run has not kept its learner after {games} games: pick another point"
            ))
        })
    }

    /// The model that the run ended with, or else its latest stage.
    pub(super) fn latest(&self) -> Result<Arc<Model>, Refusal> {
        let result = lock(&self.result).clone();

        result
            .or_else(|| lock(&self.stages).last().cloned())
            .ok_or_else(|| Refusal::not_found("the run has no model yet"))
    }

    pub(super) fn set_result(&self, model: Model) {
        *lock(&self.result) = Some(Arc::new(model));
    }

    /// Keeps a stage. Gives the games of the earlier stages that were dropped to make room.
    pub(super) fn add_stage(&self, model: Model) -> Vec<u64> {
        let mut stages = lock(&self.stages);
        let mut dropped = Vec::new();
        stages.push(Arc::new(model));

        while is_too_much(&stages)
            && let Some(index) = most_crowded(&stages)
        {
            dropped.push(stages.remove(index).games());
        }
        dropped
    }
}

fn is_too_much(stages: &[Arc<Model>]) -> bool {
    let parameters: usize = stages.iter().map(|stage| stage.parameters()).sum();
    stages.len() > bounds::STAGES || parameters > bounds::STAGE_PARAMETERS
}

/// The inner stage whose neighbours lie closest together on the curve's logarithmic axis.
fn most_crowded(stages: &[Arc<Model>]) -> Option<usize> {
    let place = |index: usize| (stages[index].games() as f64).ln_1p();
    let gap = |index: usize| place(index + 1) - place(index - 1);

    (1..stages.len() - 1).min_by(|&first, &second| gap(first).total_cmp(&gap(second)))
}

/// Nothing here is ever left half changed, so a panic elsewhere does no harm.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
