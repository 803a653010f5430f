//! The training runs that are remembered, each with its learner at many stages.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, Weak};

use super::bounds::{self, ACTIVE_RUNS, KEPT_RUNS};
use super::refusal::{Answer, Refusal};
use crate::limits::{Stop, locked};
use crate::train::Model;

/// The latest runs, the oldest first.
#[derive(Default)]
pub(super) struct Runs(Mutex<Vec<Run>>);

#[derive(Default)]
pub(super) struct Run {
    number: u64,
    /// Numbers start again with the server, so a random tag tells this run from every other: `3-5f09c2`.
    id: String,
    pub(super) stop: Stop,
    /// It is gone once the training has ended, in whatever way.
    trainer: Weak<()>,
    /// The earliest first.
    stages: Vec<Model>,
    /// The games of the stages that are in use, and so are not dropped.
    pub(super) shielded: Vec<u64>,
    /// The model with all that resuming needs, once the run has ended.
    pub(super) result: Option<Model>,
}

impl Runs {
    /// Adds a run that is about to train. Gives its number, its id, and what its trainer must hold.
    pub(super) fn open(&self, stop: Stop) -> Answer<(u64, String, Arc<()>)> {
        let mut runs = locked(&self.0);

        if runs.iter().filter(|run| run.is_active()).count() >= ACTIVE_RUNS {
            let message =
                format!("{ACTIVE_RUNS} runs are training already: stop one, or close its tab");
            return Err(Refusal::new(429, message));
        }

        let (run, place) = (add_run(&mut runs), Arc::default());
        (run.stop, run.trainer) = (stop, Arc::downgrade(&place));
        Ok((run.number, run.id.clone(), place))
    }

    /// Adds a run whose only stage is a model from a file. Gives its id.
    pub(super) fn adopt(&self, model: &Model) -> String {
        let mut runs = locked(&self.0);
        let run = add_run(&mut runs);

        run.stages.push(model.compact());
        run.id.clone()
    }

    /// `RUN@GAMES` is a stage, and `RUN` alone the run's latest model.
    pub(super) fn model(&self, name: &str) -> Answer<Model> {
        let Some((run, games)) = name.split_once('@') else {
            let latest = |run: &mut Run| run.result.as_ref().or(run.stages.last()).cloned();
            return (self.with(name, latest)?)
                .ok_or(Refusal::not_found("the run has no model yet"));
        };
        let games = games
            .parse()
            .map_err(|_| Refusal::not_found("a stage is RUN@GAMES"))?;
        self.with(run, |run| run.stage(games))?
    }

    pub(super) fn with<T>(&self, name: &str, work: impl FnOnce(&mut Run) -> T) -> Answer<T> {
        let is_meant = |run: &&mut Run| run.id == name || name.parse() == Ok(run.number);
        let unknown = || {
            Refusal::not_found(format!(
                "there is no run {name}, as only the last {KEPT_RUNS} are kept, and none \
                 from before a server was started: train again, or open the model again"
            ))
        };

        (locked(&self.0).iter_mut().find(is_meant).map(work)).ok_or_else(unknown)
    }
}

/// A browser's workers share no memory, so the page keeps the models between requests.
#[cfg(target_os = "wasi")]
impl Runs {
    pub(super) fn restore(&self, name: &str, model: Model) {
        let id = name.split('@').next().unwrap_or(name).to_owned();
        if self.with(&id, |_| ()).is_err() {
            add_run(&mut locked(&self.0)).id = id.clone();
        }

        _ = self.with(&id, |run| match name == id {
            true => run.result = Some(model),
            false => run.stages.push(model),
        });
    }

    pub(super) fn for_each_model(&self, mut visit: impl FnMut(String, &Model)) {
        for run in locked(&self.0).iter() {
            for stage in &run.stages {
                visit(format!("{}@{}", run.id, stage.games()), stage);
            }
            if let Some(result) = &run.result {
                visit(run.id.clone(), result);
            }
        }
    }
}

/// Forgets the oldest run that has ended, if there are too many.
fn add_run(runs: &mut Vec<Run>) -> &mut Run {
    let number = runs.last().map_or(1, |last| last.number + 1);
    let id = format!("{number}-{:06x}", RandomState::new().hash_one(number) >> 40);

    if runs.len() >= KEPT_RUNS
        && let Some(oldest) = runs.iter().position(|run| !run.is_active())
    {
        runs.remove(oldest);
    }
    runs.push_mut(Run {
        number,
        id,
        ..Run::default()
    })
}

impl Run {
    fn is_active(&self) -> bool {
        self.trainer.strong_count() > 0
    }

    /// The learner as it was after exactly this many games.
    pub(super) fn stage(&self, games: u64) -> Answer<Model> {
        let found = self.stages.iter().find(|stage| stage.games() == games);
        let message =
            format!("the run has not kept its learner after {games} games: pick another point");

        found.cloned().ok_or(Refusal::not_found(message))
    }

    /// Keeps a stage. Gives the games of the earlier stages that were dropped to make room.
    pub(super) fn add_stage(&mut self, model: Model) -> Vec<u64> {
        let mut dropped = Vec::new();
        self.stages.push(model);

        while self.holds_too_much()
            && let Some(index) = self.most_crowded()
        {
            dropped.push(self.stages.remove(index).games());
        }
        dropped
    }

    fn holds_too_much(&self) -> bool {
        let parameters: usize = self.stages.iter().map(Model::parameters).sum();
        self.stages.len() > bounds::STAGES || parameters > bounds::STAGE_PARAMETERS
    }

    /// The inner stage whose neighbours lie closest together on the curve's logarithmic axis.
    fn most_crowded(&self) -> Option<usize> {
        let place = |index: usize| (self.stages[index].games() as f64).ln_1p();
        let gap = |index: usize| place(index + 1) - place(index - 1);

        (1..self.stages.len() - 1)
            .filter(|&index| !self.shielded.contains(&self.stages[index].games()))
            .min_by(|&first, &second| gap(first).total_cmp(&gap(second)))
    }
}
