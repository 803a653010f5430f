//! A whole training, from the recipe to the saved files, for every front.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::disk::{at, folder_of, write_atomically};
use super::output::{holds, keep, length_of};
use super::{Lock, SaveError, StoreError, load, to_bytes};
use crate::formats;
use crate::limits::{Limits, Undecided};
use crate::train::{Fault, Log, Model, Recipe, Status, TrainError, Trainer};

/// The memory for the teacher and the prover.
const USUAL_MEGABYTES: usize = 3000;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(3);

/// A large model is saved less often, so that saving takes no more than one part in this many.
const CHECKPOINT_SHARE: u32 = 100;

/// Every seed takes some time, however small its share. None begins this long after the limit.
const LAST_START: Duration = Duration::from_secs(1);

/// What to train, and for how long.
pub struct Training {
    /// The recipe of the first seed.
    pub recipe: Recipe,
    /// The model to go on from.
    pub resumed: Option<Model>,
    /// How many seeds to train, one after another.
    pub seeds: u32,
    /// The time for all of them together.
    pub time: Option<Duration>,
    /// For each question to the teacher, and with the switch that stops the training.
    pub limits: Limits,
    /// Whether a run that is complete is saved without what resuming needs.
    pub compact: bool,
}

/// One seed's run, after it has ended.
pub struct Run {
    /// Of several seeds, only the one that is kept is sure to be resumable.
    pub model: Model,
    /// How it ended.
    pub ending: Result<Status, TrainError>,
    pub(crate) is_goal_met: bool,
    pub(crate) fault: Option<Fault>,
    pub(crate) time: Duration,
    pub(crate) evaluation_time: Duration,
}

/// Saves a model, and the logs of its run or runs.
type Save<'a, E> = dyn FnMut(&Model, Vec<Log>) -> Result<(), E> + 'a;

impl Training {
    /// One seed from the start, with the usual time and memory.
    pub fn new(recipe: Recipe) -> Self {
        Self {
            time: recipe.usual_time(),
            recipe,
            resumed: None,
            seeds: 1,
            limits: Limits::default().with_megabytes(USUAL_MEGABYTES),
            compact: false,
        }
    }

    /// Trains the seeds in turn, and calls `on_step` after each step. Seeds that a stop or the time
    /// has kept from starting are left out, but there is always a first.
    /// What ends a run early is no error: it is in its [`Run::ending`].
    pub fn run(self, on_step: &mut dyn FnMut(&Trainer)) -> Result<Vec<Run>, TrainError> {
        self.run_saving(on_step, &mut |_, _| Ok(()))
    }

    /// The training is saved however it ends, and a single seed every few seconds.
    pub(crate) fn run_saving<E: From<TrainError>>(
        mut self,
        on_step: &mut dyn FnMut(&Trainer),
        save: &mut Save<E>,
    ) -> Result<Vec<Run>, E> {
        let (started, seeds) = (Instant::now(), self.seeds.max(1));
        let time = self.time.unwrap_or(Duration::MAX);
        let mut runs: Vec<Run> = Vec::new();

        let with_seed = |offset: u32| {
            let mut recipe = self.recipe.clone();
            recipe.seed = recipe.seed.saturating_add(offset.into());
            recipe
        };
        with_seed(seeds - 1).validate().map_err(TrainError::from)?;

        for recipe in (0..seeds).map(with_seed) {
            let mut trainer = match self.resumed.take() {
                Some(model) => Trainer::resume(model, recipe, self.limits.clone()),
                None => Trainer::new(recipe, self.limits.clone()),
            }?;

            // Five in a row uses all the time that it gets, so its seeds get equal shares.
            trainer.time = if self.recipe.is_for_engine() {
                time / seeds
            } else {
                time.saturating_sub(started.elapsed())
            };

            let mut run = Run::of(trainer, on_step, (seeds == 1).then_some(save))?;

            // Only a run that may be saved needs its replay buffer, which can be large.
            let is_first_success = run.is_goal_met && !runs.iter().any(|it| it.is_goal_met);
            if !runs.is_empty() && !is_first_success {
                run.model = run.model.compact();
            }

            let is_last = run.ending == Ok(Status::OutOfTime)
                || run.ending == Err(Undecided::Stopped.into())
                || started.elapsed() > time.saturating_add(LAST_START);
            runs.push(run);
            if is_last {
                break;
            }
        }

        let logs = runs.iter().map(|run| run.model.log()).collect();
        let kept = Run::kept(&runs);

        // A run that was cut short keeps what it needs to go on.
        let compact = (self.compact && !kept.is_cut_short()).then(|| kept.model.compact());
        save(compact.as_ref().unwrap_or(&kept.model), logs)?;
        Ok(runs)
    }
}

