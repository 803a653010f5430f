//! One seed's run, after it has ended.

use std::time::Duration;

use crate::formats::store::{AnyModel, AnyTrainer};
use crate::train::{Fault, Status, TrainError};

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
    pub(super) fn new(
        trainer: AnyTrainer,
        ending: Result<Status, TrainError>,
        time: Duration,
    ) -> Self {
        let (is_goal_met, fault, review_time, model) = match trainer {
            AnyTrainer::Small(it) => (it.is_goal_met(), it.fault(), None, it.into_model().into()),
            AnyTrainer::Large(it) => (false, None, Some(it.review_time()), it.into_model().into()),
        };

        Self {
            model,
            ending,
            is_goal_met,
            is_out_of_time: false,
            fault,
            time,
            review_time,
        }
    }

    /// The games that a run of five in a row was asked for, if its time ended before them.
    pub(super) fn unplayed_goal(&self) -> Option<u64> {
        match &self.model {
            AnyModel::Large(model) => model.recipe().games.filter(|&asked| asked > model.games()),
            AnyModel::Small(_) => None,
        }
    }
}
