//! From a finished search to steps, and from steps to their main line.

use rustc_hash::FxHashMap;

use super::choices::{Means, still_wins, threat};
use super::notes::Notes;
use super::search::{ROOT, Search};
use super::steps::{Number, Step};
use super::tuning::VCF;
use crate::game::{Cell, State};
use crate::gomoku::pattern::Grid;

/// Adds the plan that a search has found to the notes.
pub(super) fn first_step(search: &Search, position: &State, notes: &Notes) -> Number {
    let mut plan = Plan {
        search,
        notes,
        grid: Grid::of(position),
        by_node: FxHashMap::default(),
    };

    if search.goal.by == Means::Fours {
        notes.add_line(&plan.needed_fours())
    } else if position.to_move() == search.goal.attacker {
        plan.attack(ROOT)
    } else {
        plan.defend(None, ROOT)
    }
}

struct Plan<'a> {
    search: &'a Search<'a>,
    notes: &'a Notes,
    grid: Grid,
    by_node: FxHashMap<usize, Number>,
}

impl Plan<'_> {
    /// The step for a node with the attacker to move.
    fn attack(&mut self, node: usize) -> Number {
        if let Some(&step) = self.by_node.get(&node) {
            return step;
        }

        let step = if let Some(&(Some(cell), next)) = self.search.won_moves(node, false).first() {
            self.grid.play(cell);
            let step = self.defend(Some(cell), next);
            self.grid.undo();
            step
        } else {
            let line = self.finish();
            self.notes.add_line(&line)
        };

        self.by_node.insert(node, step);
        step
    }

    /// The step for a node with the defender to move, after `attack`.
    fn defend(&mut self, attack: Option<Cell>, node: usize) -> Number {
        let mut step = Step {
            attack,
            ..Step::default()
        };

        if self.grid.other().fives.is_empty() {
            step.otherwise = threat(&mut self.grid).map(|line| self.notes.add_line(&line));
        }

        for (cell, next) in self.search.won_moves(node, true) {
            if let Some(cell) = cell {
                self.grid.play(cell);
                step.branches.push((cell, self.attack(next)));
                self.grid.undo();
            } else {
                self.grid.pass();
                step.otherwise = Some(self.attack(next));
                self.grid.pass();
            }
        }
        self.notes.add(step)
    }

    /// How the attacker wins at a node that the search did not have to go on from.
    fn finish(&mut self) -> Vec<Cell> {
        let five = self.grid.own().fives.first().map(|five| vec![five]);
        let line = five.or_else(|| VCF.find(&mut self.grid, &mut 0));
        line.expect("a node that wins without moves has a five or a VCF")
    }

    /// The fours and blocks of a win by fours, without each pair that it can do without.
    fn needed_fours(&mut self) -> Vec<Cell> {
        let (search, mut node, mut line) = (self.search, ROOT, Vec::new());

        while let Some(&(Some(cell), next)) = search.won_moves(node, line.len() % 2 == 1).first() {
            self.grid.play(cell);
            line.push(cell);
            node = next;
        }
        let rest = (line.len() % 2 == 0).then(|| self.finish());
        line.iter().for_each(|_| self.grid.undo());
        line.extend(rest.into_iter().flatten());

        for turn in (0..line.len() / 2).rev() {
            let shorter = [&line[..2 * turn], &line[2 * turn + 2..]].concat();
            if still_wins(&mut self.grid, &shorter) {
                line = shorter;
            }
        }
        line
    }
}

/// The moves to the five, against the defences that hold out longest. A four only puts off the end,
/// so the defender plays one only if there is nothing else.
pub(super) fn main_line(position: &State, notes: &Notes, first: Number) -> Vec<Cell> {
    // For each step, the most steps in a row that start with it.
    let mut lengths: Vec<u32> = Vec::new();
    for number in 0..=first {
        let branches = notes.get(number).branches.iter();
        lengths.push(1 + branches.map(|it| lengths[it.1 as usize]).max().unwrap_or(0));
    }

    let (mut grid, mut step, mut line) = (Grid::of(position), notes.get(first), Vec::new());
    loop {
        if let Some(attack) = step.attack {
            line.push(attack);
            if grid.own().fives.contains(attack) {
                return line;
            }
            grid.play(attack);
        }

        let rank = |&&(cell, next): &&(Cell, Number)| {
            let is_quiet = !grid.own().fours.contains(cell);
            (is_quiet, grid.near().contains(cell), lengths[next as usize])
        };
        // A plan that was made for another position may name cells that are taken here.
        let branches = step.branches.iter().filter(|it| grid.free().contains(it.0));
        let stubborn = branches.max_by_key(rank).map(|&(cell, _)| cell);

        // Where no move helps, it blocks one five of two, or plays what it may, or has to pass.
        let wishes = [
            stubborn.into_iter().collect(),
            grid.other().fives,
            grid.near(),
            grid.free(),
        ];
        let defence = wishes
            .into_iter()
            .find_map(|cells| grid.legal(cells).first());
        match defence {
            Some(cell) => grid.play(cell),
            None => grid.pass(),
        }
        line.extend(defence);

        if let Some(five) = grid.own().fives.first() {
            line.push(five);
            return line;
        }
        step = notes.get(step.after(defence).expect("a plan answers every defence"));
    }
}
