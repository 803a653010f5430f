//! Minimax with a memory: it visits every continuation of a position once, up to symmetry.

use rustc_hash::FxHashMap;

use super::{Value, Verdict};
use crate::game::{Outcome, Position};
use crate::limits::{Deadline, Undecided};

/// An entry with its key, the hash table's spare room, and the copy made as the table grows.
const BYTES_PER_ENTRY: usize = 128;

/// What is known of one position, for the side to move.
///
/// The chances are whole numbers, so that equal chances are exactly equal. They count games,
/// out of all the ways in which the random side can go on to fill the board.
#[derive(Clone, Copy)]
struct Entry {
    value: Value,
    /// How many more moves the game lasts, if it is not drawn.
    plies: u8,
    /// In a draw: the games that the mover wins with sharp play against random play.
    sharp_wins: u32,
    /// In a draw: the games that the mover loses with random play against sharp play.
    random_losses: u32,
}

impl Entry {
    /// How good the move that led here was for the side that made it: higher is sharper.
    fn merit_of_last_move(&self) -> (Value, i64) {
        let tie_break = match self.value {
            Value::Loss => -i64::from(self.plies),
            Value::Draw => i64::from(self.random_losses),
            Value::Win => i64::from(self.plies),
        };
        (self.value.opposite(), tie_break)
    }
}

/// The positions solved so far, all on one board.
pub(super) struct Exhaustive {
    entries: FxHashMap<(u64, u64), Entry>,
    capacity: usize,
}

impl Exhaustive {
    /// With more empty cells than this, every continuation takes too much time and memory.
    pub(super) const MAX_EMPTY_CELLS: usize = 16;

    pub(super) fn new(bytes: usize) -> Self {
        Self {
            entries: FxHashMap::default(),
            capacity: bytes / BYTES_PER_ENTRY,
        }
    }

    pub(super) fn verdict(
        &mut self,
        position: &Position,
        deadline: &Deadline,
    ) -> Result<Verdict, Undecided> {
        // What earlier questions left behind must not crowd this one out.
        if self.entries.len() > self.capacity / 2
            && !self.entries.contains_key(&position.class_key())
        {
            self.entries.clear();
        }

        let value = self.solve(position, deadline)?.value;
        let moves = position.legal_moves();
        let mut merits = [(Value::Loss, 0); 64];

        for cell in moves {
            let after = self.solve(&position.play(cell), deadline)?;
            merits[cell.index()] = after.merit_of_last_move();
        }

        Ok(Verdict {
            value,
            optimal: moves.best_by_key(|cell| merits[cell.index()].0),
            sharp: Some(moves.best_by_key(|cell| merits[cell.index()])),
        })
    }

    fn solve(&mut self, position: &Position, deadline: &Deadline) -> Result<Entry, Undecided> {
        if let Some(outcome) = position.outcome() {
            let is_draw = outcome == Outcome::Draw;
            return Ok(Entry {
                value: if is_draw { Value::Draw } else { Value::Loss },
                plies: 0,
                sharp_wins: 0,
                random_losses: 0,
            });
        }

        let key = position.class_key();
        if let Some(&entry) = self.entries.get(&key) {
            return Ok(entry);
        }

        let entry = self.back_up(position, deadline)?;
        if self.entries.len() >= self.capacity {
            return Err(Undecided::Memory);
        }
        if self.entries.len() % 4096 == 4095 {
            deadline.check()?;
        }

        self.entries.insert(key, entry);
        Ok(entry)
    }

    /// Works out a position's entry from those of its children.
    fn back_up(&mut self, position: &Position, deadline: &Deadline) -> Result<Entry, Undecided> {
        let games_after_a_move = random_games(position.empty_cells().len() - 1);
        let mut sharpest: Option<Entry> = None;
        let mut random_losses = 0;

        for cell in position.legal_moves() {
            let child = self.solve(&position.play(cell), deadline)?;

            random_losses += match child.value {
                Value::Win => games_after_a_move,
                _ => child.sharp_wins,
            };
            if sharpest.is_none_or(|best| child.merit_of_last_move() > best.merit_of_last_move()) {
                sharpest = Some(child);
            }
        }

        let sharpest = sharpest.expect("an unfinished game has a move");
        Ok(Entry {
            value: sharpest.value.opposite(),
            plies: sharpest.plies + 1,
            sharp_wins: sharpest.random_losses,
            random_losses,
        })
    }
}

/// The ways in which the side that moves second can choose its moves: (n−1)·(n−3)·…
fn random_games(empty_cells: usize) -> u32 {
    (1..empty_cells as u32).rev().step_by(2).product()
}
