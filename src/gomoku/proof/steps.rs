//! A proof is a plan: numbered steps, each with a move and with what follows each reply.

use rustc_hash::FxHashMap;

use crate::game::{Cell, Mark, State};
use crate::solve::Value;

/// The number of the step that a proof starts with.
pub(super) const FIRST: usize = 1;

/// The claim that a position is won or lost, with the winner's plan. It prints as a proof's file,
/// and is parsed from one. Only [`check`](Self::check) tells whether a parsed proof holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub(super) position: State,
    pub(super) attacker: Mark,
    pub(super) steps: FxHashMap<usize, Step>,
}

/// A step names no position, so it can serve in many.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Step {
    /// The attacker's move. The first step of a loss has none, as the defender is to move.
    pub(super) attack: Option<Cell>,
    /// The defences that have a step of their own.
    pub(super) branches: Vec<(Cell, usize)>,
    /// The step for every other defence.
    pub(super) otherwise: Option<usize>,
}

impl Proof {
    /// The position that it is about.
    pub fn position(&self) -> &State {
        &self.position
    }

    /// What it claims for the side to move: a win or a loss.
    pub fn value(&self) -> Value {
        if self.attacker == self.position.to_move() {
            Value::Win
        } else {
            Value::Loss
        }
    }

    /// How many steps the plan has.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }
}

impl Step {
    /// The number of the step that answers `defence`.
    pub(super) fn after(&self, defence: Cell) -> Option<usize> {
        let branch = self.branches.iter().find(|&&(cell, _)| cell == defence);
        branch.map(|&(_, step)| step).or(self.otherwise)
    }
}
