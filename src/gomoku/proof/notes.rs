//! The prover's notes: all the steps that it has made, and the positions that they win.
//!
//! As text they are the steps' lines, as in a proof, and lines such as `won 7c0e19a4d2b3f865 41`
//! with a position's key and its step. New lines only ever come at the end.

use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::steps::{FIRST, Number, Proof, Step, Steps, read_step};
use crate::game::{Cell, Mark, State, Variant};
use crate::limits::locked;

/// What a step takes here, and again in the finished proof and its text, besides its branches.
const STEP_BYTES: usize = 360;
const BRANCH_BYTES: usize = 32;

/// Threads share them. A step comes after those that it leads to, and equal steps come only once.
pub(crate) struct Notes {
    board: Variant,
    steps: boxcar::Vec<Step>,
    index: Mutex<Index>,
    /// How many of the steps are written down.
    written: Mutex<usize>,
    /// What an earlier run has won. The prover checks each before it relies on it.
    pub(super) won: FxHashMap<u64, Number>,
}

#[derive(Default)]
struct Index {
    by_hash: FxHashMap<u64, Number>,
    bytes: usize,
}

impl Notes {
    pub(crate) fn new(board: Variant) -> Self {
        Self {
            board,
            steps: boxcar::Vec::new(),
            index: Mutex::default(),
            written: Mutex::default(),
            won: FxHashMap::default(),
        }
    }

    /// Takes in a line of an earlier run's, unless it makes no sense: a kill may have cut it short.
    pub(crate) fn read(&mut self, line: &str) -> Option<()> {
        if let Some(rest) = line.strip_prefix("won ") {
            let (key, step) = rest.split_once(' ')?;
            let (key, step) = (u64::from_str_radix(key, 16).ok()?, step.parse().ok()?);
            self.won.insert(key, step);
            return Some(());
        }

        let (number, step) = read_step(self.board, line).ok()?;
        let is_next = number as usize == self.steps.count() && step.next().all(|it| it < number);
        is_next.then(|| self.add(step))?;
        *locked(&self.written) = self.steps.count();
        Some(())
    }

    /// Hands `keep` the lines for the new steps, and for the position that one of them wins.
    pub(super) fn write(&self, key: u64, step: Number, keep: impl FnOnce(&str)) {
        let (mut written, mut text) = (locked(&self.written), String::new());

        while let Some(new) = self.steps.get(*written) {
            let _ = new.write(*written as Number, self.board, &mut text);
            *written += 1;
        }
        let _ = writeln!(text, "won {key:016x} {step}");
        keep(&text);
    }

    pub(super) fn add(&self, mut step: Step) -> Number {
        step.branches.sort_unstable();
        step.branches.shrink_to_fit();
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&step);
        let mut index = locked(&self.index);

        match index.by_hash.get(&hash) {
            Some(&number) if self.get(number) == &step => number,
            _ => {
                index.bytes += STEP_BYTES + BRANCH_BYTES * step.branches.len();
                let number = self.steps.push(step) as Number;
                index.by_hash.insert(hash, number);
                number
            }
        }
    }

    /// Adds a line of fours and blocks.
    pub(super) fn add_line(&self, line: &[Cell]) -> Number {
        let branch = line.get(1).map(|&block| (block, self.add_line(&line[2..])));

        self.add(Step {
            attack: Some(line[0]),
            branches: branch.into_iter().collect(),
            otherwise: None,
        })
    }

    pub(super) fn get(&self, number: Number) -> &Step {
        &self.steps[number as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        locked(&self.index).bytes
    }

    /// The steps that `first` leads to. They are numbered breadth first, so that it does not show
    /// in which order the threads made them.
    pub(super) fn proof(&self, position: &State, attacker: Mark, first: Number) -> Proof {
        let mut numbers = vec![None; first as usize];
        let (mut order, mut steps) = (vec![first], FxHashMap::default());

        while let Some(&old) = order.get(steps.len()) {
            let mut step = self.get(old).clone();
            let branches = step.branches.iter_mut().map(|(_, next)| next);

            for next in branches.chain(&mut step.otherwise) {
                *next = *numbers[*next as usize].get_or_insert_with(|| {
                    order.push(*next);
                    order.len() as Number
                });
            }
            steps.insert(FIRST + steps.len() as Number, step);
        }

        Proof {
            position: position.clone(),
            attacker,
            steps,
        }
    }
}

impl Steps for Notes {
    fn numbered(&self, number: Number) -> Option<&Step> {
        self.steps.get(number as usize)
    }
}
