//! What one job knows, and what it may spend.

use rustc_hash::FxHashMap;

use super::steps::Number;
use super::tuning::PLANS_KEPT;
use crate::gomoku::pattern::CellSet;

/// A plan that has worked.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) first: Number,
    /// The cells that it needed free.
    pub(super) cells: CellSet,
}

/// A job sees the plans of the jobs that ended before it began, and of none that runs beside it.
/// So the threads make no difference to what it finds.
#[derive(Default)]
pub(super) struct Job<'a> {
    /// In nodes.
    pub(super) spent: u64,
    pub(super) limit: u64,
    /// The key of the fours that the attacker had to block on the way here.
    pub(super) blocks: u64,
    /// By a key of the position. The plan that worked last comes last.
    plans: FxHashMap<u64, Vec<Plan>>,
    whole: Option<&'a Self>,
}

impl<'a> Job<'a> {
    /// A job within this one, which may spend all that is left.
    pub(super) fn part(&'a self) -> Self {
        Self {
            limit: self.limit.saturating_sub(self.spent),
            blocks: self.blocks,
            whole: Some(self),
            ..Self::default()
        }
    }

    /// The same, once it has ended and looks up no more plans.
    pub(super) fn detached(self) -> Job<'static> {
        Job {
            spent: self.spent,
            plans: self.plans,
            ..Job::default()
        }
    }

    pub(super) fn take_in(&mut self, part: Job) {
        self.spent += part.spent;

        for (key, plans) in part.plans {
            plans.into_iter().for_each(|plan| self.remember(key, plan));
        }
    }

    /// The newest first. A plan may come more than once.
    pub(super) fn plans(&self, key: u64) -> impl Iterator<Item = &Plan> {
        let jobs = std::iter::successors(Some(self), |job| job.whole);
        jobs.flat_map(move |job| job.plans.get(&key).into_iter().flatten().rev())
    }

    pub(super) fn remember(&mut self, key: u64, plan: Plan) {
        let plans = self.plans.entry(key).or_default();

        plans.retain(|other| other.first != plan.first);
        if plans.len() == PLANS_KEPT {
            plans.remove(0);
        }
        plans.push(plan);
    }
}
