//! The checker. It follows a proof's plan against every defence, and knows only the rules.
//!
//! It skips a defence for one of five reasons, for which docs/proofs.md argues.
//!
//! 1. The attacker can make five on a cell, and the defender cannot make five. Any move but the
//!    block then loses to that five.
//! 2. The same step met the same marks in another order, and every defence was tried there.
//! 3. Renju forbids it. That is asked anew at each move of X's, with all the marks as they stand.
//! 4. It lies outside the [`Zone`] of the plan that beats a pass, and is left to that plan.
//! 5. The position is symmetric, and a mirror image of the defence is tried.
//!
//! Each of the attacker's moves fills a cell, so no line has more turns than the board has cells.

use std::sync::Mutex;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::plain::{Lines, PlainBoard};
use super::steps::{FIRST, Number, Proof, Step, Steps};
use super::zone::Zone;
use crate::game::{Cell, MAX_CELLS, Mark, Rule, State};
use crate::limits::{Deadline, Limits, Undecided, locked};

/// In a line, the first few positions with so many defences share them out among the threads.
const WIDE: usize = 30;
const FORKS: u32 = 2;

/// About what it takes to remember one position.
const BYTES_PER_POSITION: usize = 2048;

/// Why a proof was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckError {
    /// It does not hold. The sentence names the step, and the moves that lead to the flaw.
    #[error("{0}")]
    Fails(String),
    /// A limit was reached first.
    #[error(transparent)]
    Undecided(#[from] Undecided),
}

type Checked<T = ()> = Result<T, CheckError>;

impl Proof {
    /// Plays the plan against every defence, with no net and no search.
    pub fn check(&self, limits: &Limits) -> Result<(), CheckError> {
        self.check_from(&self.position, FIRST, true, limits)
    }

    pub(super) fn check_from(
        &self,
        position: &State,
        first: Number,
        has_shortcuts: bool,
        limits: &Limits,
    ) -> Checked {
        let lines = Lines::of(position.board());
        let mut checker = Checker::new(&self.steps, &lines, position, self.attacker, limits);

        (checker.has_shortcuts, checker.forks) = (has_shortcuts, FORKS);
        checker.run(position, first).map(drop)
    }
}

/// The cells that each side has played since the proof's position, as bits.
type Played = [[u64; MAX_CELLS.div_ceil(64)]; 2];

pub(super) struct Checker<'a> {
    steps: &'a dyn Steps,
    attacker: Mark,
    board: PlainBoard<'a>,
    /// The moves since the proof's position. `None` is a pass.
    line: Vec<Option<Cell>>,
    /// The positions in which a step has met every defence.
    won: FxHashMap<(Played, Number), Box<Zone>>,
    most_won: usize,
    /// Without them it skips a defence only by the rules: for the first reason, or the third.
    has_shortcuts: bool,
    forks: u32,
    deadline: Deadline,
}

impl<'a> Checker<'a> {
    /// One that keeps to its own thread.
    pub(super) fn new(
        steps: &'a dyn Steps,
        lines: &'a Lines,
        position: &State,
        attacker: Mark,
        limits: &Limits,
    ) -> Self {
        Self {
            steps,
            attacker,
            board: PlainBoard::new(lines, position),
            line: Vec::new(),
            won: FxHashMap::default(),
            most_won: limits.bytes() / BYTES_PER_POSITION / 2 / rayon::current_num_threads(),
            has_shortcuts: true,
            forks: 0,
            deadline: limits.start(),
        }
    }

    /// Checks the plan that starts with step `first`, and gives its zone. Under renju that says
    /// nothing, since a mark at any distance can change what is forbidden.
    pub(super) fn run(mut self, position: &State, first: Number) -> Checked<Zone> {
        let mut zone = Zone::new(self.board.lines);

        // Every free cell counts here: O may make five where X, who is to move, may not play.
        let fives_of = |side| {
            Vec::from_iter(
                self.board
                    .free()
                    .filter(|&it| self.board.makes_five(it, side)),
            )
        };
        let counters = fives_of(self.attacker.other());

        if position.is_over() {
            return self.fail(first, "the game is over already");
        } else if position.to_move() == self.attacker {
            self.attack(first, &counters, &mut zone)?;
        } else if self.step(first)?.attack.is_some() {
            return self.fail(first, "the attacker moves out of turn");
        } else {
            self.defend(first, &fives_of(self.attacker), &counters, &mut zone)?;
        }
        Ok(zone)
    }

    /// The attacker is to move. The defender could make five on each of the `counters`.
    fn attack(&mut self, number: Number, counters: &[Cell], zone: &mut Zone) -> Checked {
        let Some(cell) = self.step(number)?.attack else {
            return self.fail(number, "the attacker has no move");
        };
        let name = || self.board.variant.coordinate(cell);
        zone.needed[cell.index()] = true;

        if !self.board.is_free(cell) {
            return self.fail(number, &format!("the attacker's move {} is taken", name()));
        }
        if self.board.makes_five(cell, self.attacker) {
            return Ok(());
        }
        if let Some(foul) = self.board.foul(cell, self.attacker) {
            return self.fail(number, &format!("{} is forbidden: it makes {foul}", name()));
        }

        let fives = self.play(Some(cell), self.attacker);
        self.defend(number, &fives, counters, zone)?;
        self.undo();
        Ok(())
    }

