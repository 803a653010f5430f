//! The checker. It follows a proof's plan against every defence, and knows only the rules.
//!
//! It skips a defence for one of three reasons.
//!
//! 1. The attacker can make five on a cell, and the defender cannot make five. Any move but the
//!    block then loses to that five, since the defender's marks elsewhere cannot change it,
//!    and no five is ever forbidden.
//! 2. The same marks were reached in another order, and every defence was tried there.
//! 3. Renju forbids it. That is asked anew at each move of X's, with all the marks as they stand.
//!
//! Under renju a pass is a defence too. Each of the attacker's moves puts a mark on a free cell,
//! so no line has more turns than the board has cells.

use rustc_hash::FxHashSet;

use super::steps::{FIRST, Proof, Step};
use crate::game::{Cell, DIRECTIONS, FIVE, Foul, MAX_CELLS, Mark, Rule, Variant, renju};
use crate::limits::{Deadline, Limits, Undecided};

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

impl Proof {
    /// Plays the plan against every defence, with no net and no search.
    pub fn check(&self, limits: &Limits) -> Result<(), CheckError> {
        let (position, board) = (&self.position, self.position.board());
        let mut checker = Checker {
            proof: self,
            board,
            marks: board.cells().map(|cell| position.mark_at(cell)).collect(),
            line: Vec::new(),
            won: FxHashSet::default(),
            // A growing set takes up to four times the room of its members.
            most_won: limits.bytes() / (4 * size_of::<Played>()),
            deadline: limits.start(),
        };

        if position.is_over() {
            return checker.fail(FIRST, "the game is over already");
        }

        // Every free cell counts here: O may make five where X, who is to move, may not play.
        let free = board.cells().filter(|&it| position.mark_at(it).is_none());
        let [fives, counters] = [self.attacker, self.attacker.other()].map(|side| -> Vec<Cell> {
            let makes_five = |&cell: &Cell| checker.makes_five(cell, side);
            free.clone().filter(makes_five).collect()
        });

        if position.to_move() == self.attacker {
            checker.attack(FIRST, &counters)
        } else if checker.step(FIRST)?.attack.is_some() {
            checker.fail(FIRST, "the attacker moves out of turn")
        } else {
            checker.defend(FIRST, &fives, &counters)
        }
    }
}

/// The cells that each side has played since the proof's position, as bits.
type Played = [[u64; MAX_CELLS.div_ceil(64)]; 2];

struct Checker<'a> {
    proof: &'a Proof,
    board: Variant,
    marks: Vec<Option<Mark>>,
    /// The moves since the proof's position. `None` is a pass.
    line: Vec<Option<Cell>>,
    /// The positions in which every defence was tried, and lost.
    won: FxHashSet<Played>,
    most_won: usize,
    deadline: Deadline,
}

impl<'a> Checker<'a> {
    /// The attacker is to move. The defender could make five on each of the `counters`.
    fn attack(&mut self, number: usize, counters: &[Cell]) -> Result<(), CheckError> {
        let attacker = self.proof.attacker;

        let Some(cell) = self.step(number)?.attack else {
            return self.fail(number, "the attacker has no move");
        };
        if self.marks[cell.index()].is_some() {
            let name = self.board.coordinate(cell);
            return self.fail(number, &format!("the attacker's move {name} is taken"));
        }
        if self.makes_five(cell, attacker) {
            return Ok(());
        }
        if let Some(foul) = self.foul(cell, attacker) {
            let name = self.board.coordinate(cell);
            return self.fail(number, &format!("{name} is forbidden: it makes {foul}"));
        }

        let fives = self.play(Some(cell), attacker);
        self.defend(number, &fives, counters)?;
        self.undo();
        Ok(())
    }

    /// The defender is to move. The attacker could make five on each of the `fives`, and the
    /// defender on those of the `counters` that are still free.
    fn defend(
        &mut self,
        number: usize,
        fives: &[Cell],
        counters: &[Cell],
    ) -> Result<(), CheckError> {
        if let Some(&cell) = counters.iter().find(|it| self.marks[it.index()].is_none()) {
            let name = self.board.coordinate(cell);
            return self.fail(number, &format!("the defender makes five at {name}"));
        }

        match *fives {
            [] => self.try_every_defence(number),
            [block] => self.try_defence(number, Some(block)),
            _ => Ok(()),
        }
    }

