//! A game as the protocol has it: our stones and the opponent's, in any numbers and any order.

use super::command::{Place, cell_at};
use crate::game::{Cell, Mark, Rule, State, Variant};

#[derive(Clone, Debug)]
pub(super) struct Game {
    /// Its rule means nothing, since that may be sent later.
    pub(super) board: Variant,
    pub(super) own: Vec<Cell>,
    other: Vec<Cell>,
}

impl Game {
    pub(super) fn new(board: Variant) -> Self {
        Self {
            board,
            own: Vec::new(),
            other: Vec::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.own.is_empty() && self.other.is_empty()
    }

    /// `who` is 1 for us and 2 for the opponent.
    pub(super) fn add(&mut self, place: Place, who: i64) -> Result<(), String> {
        let cell = cell_at(self.board, place)?;

        if self.own.contains(&cell) || self.other.contains(&cell) {
            return Err(format!("{},{} is taken", place.0, place.1));
        }
        match who {
            1 => self.own.push(cell),
            2 => self.other.push(cell),
            _ => {
                return Err(format!(
                    "a stone is 1 (own) or 2 (the opponent's), not {who}"
                ));
            }
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, place: Place) -> Result<(), String> {
        let cell = cell_at(self.board, place)?;

        for stones in [&mut self.own, &mut self.other] {
            if let Some(index) = stones.iter().position(|&stone| stone == cell) {
                stones.remove(index);
                return Ok(());
            }
        }
        Err(format!("{},{} holds no stone", place.0, place.1))
    }

    /// The position with us to move. Both sides have the same rules, so we may as well be X.
    pub(super) fn position(&self, rule: Rule) -> State {
        State::set_up(
            self.board.with_rule(rule),
            [&self.own, &self.other],
            Mark::X,
        )
    }
}
