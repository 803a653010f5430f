//! Multi-PV: the best few moves, each with a score and a line of its own.
//!
//! A round finds the best move as usual, then the best of the others, and so on. A move after which
//! fours decide the game needs no search, so against a threat only the defences are searched.

use std::cmp::Reverse;

use super::root::{Listener, RootMove, SearchResult};
use super::score;
use super::search::{Search, Stopped};
use super::tuning::{DEEPENING, RANKING_VCF, ROUNDS_AFTER_DECISION};
use crate::game::{Cell, State};
use crate::gomoku::pattern::{CellSet, Grid};

/// What a search for several moves concludes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranking {
    /// The best move first. There is at least one. The line of a proved move ends with the five.
    pub moves: Vec<SearchResult>,
    /// How many rounds of deepening were finished.
    pub depth: u32,
    /// How many positions were visited.
    pub nodes: u64,
}

/// The line by which the other side would win with a five or by fours, if the side to move passed.
/// An open three is such a threat too. A very long VCF may be missed.
pub fn threat(position: &State) -> Option<Vec<Cell>> {
    let is_played = !position.is_over() && position.board().five().is_ok();
    is_played.then(|| threat_on(&mut Grid::of(position)))?
}

fn threat_on(grid: &mut Grid) -> Option<Vec<Cell>> {
    grid.pass();
    let line = forced_line(grid);
    grid.pass();
    line.filter(|line| is_won(line))
}

/// Whether the five at the end of a line is made by the side that begins it.
fn is_won(line: &[Cell]) -> bool {
    line.len() % 2 == 1
}

/// The rest of the game, up to and with the five, if the loser has no choice that matters.
fn forced_line(grid: &mut Grid) -> Option<Vec<Cell>> {
    let to_block = grid.other().fives;

    let start = if let Some(five) = grid.own().fives.first() {
        vec![five]
    } else if to_block.is_empty() {
        RANKING_VCF.find(grid, &mut 0)?
    } else {
        let block = grid.legal(to_block).first();
        vec![block.or_else(|| grid.legal(grid.near()).first())?]
    };
    forced_line_after(grid, start)
}

fn forced_line_after(grid: &mut Grid, start: Vec<Cell>) -> Option<Vec<Cell>> {
    if grid.own().fives.contains(start[0]) {
        return Some(start);
    }

    start.iter().for_each(|&cell| grid.play(cell));
    let rest = forced_line(grid);
    start.iter().for_each(|_| grid.undo());
    Some([start, rest?].concat())
}

impl Search<'_> {
    /// Like [`run`](Self::run), but for the best `count` moves.
    pub(super) fn run_for_several(
        mut self,
        count: usize,
        max_depth: u32,
        head_start: i32,
        listener: Option<Listener<'_, Ranking>>,
    ) -> Ranking {
        let (proved, open) = self.sift(count);
        let (mut moves, _) = self.in_policy_order(open);

        let wins = proved.iter().filter(|it| score::is_win(it.score)).count();
        let wanted = moves.iter().take(count.saturating_sub(wins));
        let mut found: Vec<_> = wanted.map(|&(cell, _)| self.unsearched(cell)).collect();

        let ranking = |found: &[SearchResult], depth, nodes| {
            let mut moves = [&proved, found].concat();
            moves.sort_by_key(|it| Reverse(it.score));
            moves.truncate(count);
            Ranking {
                moves,
                depth,
                nodes,
            }
        };

        let (mut rounds, mut decided_rounds) = (0, 0);
        while !found.is_empty() && rounds < max_depth && decided_rounds <= ROUNDS_AFTER_DECISION {
            let depth = (rounds as i32 + 1) * DEEPENING + head_start;
            if (self.search_places(&mut found, &mut moves, depth, rounds + 1)).is_err() {
                break;
            }
            rounds += 1;
            decided_rounds += u32::from(found.iter().all(|it| score::is_decided(it.score)));

            if let Some(listener) = listener {
                listener(&ranking(&found, rounds, self.nodes));
            }
        }
        ranking(&found, rounds, self.nodes)
    }

    /// Parts the moves that fours decide from those that are to be searched. It is done whatever
    /// the limits, so that no move that ignores a threat is ever taken for a defence.
    fn sift(&mut self, count: usize) -> (Vec<SearchResult>, CellSet) {
        let grid = &mut self.grid;
        let (geometry, centre) = (grid.geometry(), grid.geometry().board.centre());

        let near = match grid.marks {
            0 => geometry.near[centre.index()],
            _ => grid.near(),
        };
        let mut open = grid.legal(near);
        if open.len() < count || threat_on(grid).is_some() {
            open = grid.legal(grid.free());
        }

        // Of moves that lose alike, the net's favourites are those that a player would try.
        let mut proved = Vec::new();
        for (cell, _) in self.in_policy_order(open).0 {
            if let Some(line) = forced_line_after(&mut self.grid, vec![cell]) {
                let sign = if is_won(&line) { 1 } else { -1 };
                let score = sign * score::win_by(line.len());

                proved.push(SearchResult::new(line, score, 0, 0, true));
                open.set(cell, false);
            }
        }
        (proved, open)
    }

    /// A move with the net's bare estimate, which stands until a round reaches it.
    fn unsearched(&mut self, cell: Cell) -> SearchResult {
        self.grid.play(cell);
        let reply = score::estimate(self.accumulator.settled_value(&mut self.grid));
        self.take_back();

        self.conclude((cell, -reply), 0, false)
    }

    /// One round: each place of `found` goes to the best move that has no earlier place.
    fn search_places(
        &mut self,
        found: &mut [SearchResult],
        moves: &mut [RootMove],
        depth: i32,
        round: u32,
    ) -> Result<(), Stopped> {
        for place in 0..found.len() {
            // If every move gets a place, none need compete for one.
            let end = if found.len() == moves.len() {
                place + 1
            } else {
                moves.len()
            };
            let mut best = (moves[place].0, found[place].score);
            self.search_around(&mut best, &mut moves[place..end], depth)?;

            // The others move down, and this one's earlier result or else the last drops out.
            let earlier = found.iter().position(|it| it.best() == best.0);
            let dropped = earlier.unwrap_or(found.len() - 1);
            found[place..=dropped].rotate_right(1);
            found[place] = self.conclude(best, round, false);
        }
        Ok(())
    }
}
