//! The training loop.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::self_play::{self, Game};
use super::{Model, Recipe, alarm, review};
use crate::limits::{Deadline, Limits, Stop, Undecided};
use crate::train::{Status, TrainError, keys};

/// The share of the time that is kept for the last review.
const LAST_REVIEW_SHARE: f64 = 0.015;

/// A review may run over the time by this share of it, or by a second if the run is that long.
const OVERTIME_SHARE: f64 = 0.05;
const OVERTIME: Duration = Duration::from_secs(1);

const NEVER_COMPACT: &str = "a trainer's model is never compact";

/// A training run, taken a step at a time.
///
/// It ends when the recipe's games are played or its time is up. Where the steps fall, how many
/// threads there are, and whether the run is saved and resumed, makes no difference to the weights.
#[derive(Debug)]
pub struct Trainer {
    model: Model,
    limits: Limits,
    /// For the rounds and for the reviews. The first step sets them.
    deadlines: Option<[Deadline; 2]>,
    is_out_of_time: bool,
    is_out_of_overtime: bool,
    review_time: Duration,
}

impl Trainer {
    /// How long a run should take unless it is told otherwise.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(600);

    /// A new run. The time of `limits` is for all of it, from the first step.
    ///
    /// # Errors
    /// If the recipe is not valid.
    pub fn new(recipe: Recipe, limits: Limits) -> Result<Self, TrainError> {
        Self::resume(Model::untrained(recipe.clone()), recipe, limits)
    }

    /// Goes on from `model`. The recipe is the model's, perhaps with other `games`.
    ///
    /// # Errors
    /// If the model is compact, or the recipe differs in anything else.
    pub fn resume(mut model: Model, recipe: Recipe, limits: Limits) -> Result<Self, TrainError> {
        recipe.validate()?;
        let changed = keys::differences(&recipe, &model.recipe);
        TrainError::check_resuming(model.can_resume(), changed, recipe.games, model.games)?;

        model.recipe = recipe;
        Ok(Self {
            model,
            limits,
            deadlines: None,
            is_out_of_time: false,
            is_out_of_overtime: false,
            review_time: Duration::ZERO,
        })
    }

    /// The model as it is now.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Ends the run, and gives its model.
    pub fn into_model(self) -> Model {
        self.model
    }

    /// How much of the run so far went into measuring the net.
    pub fn review_time(&self) -> Duration {
        self.review_time
    }

    /// Where the run stands. There is no goal, so it is learning or finished.
    pub fn status(&self) -> Status {
        if self.has_games_to_play() || self.is_review_due() {
            Status::Learning
        } else {
            Status::Finished
        }
    }

    /// Takes steps until the run ends.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn run(&mut self) -> Result<Status, TrainError> {
        while self.step()? == Status::Learning {}
        Ok(self.status())
    }

    /// Plays a round of games, or reviews the net, which adds a point to the log.
    ///
    /// # Errors
    /// If a stop is requested, or the weights diverge.
    pub fn step(&mut self) -> Result<Status, TrainError> {
        let limits = &self.limits;
        let [for_rounds, for_reviews] = self
            .deadlines
            .get_or_insert_with(|| start_clocks(limits))
            .clone();

        if self.is_review_due() {
            match self.review(&for_reviews) {
                Err(Undecided::Time) => {
                    (self.is_out_of_time, self.is_out_of_overtime) = (true, true)
                }
                result => result?,
            }
        } else if self.has_games_to_play() {
            match play_round(&mut self.model, &for_rounds) {
                Err(TrainError::Undecided(Undecided::Time)) => self.is_out_of_time = true,
                result => result?,
            }
        }
        Ok(self.status())
    }

    fn has_games_to_play(&self) -> bool {
        let games = self.model.recipe.games;
        !self.is_out_of_time && games.is_none_or(|games| self.model.games < games)
    }

    fn is_review_due(&self) -> bool {
        let is_reviewed =
            (self.model.latest_point()).is_some_and(|last| last.games() == self.model.games);
        let is_wanted = review::is_due(&self.model) || !self.has_games_to_play();

        is_wanted && !is_reviewed && !self.is_out_of_overtime
    }

    fn review(&mut self, deadline: &Deadline) -> Result<(), Undecided> {
        let started = Instant::now();
        let model = &mut self.model;

        if let Some(progress) = &mut model.progress
            && model.games >= review::EARLY_GAMES
        {
            progress.early.get_or_insert_with(|| model.net.clone());
        }

        let progress = model.progress.as_ref().expect(NEVER_COMPACT);
        let unseen = &progress.games[progress.games.len().saturating_sub(unstudied(model))..];

        let early = progress.early.as_ref();
        let point = alarm::until(deadline, |stop| review::review(model, early, unseen, stop));

        self.review_time += started.elapsed();
        point??.append_to(&mut model.points);
        Ok(())
    }
}

fn start_clocks(limits: &Limits) -> [Deadline; 2] {
    let time = limits.time();
    let overtime = time.mul_f64(OVERTIME_SHARE).max(OVERTIME.min(time));

    [
        time - time.mul_f64(LAST_REVIEW_SHARE),
        time.saturating_add(overtime),
    ]
    .map(|time| limits.clone().with_time(time).start())
}

/// The newest games that wait to be studied: the last whole round, and any since.
fn unstudied(model: &Model) -> usize {
    let start = model.recipe.round_of(model.games).start;
    let last_round = model.recipe.round_of(start.saturating_sub(1));

    (model.games - last_round.start) as usize
}

/// Plays to the end of the round, or of the run if that comes first. Meanwhile the net studies the
/// earlier rounds, so no core waits. After an error, the model is as it was.
fn play_round(model: &mut Model, deadline: &Deadline) -> Result<(), TrainError> {
    let (recipe, net) = (&model.recipe, &model.net);
    let round = recipe.round_of(model.games);
    let end = round.end.min(recipe.games.unwrap_or(u64::MAX));

    let begun = (model.games - round.start) as usize;
    let fresh = unstudied(model) - begun;
    let progress = model.progress.as_mut().expect(NEVER_COMPACT);
    let earlier = &progress.games[..progress.games.len().saturating_sub(begun)];

    // A round that is cut short has its study when a resumed run completes it.
    let study = || {
        let descent = (end == round.end).then(|| progress.descent.clone());
        descent.map(|descent| descent.study(net, (recipe, round.start), (earlier, fresh), deadline))
    };
    let play = |stop: &Stop| {
        let numbers: Vec<u64> = (model.games..end).collect();
        (numbers.into_par_iter().with_max_len(1))
            .map(|number| self_play::play(recipe, number, net, stop))
            .collect::<Result<Vec<Game>, Undecided>>()
    };

    let (studied, played) = alarm::until(deadline, |stop| rayon::join(study, || play(stop)))?;
    let studied = studied.transpose()?;
    progress.games.extend(played?);
    model.games = end;

    if let Some((descent, net)) = studied {
        let kept = recipe.remembered_at(end).max((end - round.start) as usize);
        progress
            .games
            .drain(..progress.games.len().saturating_sub(kept));
        (progress.descent, model.net) = (descent, net);
    }
    Ok(())
}