    /// The defender is to move. The attacker could make five on each of the `fives`, and the
    /// defender on those of the `counters` that are still free.
    fn defend(
        &mut self,
        number: Number,
        fives: &[Cell],
        counters: &[Cell],
        zone: &mut Zone,
    ) -> Checked {
        if let Some(&cell) = counters.iter().find(|&&it| self.board.is_free(it)) {
            let name = self.board.variant.coordinate(cell);
            return self.fail(number, &format!("the defender makes five at {name}"));
        }

        zone.keep_harmless(&self.board, self.attacker);
        fives.iter().for_each(|it| zone.needed[it.index()] = true);

        match *fives {
            [] => self.try_every_defence(number, zone),
            [block] => self.try_defence(number, Some(block), zone),
            _ => Ok(()),
        }
    }

    fn try_every_defence(&mut self, number: Number, zone: &mut Zone) -> Checked {
        let key = (self.played(), number);
        if let Some(known) = self.won.get(&key) {
            zone.add(known);
            return Ok(());
        }
        if self.board.free().next().is_none() {
            return self.fail(number, "the board is full, which is a draw");
        }
        self.deadline.check()?;

        let mut own = Zone::new(self.board.lines);
        let defences = self.defences(number, &mut own)?;

        if defences.len() > WIDE && self.forks > 0 {
            self.share_out(number, &defences, &mut own)?;
        } else {
            for cell in defences {
                self.try_defence(number, Some(cell), &mut own)?;
            }
        }
        zone.add(&own);

        if self.won.len() >= self.most_won {
            self.won.clear();
        }
        if self.has_shortcuts {
            self.won.insert(key, own.into());
        }
        Ok(())
    }

    /// The cells that must be tried. It tries the pass, and fills a new `zone` for what it skips.
    fn defences(&mut self, number: Number, zone: &mut Zone) -> Checked<Vec<Cell>> {
        let (step, variant) = (self.step(number)?, self.board.variant);
        let mut matters = [true; MAX_CELLS];

        if variant.rule() == Rule::Renju {
            self.try_defence(number, None, zone)?;
        } else if self.has_shortcuts && step.otherwise.is_some() {
            self.try_defence(number, None, zone)?;
            matters = zone.cells(self.board.lines);
            zone.allow_for_a_move();

            for (named, _) in &step.branches {
                matters[named.index()] = true;
            }
        } else if self.has_shortcuts {
            let symmetries = variant.symmetries_of(|it| self.board.marks[it.index()]);

            for cell in self.board.free() {
                if let Some(1..) = step.mirror_for(cell, variant, &symmetries) {
                    matters[cell.index()] = false;
                    zone.close();
                }
            }
        }
        Ok(self.board.free().filter(|it| matters[it.index()]).collect())
    }

    /// Tries the defences on all threads. The flaw that it gives is that of the first which has one.
    fn share_out(&self, number: Number, defences: &[Cell], zone: &mut Zone) -> Checked {
        let zone = Mutex::new(zone);

        let flaw = defences.par_iter().with_max_len(1).find_map_first(|&cell| {
            let mut fork = Self {
                board: self.board.clone(),
                line: self.line.clone(),
                won: FxHashMap::default(),
                forks: self.forks - 1,
                deadline: self.deadline.clone(),
                ..*self
            };
            let mut own = Zone::new(self.board.lines);
            let checked = fork.try_defence(number, Some(cell), &mut own);

            locked(&zone).add(&own);
            checked.err()
        });
        flaw.map_or(Ok(()), Err)
    }

    fn try_defence(&mut self, number: Number, defence: Option<Cell>, zone: &mut Zone) -> Checked {
        let defender = self.attacker.other();
        if defence.is_some_and(|cell| self.board.foul(cell, defender).is_some()) {
            return Ok(());
        }

        let counters = self.play(defence, defender);
        match self.step(number)?.after(defence) {
            Some(next) => self.attack(next, &counters, zone)?,
            None => return self.fail(number, "the plan has no answer"),
        }
        self.undo();
        Ok(())
    }

    /// Makes a move, and gives the cells on which it lets `side` make five next.
    fn play(&mut self, cell: Option<Cell>, side: Mark) -> Vec<Cell> {
        self.line.push(cell);
        cell.map_or(Vec::new(), |cell| self.board.put(cell, side))
    }

    fn undo(&mut self) {
        if let Some(Some(cell)) = self.line.pop() {
            self.board.take(cell);
        }
    }

    fn played(&self) -> Played {
        let mut played = Played::default();

        for (place, cell) in self.line.iter().enumerate() {
            if let Some(cell) = cell {
                played[place % 2][cell.index() / 64] |= 1 << (cell.index() % 64);
            }
        }
        played
    }

    fn step(&self, number: Number) -> Checked<&'a Step> {
        match self.steps.numbered(number) {
            Some(step) => Ok(step),
            None => self.fail(number, "the step is missing"),
        }
    }

    fn fail<T>(&self, step: Number, reason: &str) -> Checked<T> {
        let mut flaw = format!("at step {step}");

        for (place, &cell) in self.line.iter().enumerate() {
            flaw += if place == 0 { ", after " } else { " " };
            flaw += &cell.map_or("pass".into(), |cell| self.board.variant.coordinate(cell));
        }
        Err(CheckError::Fails(format!("{flaw}, {reason}")))
    }
}
