//! Iterative deepening: deeper and deeper until a limit is reached, with a move always at hand.

use super::moves::candidates;
use super::score::{self, INFINITE, Score, Window};
use super::search::{Search, Stopped, try_move};
use super::tuning::{ASPIRATION_WINDOW, DEEPENING, LATE_MOVE_MARGIN, ROUNDS_AFTER_DECISION, VCF};
use crate::game::Cell;
use crate::gomoku::pattern::{CellSet, Vcf};
use crate::solve::Value;

/// What a search concludes.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchResult {
    /// The principal variation: the moves that the engine expects, starting with its own.
    pub line: Vec<Cell>,
    /// How many rounds of deepening were finished.
    pub depth: u32,
    /// How many positions were visited.
    pub nodes: u64,
    /// The engine's estimate of the mover's share of the points, from 0 to 1.
    pub win_chance: f32,
    /// The moves of both sides until a five, if the engine expects one by force.
    pub moves_to_five: Option<usize>,
    /// The value for the side to move, if that five is certain: it comes by a VCF, which leaves no
    /// choice. Any other conclusion is an estimate, since the search leaves unlikely moves out.
    pub proved_value: Option<Value>,
    pub(super) score: Score,
}

/// Hears what the search thinks after each round of deepening.
pub(crate) type Listener<'a, T = SearchResult> = &'a (dyn Fn(&T) + Sync);

impl SearchResult {
    pub(super) fn new(
        line: Vec<Cell>,
        score: Score,
        depth: u32,
        nodes: u64,
        is_proved: bool,
    ) -> Self {
        Self {
            line,
            score,
            depth,
            nodes,
            win_chance: score::win_chance(score),
            moves_to_five: score::moves_to_five(score),
            proved_value: is_proved.then_some(Value::decided(score > 0)),
        }
    }

    /// The move to make.
    pub fn best(&self) -> Cell {
        self.line[0]
    }

    /// The deeper of this result and a helper's, counting the nodes of both.
    pub(super) fn joined(self, helper: Self) -> Self {
        let nodes = self.nodes + helper.nodes;

        // A helper's rounds go deeper. Rounds end early once a five is seen.
        let knows_more = helper.depth >= self.depth || score::is_win(helper.score);
        if knows_more && !score::is_decided(self.score) {
            Self { nodes, ..helper }
        } else {
            Self { nodes, ..self }
        }
    }
}

/// A move at the root, with what it costs in depth.
pub(super) type RootMove = (Cell, i32);

/// The best move so far, and its score.
pub(super) type Best = (Cell, Score);

