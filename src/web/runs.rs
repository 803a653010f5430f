//! The training runs that the server remembers, each with its learner at many stages.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::num::ParseIntError;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::limits::Stop;
use crate::train::Model;
use serde::{Deserialize, Deserializer};

use super::bounds;
use super::refusal::Refusal;

/// The latest runs, by their numbers.
#[derive(Default)]
pub(super) struct Runs(Mutex<BTreeMap<u64, Arc<Run>>>);

/// A run's number, such as `3`. Numbers start again with the server, so a random tag may follow to
/// tell this run from every other: `3-5f09c2`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct RunId {
    pub(super) number: u64,
    tag: Option<u32>,
}

impl FromStr for RunId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        let (number, tag) = match text.split_once('-') {
            Some((number, tag)) => (number, Some(u32::from_str_radix(tag, 16)?)),
            None => (text, None),
        };

        let number = number.parse()?;
        Ok(Self { number, tag })
    }
}

impl<'de> Deserialize<'de> for RunId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for RunId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tag {
            Some(tag) => write!(formatter, "{}-{tag:06x}", self.number),
            None => write!(formatter, "{}", self.number),
        }
    }
}

pub(super) struct Run {
    pub(super) id: RunId,
    pub(super) stop: Stop,
    is_active: AtomicBool,
    /// The earliest first.
    stages: Mutex<Vec<Arc<Model>>>,
    /// The games of the stages that are in use, and so are not dropped.
    shielded: Mutex<Vec<u64>>,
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
        let tag = Some(RandomState::new().hash_one(number) as u32 >> 8);
        let run = Arc::new(Run {
            id: RunId { number, tag },
            stop,
            is_active: AtomicBool::new(true),
            stages: Mutex::default(),
            shielded: Mutex::default(),
            result: Mutex::default(),
        });
        runs.insert(number, run.clone());

        let oldest = runs.values().find(|run| !run.is_active());
        if let Some(oldest) = oldest.map(|run| run.id.number)
            && runs.len() > bounds::KEPT_RUNS
        {
            runs.remove(&oldest);
        }
        Ok(ActiveRun(run))
    }

    pub(super) fn get(&self, id: RunId) -> Result<Arc<Run>, Refusal> {
        let run = lock(&self.0).get(&id.number).cloned();
        let run = run.filter(|run| id.tag.is_none() || id == run.id);

        run.ok_or_else(|| {
            Refusal::not_found(format!(
                "there is no run {id}, as the server keeps only its last {}, \
                 and none from before it was started: train again",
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

    pub(super) fn shield(&self, games: Vec<u64>) {
        *lock(&self.shielded) = games;
    }

    /// Keeps a stage. Gives the games of the earlier stages that were dropped to make room.
    pub(super) fn add_stage(&self, model: Model) -> Vec<u64> {
        let mut stages = lock(&self.stages);
        let mut dropped = Vec::new();
        stages.push(Arc::new(model));

        while is_too_much(&stages)
            && let Some(index) = most_crowded(&stages, &lock(&self.shielded))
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
fn most_crowded(stages: &[Arc<Model>], shielded: &[u64]) -> Option<usize> {
    let place = |index: usize| (stages[index].games() as f64).ln_1p();
    let gap = |index: usize| place(index + 1) - place(index - 1);

    (1..stages.len() - 1)
        .filter(|&index| !shielded.contains(&stages[index].games()))
        .min_by(|&first, &second| gap(first).total_cmp(&gap(second)))
}

/// Nothing here is ever left half changed, so a panic elsewhere does no harm.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
