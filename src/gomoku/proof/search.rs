//! Depth-first proof-number search (df-pn): it always works where the least work seems to be left.
//!
//! The side to move succeeds if one move leaves the other side failing, and that takes the least
//! of the moves' work. It fails if all moves leave the other side succeeding, which takes their sum.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::choices::{Choices, Goal, Means, choices};
use super::tuning::{
    ATTACK_SURPRISE, DEFENCE_SURPRISE, DEFENCE_WORK, LASTING_SURPRISE, LEAST_CHANCE, LEAST_WORK,
    MAX_ATTACKS, MAX_VALUE, PROOF_WORK, SWITCH_FACTOR, THREAT_BONUS, VALUE_WEIGHT,
};
use crate::game::{Cell, State};
use crate::gomoku::net::{Accumulator, Net, POLICY_ONE};
use crate::gomoku::pattern::{CellSet, Grid};

pub(super) const ROOT: usize = 0;

/// The proof and disproof numbers of a position: about how much work it takes to show that the
/// side to move succeeds, and that it fails. What is shown takes no more, and what is false no end.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Work {
    succeed: f32,
    fail: f32,
}

impl Work {
    const SUCCEEDS: Self = Self::new(0.0, f32::INFINITY);
    const FAILS: Self = Self::new(f32::INFINITY, 0.0);

    const fn new(succeed: f32, fail: f32) -> Self {
        Self { succeed, fail }
    }

    fn is_done(self) -> bool {
        self.succeed == 0.0 || self.fail == 0.0
    }
}

/// A position. All orders of moves that reach it share the one node.
struct Node {
    work: Work,
    /// Its moves, as places among the edges. They are listed when the search first goes on from here.
    edges: Range<u32>,
}

struct Edge {
    /// `None` is a pass.
    cell: Option<Cell>,
    /// How many times over the work behind it counts, when the search chooses between moves.
    price: f32,
    target: Target,
}

#[derive(Clone, Copy)]
enum Target {
    /// The move was never made.
    Guess(Work),
    Node(u32),
}