impl Run {
    fn of<E>(
        mut trainer: Trainer,
        on_step: &mut dyn FnMut(&Trainer),
        mut checkpoints: Option<&mut Save<E>>,
    ) -> Result<Self, E> {
        let mut next_checkpoint = Instant::now() + CHECKPOINT_INTERVAL;

        let ending = loop {
            let stepped = trainer.step();
            let (goes_on, now) = (stepped == Ok(Status::Learning), Instant::now());

            if let Some(save) = &mut checkpoints
                && goes_on
                && now >= next_checkpoint
            {
                save(trainer.model(), vec![trainer.model().log()])?;
                next_checkpoint = now + CHECKPOINT_INTERVAL.max(now.elapsed() * CHECKPOINT_SHARE);
            }

            on_step(&trainer);
            if !goes_on {
                break stepped;
            }
        };

        Ok(Self {
            ending,
            is_goal_met: trainer.model().is_goal_met(),
            fault: trainer.fault,
            time: trainer.elapsed(),
            evaluation_time: trainer.evaluation_time,
            model: trainer.into_model(),
        })
    }

    /// Of several seeds, the first that met the goal is the one worth keeping.
    pub(crate) fn kept(runs: &[Self]) -> &Self {
        runs.iter().find(|run| run.is_goal_met).unwrap_or(&runs[0])
    }

    /// Whether it ended before its goal, or before the games that its recipe asks for.
    pub(crate) fn is_cut_short(&self) -> bool {
        matches!(self.ending, Err(_) | Ok(Status::OutOfTime))
            || self.model.recipe().games > Some(self.model.games())
    }
}

/// The model and the log of a training, which no other may use until this is dropped.
///
/// They follow the rule of an [`Output`](super::Output), and are kept as a pair.
pub(crate) struct RunFiles {
    pub(crate) model: PathBuf,
    pub(crate) log: Option<PathBuf>,
    /// Where the model and the log are kept that it has replaced. Resuming finds a log by its model.
    pub(crate) earlier: Option<[Option<PathBuf>; 2]>,
    /// The runs in the log. Those that a resumed run shared it with stay there.
    pub(crate) logs: Vec<Log>,
    /// Whether the files hold nothing but an earlier stage of this run.
    is_own: bool,
    is_resumed: bool,
    _locks: Vec<Lock>,
}

impl RunFiles {
    /// Locks the two paths, and makes their folders if need be. No file is changed yet.
    pub(crate) fn open(model: &Path, log: Option<&Path>) -> Result<Self, SaveError> {
        // Folders are made last, so that a refusal leaves none behind.
        let mut paths: Vec<&Path> = [model].into_iter().chain(log).collect();
        paths.sort_by_key(|path| !folder_of(path).exists());

        let lock = |path| {
            at(path, fs::create_dir_all(folder_of(path)))?;
            at(path, Lock::take(path))
        };
        Ok(Self {
            model: model.to_owned(),
            log: log.map(Path::to_owned),
            earlier: None,
            logs: Vec::new(),
            is_own: false,
            is_resumed: false,
            _locks: paths.into_iter().map(lock).collect::<Result<_, _>>()?,
        })
    }

    pub(crate) fn resume(&mut self) -> Result<Model, StoreError> {
        let model = load(&self.model)?;
        let log = self.log.clone().filter(|log| log.is_file());

        let logged = (log.as_ref()).and_then(|log| formats::logs(File::open(log).ok()?).ok());
        self.logs = logged.map(|(logs, _)| logs).unwrap_or_default();
        if !self.update(model.log()) {
            self.logs = vec![model.log()];
        }

        // More training can undo a goal, and a log may hold what its model cannot tell again.
        let csv = Log::to_csv(&self.logs);
        self.is_own = !model.is_goal_met() && log.is_none_or(|log| holds(&log, csv.as_bytes()));
        self.is_resumed = true;
        Ok(model)
    }

    /// Puts a log in the place of its run's, or at the end. Says whether the run was there.
    fn update(&mut self, log: Log) -> bool {
        let run_of = |log: &Log| (log.board, log.seed);
        let place = self.logs.iter().position(|it| run_of(it) == run_of(&log));

        match place {
            Some(place) => self.logs[place] = log,
            None => self.logs.push(log),
        }
        place.is_some()
    }

    pub(crate) fn save(&mut self, model: &Model, logs: Vec<Log>) -> Result<(), SaveError> {
        for log in logs {
            self.update(log);
        }
        let bytes = at(&self.model, to_bytes(model))?;
        let csv = Log::to_csv(&self.logs).into_bytes();

        let log = self.log.as_deref().map(|log| (log, "csv", csv));
        let files = [Some((&*self.model, "dooz", bytes)), log];
        let old = (files.each_ref()).map(|it| it.as_ref().filter(|(path, ..)| length_of(path) > 0));

        let ends_resuming = self.is_resumed && !model.can_resume() && self.earlier.is_none();
        let is_changed = || (old.iter().flatten()).any(|(path, _, new)| !holds(path, new));

        if (!self.is_own || ends_resuming) && is_changed() {
            let named = (old.iter().flatten()).map(|(path, ending, _)| (*path, OsStr::new(ending)));
            let mut kept = keep(&named.collect::<Vec<_>>())?.into_iter();
            self.earlier = Some(old.map(|file| file.and_then(|_| kept.next())));
        }
        // Files that this save leaves as they were may still be changed by a later one.
        self.is_own |= self.earlier.is_some() || old == [None, None];

        for (path, _, bytes) in files.iter().flatten() {
            at(path, write_atomically(path, bytes))?;
        }
        Ok(())
    }
}
