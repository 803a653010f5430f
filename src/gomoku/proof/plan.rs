//! From a finished search to a proof, and to its main line.

use rustc_hash::FxHashMap;

use super::choices::{still_wins, threat};
use super::search::{ROOT, Search};
use super::steps::{Proof, Step};
use super::tuning::VCF;
use crate::game::{Cell, State};
use crate::gomoku::pattern::Grid;

pub(super) fn proof_and_line(search: &Search, position: &State) -> (Proof, Vec<Cell>) {
    let mut plan = Plan {
        search,
        grid: Grid::of(position),
        steps: Vec::new(),
        lengths: Vec::new(),
        by_step: FxHashMap::default(),
        by_node: FxHashMap::default(),
    };

    let first = if search.goal.by_fours {
        let line = plan.needed_fours();
        plan.add_line(&line)
    } else if position.to_move() == search.goal.attacker {
        plan.attack(ROOT)
    } else {
        plan.defend(None, ROOT)
    };
    let line = plan.main_line(first);

    // The first step was made last, so the numbers run backwards.
    let number = |place: usize| first + 1 - place;
    let numbered = |(place, mut step): (usize, Step)| {
        let next = step.branches.iter_mut().map(|(_, next)| next);
        next.chain(&mut step.otherwise)
            .for_each(|it| *it = number(*it));
        (number(place), step)
    };

    let proof = Proof {
        position: position.clone(),
        attacker: search.goal.attacker,
        steps: plan.steps.into_iter().enumerate().map(numbered).collect(),
    };
    (proof, line)
}

/// Here a step goes by its place in `steps`, and comes after those that it leads to.
struct Plan<'a> {
    search: &'a Search<'a>,
    grid: Grid,
    steps: Vec<Step>,
    /// For each step, the most steps in a row that start with it.
    lengths: Vec<usize>,
    by_step: FxHashMap<Step, usize>,
    by_node: FxHashMap<usize, usize>,
}

impl Plan<'_> {
    /// The step for a node with the attacker to move.
    fn attack(&mut self, node: usize) -> usize {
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
            self.add_line(&line)
        };

        self.by_node.insert(node, step);
        step
    }

    /// The step for a node with the defender to move, after `attack`.
    fn defend(&mut self, attack: Option<Cell>, node: usize) -> usize {
        let mut step = Step {
            attack,
            ..Step::default()
        };

        if self.grid.other().fives.is_empty() {
            step.otherwise = threat(&mut self.grid).map(|line| self.add_line(&line));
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
        self.add(step)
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

    fn add_line(&mut self, line: &[Cell]) -> usize {
        let branch = line.get(1).map(|&block| (block, self.add_line(&line[2..])));

        self.add(Step {
            attack: Some(line[0]),
            branches: branch.into_iter().collect(),
            otherwise: None,
        })
    }

    /// Equal steps are written only once.
    fn add(&mut self, mut step: Step) -> usize {
        step.branches.sort_unstable();

        *self.by_step.entry(step).or_insert_with_key(|step| {
            let next = step.branches.iter().map(|&(_, next)| self.lengths[next]);
            self.lengths.push(1 + next.max().unwrap_or(0));
            self.steps.push(step.clone());
            self.steps.len() - 1
        })
    }

    /// The moves to the five, against the defences that hold out longest. A four only puts off
    /// the end, so the defender plays one only if there is nothing else.
    fn main_line(&mut self, first: usize) -> Vec<Cell> {
        let (grid, mut step) = (&mut self.grid, &self.steps[first]);
        let mut line = Vec::new();

        loop {
            if let Some(attack) = step.attack {
                line.push(attack);
                if grid.own().fives.contains(attack) {
                    return line;
                }
                grid.play(attack);
            }

            let rank = |&&(cell, next): &&(Cell, usize)| {
                let is_quiet = !grid.own().fours.contains(cell);
                (is_quiet, grid.near().contains(cell), self.lengths[next])
            };
            let stubborn = step.branches.iter().max_by_key(rank).map(|&(cell, _)| cell);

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
            step = &self.steps[step.after(defence).expect("a plan answers every defence")];
        }
    }
}
