//! The one place to ask about perfect play.

use std::sync::Mutex;
use std::time::Duration;

use super::exhaustive::Exhaustive;
use super::solver::{ANY_NUMBER_OF_MOVES, Solver};
use super::{Solution, Value, Verdict};
use crate::game::{Board, Cells, Mark, Position};
use crate::limits::{Limits, Undecided, locked};

/// With at most this many empty cells, visiting every continuation is the quickest way.
pub(crate) const FEW_EMPTY_CELLS: usize = 9;

/// Answers questions about perfect play, exactly or not at all.
///
/// It remembers what it has solved, so keep one for many questions. Its tables start tiny and
/// grow up to the memory limit. The time limit applies to each question, and a question that
/// reaches a limit is [`Undecided`].
pub struct Oracle {
    limits: Limits,
    /// What one search may visit before it counts as out of time.
    most_nodes: u64,
    exhaustive: Exhaustive,
    solver: Solver,
}

impl Default for Oracle {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

impl std::fmt::Debug for Oracle {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Oracle({:?})", self.limits)
    }
}

impl Oracle {
    /// An oracle that works within `limits`.
    pub fn new(limits: Limits) -> Self {
        Self {
            most_nodes: u64::MAX,
            exhaustive: Exhaustive::new(limits.bytes() / 2),
            solver: Solver::new(Board::classic(), limits.bytes() / 2, limits.start()),
            limits,
        }
    }

    /// The result of perfect play, for the side to move.
    pub fn value(&mut self, position: &Position) -> Result<Value, Undecided> {
        self.begin(position);
        let mover = position.to_move();

        Ok(if self.can_win(position, mover)? {
            Value::Win
        } else if self.can_win(position, mover.other())? {
            Value::Loss
        } else {
            Value::Draw
        })
    }

    /// The value and one optimal move: the quickest way to solve a hard position.
    pub fn solve(&mut self, position: &Position) -> Result<Solution, Undecided> {
        self.begin(position);
        let nodes_before = self.solver.nodes;
        let mover = position.to_move();

        let win_distance = self.win_distance(position, mover, ANY_NUMBER_OF_MOVES)?;
        let mut value = win_distance.map_or(Value::Draw, |_| Value::Win);
        let moves = self.solver.promising_moves(position);
        let mut best_move = None;

        for &cell in &moves {
            let after = position.play(cell);
            let is_good = match win_distance {
                Some(distance) => self.wins_within(&after, mover, distance - 1)?,
                None => !self.can_win(&after, mover.other())?,
            };
            if is_good {
                best_move = Some(cell);
                break;
            }
        }

        if best_move.is_none() && self.can_win(position, mover.other())? {
            value = Value::Loss;
            let block = position.winning_cells(mover.other()).first();
            best_move = moves.first().map(|&first| block.unwrap_or(first));
        }
        Ok(Solution {
            value,
            best_move,
            nodes: self.solver.nodes - nodes_before,
        })
    }

    /// Every move that keeps the value.
    pub fn optimal_moves(&mut self, position: &Position) -> Result<Cells, Undecided> {
        Ok(self.first_verdict(position)?.optimal)
    }

    /// The value, with every optimal and every sharp move. If only the sharp moves are out of
    /// reach, the verdict comes without them.
    pub fn verdict(&mut self, position: &Position) -> Result<Verdict, Undecided> {
        let mut verdict = self.first_verdict(position)?;

        if verdict.sharp.is_none() {
            verdict.sharp = match self.sharp_moves(position, verdict) {
                Err(Undecided::Stopped) => return Err(Undecided::Stopped),
                answer => answer.ok().flatten(),
            };
        }
        Ok(verdict)
    }

    /// How many positions the search has visited on the board of the latest question.
    pub(crate) fn nodes(&self) -> u64 {
        self.solver.nodes
    }

    pub(crate) fn set_time(&mut self, time: Duration) {
        self.limits = self.limits.clone().with_time(time);
    }

    /// From now on a search gives up after about so many nodes: a limit that is repeatable.
    pub(crate) fn set_nodes(&mut self, nodes: u64) {
        self.most_nodes = nodes;
    }

    /// Starts a question: the clock runs from now, and the tables are for this board.
    pub(crate) fn begin(&mut self, position: &Position) {
        let (board, deadline) = (position.board(), self.limits.start());

        if board == self.solver.board {
            self.solver.deadline = deadline;
        } else {
            self.exhaustive = Exhaustive::new(self.limits.bytes() / 2);
            self.solver = Solver::new(board, self.limits.bytes() / 2, deadline);
        }
    }

