//! Principal variation search, guided by the net: its value judges the leaves, and its policy shares
//! out the depth.

use multiversion::multiversion;

use super::moves::{History, Moves, candidates};
use super::policies::Policies;
use super::score::{self, INFINITE, Score, Window};
use super::table::{Bound, Entry, Table};
use super::tuning::{
    DEFENCE_DISCOUNT, LATE_MOVE_MARGIN, MAX_RANK, MAX_SHORTFALL, RANK_COST, SHORTFALL_DISCOUNT,
    THREAT_DISCOUNT, THREAT_EXTENSION, UNGUIDED_COST, UNGUIDED_DEPTH, VCF,
};
use crate::game::{Cell, State};
use crate::gomoku::net::{Accumulator, Net, Summary};
use crate::gomoku::pattern::{CellSet, Grid};
use crate::limits::Deadline;

/// No line is followed further, which bounds the stack.
const MAX_PLY: usize = 120;

/// The clock is read once in so many nodes.
const NODES_PER_CHECK: u64 = 256;

pub(super) struct Stopped;

pub(super) struct Search<'a> {
    pub(super) grid: Grid,
    pub(super) accumulator: Accumulator<'a>,
    pub(super) table: &'a Table,
    pub(super) nodes: u64,
    root_marks: usize,
    max_nodes: u64,
    deadline: Deadline,
    next_check: u64,
    /// Lists to use again, so that a node allocates nothing.
    spare_moves: Vec<Moves>,
    history: History,
    policies: Policies,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        net: &'a Net,
        position: &State,
        table: &'a Table,
        max_nodes: u64,
        deadline: Deadline,
    ) -> Self {
        let grid = Grid::of(position);

        Self {
            accumulator: net.accumulator(&grid),
            root_marks: grid.marks,
            grid,
            table,
            nodes: 0,
            max_nodes,
            deadline,
            next_check: 0,
            spare_moves: Vec::new(),
            history: History::new(position.board().cells().len()),
            policies: Policies::new(table.slots.len()),
        }
    }

    /// The score of a move that is expected to fail. It gets a reduced search with a null window,
    /// and deeper ones only while it beats alpha.
    #[inline(always)]
    pub(super) fn try_later_move(
        &mut self,
        cell: Cell,
        [shallow, full]: [i32; 2],
        window: Window,
    ) -> Result<Score, Stopped> {
        let mut score = try_move(self, cell, shallow, Window::above(window.alpha))?;

        if score > window.alpha && shallow < full && full > 0 {
            score = try_move(self, cell, full, Window::above(window.alpha))?;
        }
        if score > window.alpha && score < window.beta {
            score = try_move(self, cell, full, window)?;
        }
        Ok(score)
    }

    #[inline(always)]
    fn ply(&self) -> usize {
        self.grid.marks - self.root_marks
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_check {
            if self.nodes >= self.max_nodes || self.deadline.check().is_err() {
                return Err(Stopped);
            }
            self.next_check = (self.nodes + NODES_PER_CHECK).min(self.max_nodes);
        }
        self.nodes += 1;
        Ok(())
    }

    /// The score of the position for the side to move, who cannot make five at once.
    #[inline(always)]
    fn visit(&mut self, depth: i32, window: Window) -> Result<Score, Stopped> {
        self.count_node()?;
        let (ply, key) = (self.ply(), self.grid.key());

        // A forced move costs no depth.
        let to_block = self.grid.other().fives;
        match to_block.first() {
            Some(_) if to_block.len() > 1 => return Ok(-score::win_by(ply + 2)),
            Some(block) => return try_move(self, block, depth, window),
            None if !self.grid.own().double_fours.is_empty() => return Ok(score::win_by(ply + 3)),
            None if self.grid.free().is_empty() => return Ok(0),
            None => {}
        }

        // Mate distance pruning: no win from here can be quicker than one that is known already.
        if score::win_by(ply + 5) <= window.alpha {
            return Ok(window.alpha);
        }

        let known = self.table.get(key, ply);
        if let Some(entry) = known
            && entry.settles(depth, window)
            && (window.is_null() || depth <= 0)
        {
            return Ok(entry.score);
        }

        let mut entry = self.judge(depth, window, known)?;

        // A bare estimate must not push out what a search has found.
        if known.is_none() || entry.depth > 0 {
            entry.best = entry.best.or(known.and_then(|known| known.best));
            self.table.put(key, ply, entry);
        }
        Ok(entry.score)
    }

    /// What there is to say about a position that the table does not settle.
    #[inline(always)]
    fn judge(
        &mut self,
        depth: i32,
        window: Window,
        known: Option<Entry>,
    ) -> Result<Entry, Stopped> {
        let exact = |score, depth, best| Entry::new(score, Bound::Exact, depth, best);

        // A position in the table was searched for a VCF when it was first met.
        if known.is_none()
            && let Some(line) = VCF.find(&mut self.grid, &mut self.nodes)
        {
            let score = score::win_by(self.ply() + line.len() + 2);
            return Ok(exact(score, 0, Some(line[0])));
        }
        if let Some(entry) = known
            && entry.bound == Bound::Exact
            && score::is_decided(entry.score)
        {
            return Ok(entry);
        }

        let summary = self.accumulator.summary(&self.grid);
        let by_net = score::estimate(self.accumulator.value(&summary));
        let estimate = known.map_or(by_net, |entry| entry.refine(by_net));

        let is_threatened = !self.grid.other().double_fours.is_empty();
        let floor = if is_threatened { -THREAT_EXTENSION } else { 0 };
        let is_leaf = depth <= floor || self.ply() >= MAX_PLY;

        if is_leaf || window.prunes(estimate, depth.max(0)) {
            return Ok(exact(estimate, 0, None));
        }

        let cells = candidates(&self.grid);
        if cells.is_empty() {
            return Ok(exact(-score::win_by(self.ply() + 4), depth, None));
        }

        let first = known.and_then(|entry| entry.best);
        let extra = UNGUIDED_COST * i32::from(first.is_none() && depth > UNGUIDED_DEPTH)
            - DEFENCE_DISCOUNT * i32::from(is_threatened);

        let mut moves = self.rank(cells, &summary, extra);
        let entry = self.expand(&mut moves, first, by_net, depth, window);
        self.spare_moves.push(moves);
        entry
    }

    /// These moves, with the policy's scores and the history's bonuses. Each costs so much `extra`.
    #[inline(always)]
    pub(super) fn rank(&mut self, cells: CellSet, summary: &Summary, extra: i32) -> Moves {
        let (grid, accumulator) = (&self.grid, &mut self.accumulator);
        let policy = (self.policies).recall(grid.key(), cells.len(), || {
            accumulator.policy(grid, summary, cells)
        });
        let bonus = self.history.bonuses(grid);
        let mut moves = self.spare_moves.pop().unwrap_or_default();

        moves.ranks.clear();
        for (cell, score) in cells.into_iter().zip(policy) {
            moves.push(cell, score + bonus(cell));
        }
        moves.weigh(extra);
        moves
    }

    /// Tries the moves in turn: the best of an earlier search, and then as the net ranks them.
    /// Those that cost too much are left out, unless all others lose.
    #[inline(always)]
    fn expand(
        &mut self,
        moves: &mut Moves,
        first: Option<Cell>,
        estimate: Score,
        depth: i32,
        mut window: Window,
    ) -> Result<Entry, Stopped> {
        let full = depth - moves.least_cost;
        let mut entry = Entry::new(-INFINITE, Bound::Upper, depth, None);

        let mut failed = CellSet::default();
        let mut next = moves.take(first);
        if next.is_none() {
            next = moves.next();
        }

        while let Some((cell, cost)) = next {
            let shortfall = (estimate.min(window.alpha) - entry.score).clamp(0, MAX_SHORTFALL);
            let cost = cost + RANK_COST * (failed.len() as i32).min(MAX_RANK)
                - THREAT_DISCOUNT * i32::from(self.grid.is_threat(cell))
                - SHORTFALL_DISCOUNT * shortfall / 100;
            let cost = cost.max(moves.least_cost);

            let score = if entry.score == -INFINITE {
                try_move(self, cell, full, window)?
            } else if cost <= depth + LATE_MOVE_MARGIN || score::is_loss(entry.score) {
                self.try_later_move(cell, [depth - cost, full], window)?
            } else {
                break;
            };
            entry.score = entry.score.max(score);

            if score >= window.beta {
                (entry.bound, entry.best) = (Bound::Lower, Some(cell));
                self.history.update(&self.grid, cell, failed);
                break;
            }
            if score > window.alpha {
                (entry.bound, entry.best) = (Bound::Exact, Some(cell));
                window.alpha = score;
            }
            failed.set(cell, true);
            next = moves.next();
        }
        Ok(entry)
    }
}

/// The score of a move, searched in full. A forbidden one loses, as if a five came next.
///
/// All of a node's work is inlined here, and compiled once for each kind of processor.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+popcnt+bmi1+bmi2",
    "x86_64+avx2+popcnt+bmi1+bmi2"
))]
pub(super) fn try_move(
    search: &mut Search,
    cell: Cell,
    depth: i32,
    window: Window,
) -> Result<Score, Stopped> {
    if search.grid.is_forbidden(cell) {
        return Ok(-score::win_by(search.ply() + 2));
    }

    search.table.prefetch(search.grid.key_after(cell));
    search.grid.play_inlined(cell);
    let reply = search.visit(depth, window.for_opponent());

    search.accumulator.undo(&search.grid);
    search.grid.undo();
    Ok(-reply?)
}
