//! A plan's relevance zone: where further marks of the defender's might spoil it.
//!
//! A plan that holds still holds with any further marks of the defender's that leave the needed
//! cells free, and that fit into the room of every line. docs/proofs.md has the argument.

use std::iter::zip;

use super::plain::{Lines, PlainBoard};
use crate::game::{Cell, MAX_CELLS, Mark};

/// With more marks on a line, the defender's next one might make five.
const HARMLESS: u8 = 3;

#[derive(Clone)]
pub(super) struct Zone {
    /// For each cell, whether the attacker plays there or threatens five there.
    pub(super) needed: [bool; MAX_CELLS],
    /// For each line, how many further marks of the defender's it can take.
    room: Vec<u8>,
}

impl Zone {
    /// The zone of a plan that asks for nothing.
    pub(super) fn new(lines: &Lines) -> Self {
        Self {
            needed: [false; _],
            room: vec![u8::MAX; lines.cells.len()],
        }
    }

    /// Takes in a position in which the defender is to move, and must not be able to make five.
    pub(super) fn keep_harmless(&mut self, board: &PlainBoard, attacker: Mark) {
        let [own, other] = [attacker, attacker.other()].map(|side| &board.counts[side as usize]);

        for (room, (&own, &other)) in zip(&mut self.room, zip(own, other)) {
            let left = match own {
                0 => HARMLESS.saturating_sub(other),
                _ => u8::MAX,
            };
            *room = left.min(*room);
        }
    }

    /// Takes in all that another plan asks for.
    pub(super) fn add(&mut self, other: &Self) {
        for (needed, other) in zip(&mut self.needed, other.needed) {
            *needed |= other;
        }
        for (room, &other) in zip(&mut self.room, &other.room) {
            *room = other.min(*room);
        }
    }

    /// For each cell, whether one further mark there might spoil the plan.
    pub(super) fn cells(&self, lines: &Lines) -> [bool; MAX_CELLS] {
        let mut cells = self.needed;

        for (_, line) in zip(&self.room, &lines.cells).filter(|(room, _)| **room == 0) {
            line.iter()
                .for_each(|cell: &Cell| cells[cell.index()] = true);
        }
        cells
    }

    /// Sets room aside for one move of the defender's, which may come on any line that has some.
    pub(super) fn allow_for_a_move(&mut self) {
        for room in &mut self.room {
            *room = room.saturating_sub(1);
        }
    }

    /// Leaves room for no mark at all.
    pub(super) fn close(&mut self) {
        self.needed = [true; _];
    }
}