    fn try_every_defence(&mut self, number: usize) -> Result<(), CheckError> {
        let mut played = Played::default();
        for (place, cell) in self.line.iter().enumerate() {
            if let Some(cell) = cell {
                played[place % 2][cell.index() / 64] |= 1 << (cell.index() % 64);
            }
        }

        if self.won.contains(&played) {
            return Ok(());
        }
        if !self.marks.contains(&None) {
            return self.fail(number, "the board is full, which is a draw");
        }
        self.deadline.check()?;

        for cell in self.board.cells() {
            if self.marks[cell.index()].is_none() {
                self.try_defence(number, Some(cell))?;
            }
        }
        if self.board.rule() == Rule::Renju {
            self.try_defence(number, None)?;
        }

        if self.won.len() < self.most_won {
            self.won.insert(played);
        }
        Ok(())
    }

    fn try_defence(&mut self, number: usize, defence: Option<Cell>) -> Result<(), CheckError> {
        let defender = self.proof.attacker.other();
        if defence.is_some_and(|cell| self.foul(cell, defender).is_some()) {
            return Ok(());
        }

        let counters = self.play(defence, defender);
        match self.step(number)?.after(defence) {
            Some(next) => self.attack(next, &counters)?,
            None => return self.fail(number, "the plan has no answer"),
        }
        self.undo();
        Ok(())
    }

    /// Makes a move, and gives the cells on which it lets `side` make five next. Such a five
    /// holds the new mark, so its cell lies at an end of the new mark's run.
    fn play(&mut self, cell: Option<Cell>, side: Mark) -> Vec<Cell> {
        self.line.push(cell);
        let Some(cell) = cell else {
            return Vec::new();
        };
        self.marks[cell.index()] = Some(side);

        let mut fives = Vec::new();
        for (down, right) in DIRECTIONS {
            let ways = [(down, right), (-down, -right)];
            let runs = ways.map(|way| self.run(cell, way, side));
            let length = runs[0].0 + 1 + runs[1].0;

            for (way, (_, gap)) in ways.into_iter().zip(runs) {
                let wins = |&gap: &Cell| self.wins(side, length + 1 + self.run(gap, way, side).0);
                fives.extend(gap.filter(wins));
            }
        }
        fives
    }

    fn undo(&mut self) {
        if let Some(Some(cell)) = self.line.pop() {
            self.marks[cell.index()] = None;
        }
    }

    fn makes_five(&self, cell: Cell, side: Mark) -> bool {
        DIRECTIONS.into_iter().any(|(down, right)| {
            let runs = [(down, right), (-down, -right)].map(|way| self.run(cell, way, side));
            self.wins(side, runs[0].0 + 1 + runs[1].0)
        })
    }

    /// How many marks of `side` follow `cell` in a row, and the cell after them if it is free.
    fn run(&self, cell: Cell, (down, right): (isize, isize), side: Mark) -> (usize, Option<Cell>) {
        let mut length = 0;

        loop {
            let steps = length as isize + 1;
            match self.board.shifted(cell, (steps * down, steps * right)) {
                Some(next) if self.marks[next.index()] == Some(side) => length += 1,
                next => return (length, next.filter(|it| self.marks[it.index()].is_none())),
            }
        }
    }

    fn wins(&self, side: Mark, length: usize) -> bool {
        self.board.rule().wins_with(side, length, FIVE)
    }

    fn foul(&self, cell: Cell, side: Mark) -> Option<Foul> {
        let applies = self.board.rule().restricts(side);
        applies.then(|| renju::foul(self.board, &|it| self.marks[it.index()], cell))?
    }

    fn step(&self, number: usize) -> Result<&'a Step, CheckError> {
        match self.proof.steps.get(&number) {
            Some(step) => Ok(step),
            None => self.fail(number, "the step is missing"),
        }
    }

    fn fail<T>(&self, step: usize, reason: &str) -> Result<T, CheckError> {
        let mut flaw = format!("at step {step}");

        for (place, &cell) in self.line.iter().enumerate() {
            flaw += if place == 0 { ", after " } else { " " };
            flaw += &cell.map_or("pass".into(), |cell| self.board.coordinate(cell));
        }
        Err(CheckError::Fails(format!("{flaw}, {reason}")))
    }
}