impl Search<'_> {
    /// Searches an unfinished game for up to `max_depth` rounds, each deeper by `head_start` than
    /// usual. Unless `wants_score`, it spends nothing on a move that is forced.
    pub(super) fn run(
        mut self,
        max_depth: u32,
        head_start: i32,
        wants_score: bool,
        listener: Option<Listener<'_>>,
    ) -> SearchResult {
        if let Some(best) = self.certain_end() {
            return self.conclude(best, 0, true);
        }

        let (mut moves, estimate) = self.root_moves();
        let mut best = (moves[0].0, estimate);
        let (mut rounds, mut decided_rounds) = (0, 0);
        let has_work = moves.len() > 1 || wants_score;

        while has_work && rounds < max_depth && decided_rounds <= ROUNDS_AFTER_DECISION {
            let depth = (rounds as i32 + 1) * DEEPENING + head_start;
            if self.search_around(&mut best, &mut moves, depth).is_err() {
                break;
            }
            rounds += 1;
            decided_rounds += u32::from(score::is_decided(best.1));

            if let Some(listener) = listener {
                listener(&self.conclude(best, rounds, false));
            }
        }
        self.conclude(best, rounds, false)
    }

    /// A five that no choice of the loser's can stop.
    fn certain_end(&mut self) -> Option<Best> {
        let to_block = self.grid.other().fives;

        if let Some(five) = self.grid.own().fives.first() {
            Some((five, score::win_by(1)))
        } else if let Some(block) = to_block.first() {
            let is_lost = to_block.len() > 1 || self.grid.is_forbidden(block);
            let choices = [to_block, self.grid.near(), self.grid.free()];
            let cell = self.first_legal(&choices).first().filter(|_| is_lost)?;
            Some((cell, -score::win_by(2)))
        } else {
            let length = usize::MAX;
            let line = Vcf { length, ..VCF }.find(&mut self.grid, &mut self.nodes)?;
            Some((line[0], score::win_by(line.len() + 2)))
        }
    }

    fn root_moves(&mut self) -> (Vec<RootMove>, Score) {
        let grid = &self.grid;
        let opening = (grid.marks == 0).then(|| grid.geometry().board.centre());

        // Where nothing defends, the least that can be done is to stand in the way.
        let choices = [
            opening.into_iter().collect(),
            grid.other().fives,
            candidates(grid),
            grid.other().double_fours,
            grid.free(),
        ];
        let cells = self.first_legal(&choices);
        self.in_policy_order(cells)
    }

    /// These moves, the net's favourite first, and the net's estimate of the position.
    pub(super) fn in_policy_order(&mut self, cells: CellSet) -> (Vec<RootMove>, Score) {
        let summary = self.accumulator.summary(&self.grid);
        let mut moves = self.rank(cells, &summary, 0);

        let least = moves.least_cost;
        let ranked = std::iter::from_fn(|| moves.next());
        let estimate = score::estimate(self.accumulator.settled_value(&mut self.grid));
        let moves = ranked.map(|(cell, cost)| (cell, cost - least)).collect();
        (moves, estimate)
    }

    /// The legal cells of the first set that has any.
    fn first_legal(&mut self, choices: &[CellSet]) -> CellSet {
        let mut legal = choices.iter().map(|&cells| self.grid.legal(cells));
        legal.find(|cells| !cells.is_empty()).unwrap_or_default()
    }

    /// Searches in an aspiration window round the last score, and widens it until it holds the new.
    pub(super) fn search_around(
        &mut self,
        best: &mut Best,
        moves: &mut [RootMove],
        depth: i32,
    ) -> Result<(), Stopped> {
        let (mut expected, mut width) = (best.1, ASPIRATION_WINDOW);

        loop {
            let window = Window {
                alpha: (expected - width).max(-INFINITE),
                beta: (expected + width).min(INFINITE),
            };
            let score = self.search_moves(best, moves, depth, window)?;

            if window.alpha < score && score < window.beta {
                return Ok(());
            }
            (expected, width) = (score, width * 3);
        }
    }

    /// A move that raises alpha becomes the best at once, so an unfinished round is not wasted.
    fn search_moves(
        &mut self,
        best: &mut Best,
        moves: &mut [RootMove],
        depth: i32,
        mut window: Window,
    ) -> Result<Score, Stopped> {
        let mut highest = -INFINITE;

        for place in 0..moves.len() {
            let (cell, cost) = moves[place];

            let score = if place == 0 {
                try_move(self, cell, depth, window)?
            } else if cost <= depth + LATE_MOVE_MARGIN || score::is_loss(highest) {
                self.try_later_move(cell, [depth - cost, depth], window)?
            } else {
                continue;
            };
            highest = highest.max(score);

            if score > window.alpha {
                *best = (cell, score);
                window.alpha = score;
                moves[place].1 = 0;
                moves[..=place].rotate_right(1);
            }
            if score >= window.beta {
                break;
            }
        }
        Ok(highest)
    }

    /// Reads the line from the table. The search can go on afterwards as if nobody had asked.
    pub(super) fn conclude(
        &mut self,
        (best, score): Best,
        depth: u32,
        is_proved: bool,
    ) -> SearchResult {
        let marks = self.grid.marks;
        let (nodes, mut line, mut next) = (self.nodes, Vec::new(), Some(best));

        while let Some(cell) = next
            && self.grid.free().contains(cell)
            && !self.grid.is_forbidden(cell)
        {
            line.push(cell);
            if self.grid.own().fives.contains(cell) {
                break;
            }
            self.grid.play(cell);
            next = self.expected_move();

            // A move that came to the top just before the end has no reply in the table yet.
            if next.is_none() && line.len() == 1 {
                next = self.root_moves().0.first().map(|&(reply, _)| reply);
            }
        }

        while self.grid.marks > marks {
            self.take_back();
        }
        self.nodes = nodes;
        SearchResult::new(line, score, depth, nodes, is_proved)
    }

    pub(super) fn take_back(&mut self) {
        self.accumulator.undo(&self.grid);
        self.grid.undo();
    }

    fn expected_move(&mut self) -> Option<Cell> {
        (self.certain_end().map(|(cell, _)| cell))
            .or_else(|| self.grid.other().fives.first())
            .or_else(|| self.table.get(self.grid.key(), 0)?.best)
    }
}