    /// Whether `side` can force a win with at most `moves` more moves of its own.
    pub(crate) fn wins_within(
        &mut self,
        position: &Position,
        side: Mark,
        moves: u8,
    ) -> Result<bool, Undecided> {
        (self.solver).wins_within(position, side, moves, self.most_nodes)
    }

    /// The fewest moves in which `side` forces a win, if at most `horizon` are enough.
    pub(crate) fn win_distance(
        &mut self,
        position: &Position,
        side: Mark,
        horizon: u8,
    ) -> Result<Option<u8>, Undecided> {
        // Short wins are cheap to find. Before looking for a long one, see that there is one.
        let short = position.board().k() as u8;

        for moves in 1..=horizon {
            if moves == short + 1 && !self.wins_within(position, side, horizon)? {
                break;
            }
            if self.wins_within(position, side, moves)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    pub(crate) fn moves_where(
        &mut self,
        position: &Position,
        candidates: Cells,
        test: impl Fn(&mut Self, &Position) -> Result<bool, Undecided>,
    ) -> Result<Cells, Undecided> {
        let mut moves = Cells::NONE;

        for cell in candidates {
            if test(self, &position.play(cell))? {
                moves.insert(cell);
            }
        }
        Ok(moves)
    }

    fn visit_all(&mut self, position: &Position) -> Result<Verdict, Undecided> {
        self.exhaustive.verdict(position, &self.solver.deadline)
    }

    fn can_win(&mut self, position: &Position, side: Mark) -> Result<bool, Undecided> {
        self.wins_within(position, side, ANY_NUMBER_OF_MOVES)
    }

    /// The value and the optimal moves. The sharp ones are there only if they come for free.
    fn first_verdict(&mut self, position: &Position) -> Result<Verdict, Undecided> {
        if position.empty_cells().len() <= FEW_EMPTY_CELLS {
            self.begin(position);
            return self.visit_all(position);
        }

        let value = self.value(position)?;
        let (mover, legal) = (position.to_move(), position.legal_moves());

        let optimal = self.moves_where(position, legal, |oracle, after| match value {
            Value::Win => oracle.can_win(after, mover),
            Value::Draw => Ok(!oracle.can_win(after, mover.other())?),
            Value::Loss => Ok(true),
        })?;
        Ok(Verdict {
            value,
            optimal,
            sharp: (optimal.len() <= 1).then_some(optimal),
        })
    }

    fn sharp_moves(
        &mut self,
        position: &Position,
        Verdict { value, optimal, .. }: Verdict,
    ) -> Result<Option<Cells>, Undecided> {
        let mover = position.to_move();
        let winner = match value {
            Value::Win => mover,
            Value::Loss => mover.other(),
            Value::Draw if position.empty_cells().len() > Exhaustive::MAX_EMPTY_CELLS => {
                return Ok(None);
            }
            Value::Draw => return Ok(self.visit_all(position)?.sharp),
        };

        let distance = self.win_distance(position, winner, ANY_NUMBER_OF_MOVES)?;
        let one_less = distance.expect("a won position has a distance") - 1;

        // The winner's move must use up one of its moves; the loser's must not save it one.
        let sharp = self.moves_where(position, optimal, |oracle, after| {
            Ok(oracle.wins_within(after, winner, one_less)? == (winner == mover))
        })?;
        Ok(Some(sharp))
    }
}

/// Oracles for several threads: each question borrows one that is idle.
#[derive(Debug)]
pub(crate) struct OraclePool {
    limits: Limits,
    idle: Mutex<Vec<Box<Oracle>>>,
}

impl OraclePool {
    /// The threads share the memory limit equally.
    pub(crate) fn new(limits: Limits) -> Self {
        let share = (limits.megabytes() / rayon::current_num_threads()).max(1);

        Self {
            limits: limits.with_megabytes(share),
            idle: Mutex::default(),
        }
    }

    pub(crate) fn ask<T>(&self, question: impl FnOnce(&mut Oracle) -> T) -> T {
        let idle = || locked(&self.idle);

        let borrowed = idle().pop();
        let mut oracle = borrowed.unwrap_or_else(|| Box::new(Oracle::new(self.limits.clone())));
        let answer = question(&mut oracle);

        idle().push(oracle);
        answer
    }
}
