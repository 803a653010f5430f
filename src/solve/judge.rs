//! What perfect play says of the moves of a game, as far as the time allows.

use std::time::{Duration, Instant};

use super::oracle::FEW_EMPTY_CELLS;
use super::{Oracle, Value, Verdict};
use crate::game::{Cell, Cells, Position};
use crate::limits::{Limits, Undecided};

/// Judges moves. The time of its limits runs from when it is made, and is for all that it is
/// asked. The last few moves of a game take no time worth counting, and are always judged.
///
/// ```
/// use dooz::game::{Board, Position};
/// use dooz::solve::{Judge, Value};
///
/// let board = Board::classic();
/// let moves = [5, 2, 1].map(|number| board.cell(number).unwrap());
/// let review = Judge::new(Default::default()).review(&Position::start(board), &moves);
///
/// assert_eq!((review.slips[0].number, review.slips[0].value_after), (2, Value::Loss));
/// ```
#[derive(Debug)]
pub struct Judge {
    oracle: Oracle,
    time: Duration,
    started: Instant,
}

/// A position's value, and moves that keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// For the side to move.
    pub value: Value,
    /// Late in a game, all that are advised. Earlier, one optimal move.
    pub moves: Cells,
}

/// A move that lowered the value for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slip {
    /// Its place in the game, from 1.
    pub number: usize,
    /// The position before it.
    pub position: Position,
    /// The move.
    pub played: Cell,
    /// What that side had, and how to keep it.
    pub better: Advice,
    /// What that side was left with.
    pub value_after: Value,
}

/// A game, judged from its end as far back as was in reach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// How many of the first moves were not judged.
    pub undecided_moves: usize,
    /// The value after those moves, for the side then to move.
    pub first_value: Option<Value>,
    /// The slips among the other moves, in the order of play.
    pub slips: Vec<Slip>,
}

impl Review {
    /// The review of so many moves, none of which was judged.
    pub fn undecided(moves: usize) -> Self {
        Self {
            undecided_moves: moves,
            first_value: None,
            slips: Vec::new(),
        }
    }
}

impl Judge {
    /// A judge that works within `limits`.
    pub fn new(limits: Limits) -> Self {
        Self {
            time: limits.time(),
            started: Instant::now(),
            oracle: Oracle::new(limits),
        }
    }

    /// The value, with the sharp moves late in a game.
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn hint(&mut self, position: &Position) -> Result<Advice, Undecided> {
        self.advise(position, |verdict| {
            verdict.sharp().unwrap_or(verdict.optimal())
        })
    }

    /// The sharp moves, if they can be had at once.
    pub fn sharp_moves(&mut self, position: &Position) -> Option<Cells> {
        let verdict = is_late(position).then(|| self.oracle_for(position, 1).verdict(position))?;
        verdict.ok()?.sharp()
    }

    /// What each of `cells` leads to, for the side that plays it, if that is legal and in reach.
    /// The first may take half of the time, so put the one that matters most there.
    pub fn values_after(&mut self, position: &Position, cells: &[Cell]) -> Vec<Option<Value>> {
        let class_after = |&cell: &Cell| Some(position.try_play(cell).ok()?.canonical());
        let classes: Vec<Option<Position>> = cells.iter().map(class_after).collect();
        let mut values = vec![None; cells.len()];

        // Moves that are mirror images of each other are solved once.
        let first_like = |place| classes.iter().position(|it| *it == classes[place]);
        let mut open: Vec<(usize, Position)> = (0..cells.len())
            .filter(|&place| first_like(place) == Some(place))
            .filter_map(|place| Some((place, classes[place]?)))
            .collect();

        // A hard move gets only its share at first, and later what the easy ones have left.
        loop {
            let mut waiting = open.len() as u32;

            open.retain(|&(place, after)| {
                let shares = if place == 0 { waiting.min(2) } else { waiting };
                let value = self.oracle_for(&after, shares).value(&after);
                waiting -= 1;

                values[place] = value.ok().map(Value::opposite);
                value == Err(Undecided::Time)
            });

            if open.is_empty() || self.started.elapsed() >= self.time {
                let value_at = |place| values[first_like(place)?];
                return (0..cells.len()).map(value_at).collect();
            }
        }
    }

    /// Finds the slips among `moves`, which are followed for as long as they are legal.
    pub fn review(&mut self, start: &Position, moves: &[Cell]) -> Review {
        self.review_until(start, moves, |_| false)
    }

    /// Works back from the last move, since late positions are the easy ones, up to the first slip
    /// that `is_enough`.
    pub(crate) fn review_until(
        &mut self,
        start: &Position,
        moves: &[Cell],
        is_enough: impl Fn(&Slip) -> bool,
    ) -> Review {
        let mut position = *start;
        let mut earlier = Vec::new();

        for &cell in moves {
            let Ok(after) = position.try_play(cell) else {
                break;
            };
            earlier.push(std::mem::replace(&mut position, after));
        }

        let mut review = Review::undecided(earlier.len());
        review.first_value = self.oracle_for(&position, 1).value(&position).ok();

        while let (Some(position), Some(reply)) = (earlier.pop(), review.first_value)
            && !review.slips.first().is_some_and(&is_enough)
            && let Ok(better) = self.advise(&position, Verdict::optimal)
        {
            if reply.opposite() < better.value {
                let slip = Slip {
                    number: earlier.len() + 1,
                    position,
                    played: moves[earlier.len()],
                    better,
                    value_after: reply.opposite(),
                };
                review.slips.insert(0, slip);
            }
            review.undecided_moves = earlier.len();
            review.first_value = Some(better.value);
        }
        review
    }

    /// The oracle, with a share of the time that is left for so many questions.
    pub(crate) fn oracle_for(&mut self, position: &Position, questions: u32) -> &mut Oracle {
        self.oracle.set_time(if is_late(position) {
            Duration::MAX
        } else {
            self.time.saturating_sub(self.started.elapsed()) / questions
        });
        &mut self.oracle
    }

    /// Late in a game, `choose` says which moves to advise.
    fn advise(
        &mut self,
        position: &Position,
        choose: fn(&Verdict) -> Cells,
    ) -> Result<Advice, Undecided> {
        let oracle = self.oracle_for(position, 1);

        let (value, moves) = if is_late(position) {
            let verdict = oracle.verdict(position)?;
            (verdict.value(), choose(&verdict))
        } else {
            let solution = oracle.solve(position)?;
            (solution.value, solution.best_move.into_iter().collect())
        };
        Ok(Advice { value, moves })
    }
}

fn is_late(position: &Position) -> bool {
    position.empty_cells().len() <= FEW_EMPTY_CELLS
}