/// The search for one side's win. It can be paused and taken up again.
pub(super) struct Search<'a> {
    pub(super) goal: Goal,
    grid: Grid,
    accumulator: Accumulator<'a>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    by_key: FxHashMap<u64, u32>,
    /// How many positions were visited, and at what number to pause.
    visits: u64,
    pause_at: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(net: &'a Net, position: &State, goal: Goal) -> Self {
        let grid = Grid::of(position);
        let mut search = Self {
            goal,
            accumulator: net.accumulator(&grid),
            grid,
            nodes: Vec::new(),
            edges: Vec::new(),
            by_key: FxHashMap::default(),
            visits: 0,
            pause_at: 0,
        };

        search.node_here();
        search
    }

    /// Goes on for up to so many positions, and gives the number that it visited.
    pub(super) fn run(&mut self, visits: u64) -> u64 {
        let before = self.visits;

        self.pause_at = before + visits;
        self.deepen(ROOT, Work::new(f32::INFINITY, f32::INFINITY));
        self.visits - before
    }

    /// Whether the attacker wins, once the search has ended. Unless it is by fours, a no may be
    /// a win that it left out.
    pub(super) fn is_won(&self) -> Option<bool> {
        let work = self.nodes[ROOT].work;
        let is_won = (work == Work::SUCCEEDS) != self.defends();
        work.is_done().then_some(is_won)
    }

    /// About the most memory that it holds, at the moment when its tables grow.
    pub(super) fn bytes(&self) -> usize {
        let node = size_of::<Node>() + 2 * size_of::<(u64, u32)>();
        2 * (self.nodes.len() * node + self.edges.len() * size_of::<Edge>())
    }

    /// The moves from a node that were shown to win for the attacker, each with its node.
    pub(super) fn won_moves(&self, node: usize, defends: bool) -> Vec<(Option<Cell>, usize)> {
        let won = if defends { Work::SUCCEEDS } else { Work::FAILS };
        let if_won = |edge: &Edge| match edge.target {
            Target::Node(next) if self.work_after(edge) == won => Some((edge.cell, next as usize)),
            _ => None,
        };
        let edges = &self.edges[self.edges_of(node)];
        edges.iter().filter_map(if_won).collect()
    }

    /// Works on the grid's position until one of its numbers has outgrown its bound.
    fn deepen(&mut self, node: usize, bound: Work) {
        if self.nodes[node].work.is_done() {
            return;
        }
        if self.nodes[node].edges.is_empty() {
            self.list_moves(node);
        }

        // Another order of moves may have changed the numbers below.
        let (mut best, mut second) = self.update(node);

        while !self.nodes[node].work.is_done() && self.visits < self.pause_at {
            let (own, next) = (self.nodes[node].work, self.work_after(&self.edges[best]));
            let next_bound = Work {
                succeed: bound.fail - own.fail + next.succeed,
                fail: bound.succeed.min(second * SWITCH_FACTOR) / self.edges[best].price,
            };

            self.follow(best, next_bound);
            (best, second) = self.update(node);

            let own = self.nodes[node].work;
            if own.succeed > bound.succeed || own.fail > bound.fail {
                break;
            }
        }
    }

    fn follow(&mut self, edge: usize, bound: Work) {
        self.visits += 1;
        let cell = self.edges[edge].cell;
        match cell {
            Some(cell) => self.grid.play(cell),
            None => self.grid.pass(),
        }

        match self.edges[edge].target {
            Target::Guess(_) => self.edges[edge].target = Target::Node(self.node_here()),
            Target::Node(node) => self.deepen(node as usize, bound),
        }

        if cell.is_some() {
            self.accumulator.undo(&self.grid);
            self.grid.undo();
        } else {
            self.grid.pass();
        }
    }

    /// Works out a node's numbers from its moves. Gives the best edge, and the second best's work.
    fn update(&mut self, node: usize) -> (usize, f32) {
        /// Work must not grow to infinity, which stands for what is false.
        const MOST: f32 = 1e30;

        let mut work = Work::FAILS;
        let (mut best, mut second) = (0, f32::INFINITY);

        for edge in self.edges_of(node) {
            let next = self.work_after(&self.edges[edge]);
            work.fail = (work.fail + next.succeed).min(MOST);

            let cost = next.fail * self.edges[edge].price;
            if cost < work.succeed {
                (best, second, work.succeed) = (edge, work.succeed, cost);
            } else {
                second = second.min(cost);
            }
        }

        self.nodes[node].work = match work {
            Work { succeed: 0.0, .. } => Work::SUCCEEDS,
            Work { fail: 0.0, .. } => Work::FAILS,
            _ => Work::new(work.succeed.min(MOST), work.fail),
        };
        (best, second)
    }

    /// The node of the grid's position. A new one gets its first numbers.
    fn node_here(&mut self) -> u32 {
        let new = self.nodes.len() as u32;
        let node = *self.by_key.entry(self.grid.key()).or_insert(new);
        if node != new {
            return node;
        }

        let work = match choices(&mut self.grid, self.goal) {
            Choices::Succeeds => Work::SUCCEEDS,
            Choices::Fails => Work::FAILS,
            Choices::Open { moves, .. } => self.guess(moves.len()),
        };

        self.nodes.push(Node { work, edges: 0..0 });
        node
    }

    /// The first numbers of a position with so many `moves`, from the net's value.
    fn guess(&mut self, moves: usize) -> Work {
        let value = self.accumulator.settled_value(&mut self.grid);
        let odds = (VALUE_WEIGHT * value.clamp(-MAX_VALUE, MAX_VALUE)).exp();

        if self.defends() {
            let defences = DEFENCE_WORK * moves as f32;
            Work::new(1.0 + 1.0 / odds, 1.0 + PROOF_WORK * odds + defences)
        } else {
            Work::new(1.0 + PROOF_WORK / odds, 1.0 + odds)
        }
    }

    /// Gives a node its edges, each with a guess that follows from the move's chance.
    fn list_moves(&mut self, node: usize) {
        let Choices::Open { moves, may_pass } = choices(&mut self.grid, self.goal) else {
            unreachable!("a position without moves is done from the start");
        };

        let (first, work) = (self.edges.len() as u32, self.nodes[node].work);
        let (surprise, lasting) = if self.defends() {
            (DEFENCE_SURPRISE, 0.0)
        } else {
            (ATTACK_SURPRISE, LASTING_SURPRISE)
        };

        let pass = may_pass.then_some((None, LEAST_CHANCE));
        for (cell, chance) in self.chances(moves).into_iter().chain(pass) {
            let succeed = LEAST_WORK + work.fail * chance;
            let guess = Work::new(succeed, work.succeed * chance.powf(-surprise));

            self.edges.push(Edge {
                cell,
                price: chance.powf(-lasting),
                target: Target::Guess(guess),
            });
        }
        self.nodes[node].edges = first..self.edges.len() as u32;
    }

    /// The moves with the policy's chance for each. Of the attacker's, only the likeliest are kept.
    fn chances(&mut self, moves: CellSet) -> Vec<(Option<Cell>, f32)> {
        let (defends, grid, accumulator) = (self.defends(), &self.grid, &mut self.accumulator);
        let summary = accumulator.summary(grid);
        let policy = accumulator.policy(grid, &summary, moves);

        let with_score = |(cell, &score): (Cell, &i32)| {
            let score = score as f32 / POLICY_ONE as f32;
            let earns_bonus = !defends && grid.is_threat(cell);
            (Some(cell), score + THREAT_BONUS * f32::from(earns_bonus))
        };
        let mut moves: Vec<_> = moves.into_iter().zip(policy).map(with_score).collect();

        moves.sort_by(|first, second| second.1.total_cmp(&first.1));
        if !defends && self.goal.by != Means::Fours {
            moves.truncate(MAX_ATTACKS);
        }

        let highest = moves.first().map_or(0.0, |&(_, score)| score);
        let total: f32 = moves.iter().map(|(_, score)| (score - highest).exp()).sum();

        for (_, score) in &mut moves {
            *score = ((*score - highest).exp() / total).max(LEAST_CHANCE);
        }
        moves
    }

    fn edges_of(&self, node: usize) -> Range<usize> {
        let edges = &self.nodes[node].edges;
        edges.start as usize..edges.end as usize
    }

    fn work_after(&self, edge: &Edge) -> Work {
        match edge.target {
            Target::Guess(work) => work,
            Target::Node(node) => self.nodes[node as usize].work,
        }
    }

    fn defends(&self) -> bool {
        self.grid.to_move != self.goal.attacker
    }
}
