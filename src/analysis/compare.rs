//! A position's best moves side by side, and every answer to a threat.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::assess::{Assessor, Effort, Standing, is_late};
use crate::formats::store;
use crate::game::{Cell, Cells, Position, State};
use crate::gomoku::{self, EnginePlayer, Prover, Ranking, SearchResult};
use crate::solve::{Oracle, Value};

/// With such a win chance a proof is rare.
pub(super) const OPEN_GAME: RangeInclusive<f64> = 0.1..=0.9;

/// With a smaller win chance, a defence loses by the engine's estimate.
const HOPELESS: f64 = 0.05;

/// The prover's nodes for a position that is not open, for one in which the engine sees a five,
/// and for all the moves of one comparison.
pub(super) const NODES_IF_ONE_SIDED: u64 = 3_000;
const NODES_IF_DECIDED: u64 = 30_000;
const NODES_FOR_ALL: u64 = 200_000;

/// The solver first reports after so long, and then whenever its time has doubled.
const FIRST_TURN: Duration = Duration::from_millis(250);

/// Hears how a comparison stands, while it is made.
pub(super) type Listener<'a> = &'a (dyn Fn(&Comparison) + Sync);

/// A move, and what it leads to for the side that makes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Candidate {
    /// The move.
    #[serde(rename = "move")]
    pub cell: Cell,
    /// An estimate is 0 or 1 only if the engine sees a five.
    #[serde(flatten)]
    pub standing: Standing,
    /// Both sides' moves from this one on.
    pub line: Vec<Cell>,
}

impl Candidate {
    fn new(line: Vec<Cell>, value: Option<Value>) -> Self {
        Self {
            cell: line[0],
            standing: value.map(Standing::proved).unwrap_or_default(),
            line,
        }
    }

    fn of_search(result: &SearchResult) -> Self {
        let chance = (f64::from(result.win_chance) * 1e4).round() / 1e4;
        let margin = result.moves_to_five.map_or(1e-4, |_| 0.0);

        let mut candidate = Self::new(result.line.clone(), result.proved_value);
        candidate.standing.win_chance = Some(chance.clamp(margin, 1.0 - margin));
        candidate
    }

    fn is_open(&self) -> bool {
        self.standing.value.is_none()
    }

    /// A proof counts for more than the same estimate, a quick win for more than a slow one, and a
    /// quick loss for less. An undecided move lies between a draw and a loss.
    fn merit(&self) -> (i32, i32) {
        let haste = i32::MAX - self.line.len() as i32;
        let tie_break = match self.standing.value {
            Some(Value::Win) => haste,
            Some(Value::Loss) => -haste,
            _ => 0,
        };
        let chance = self.standing.win_chance.unwrap_or(0.25);
        ((chance * 1e4) as i32, tie_break)
    }
}

/// What the other side is about to do, and how each legal move fares against it, best first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Threat {
    /// The proved win that the other side would have after a pass.
    pub line: Vec<Cell>,
    /// The moves that leave a win chance of 5% or more. Only one with a value is proved to hold.
    pub defences: Vec<Candidate>,
    /// All others. One without a value loses by the engine's estimate.
    pub losing: Vec<Candidate>,
}

/// The best moves of a position. A finished game has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Comparison {
    /// The best first.
    pub candidates: Vec<Candidate>,
    /// The threat that the side to move faces, if there is one.
    pub threat: Option<Threat>,
    /// The engine's rounds of deepening, unless the solver has answered.
    pub depth: Option<u32>,
    /// The positions that the engine has visited.
    pub nodes: Option<u64>,
    /// What the moves prove of the position.
    #[serde(skip)]
    pub(super) value: Option<Value>,
}

/// What a comparison is about: an unfinished game, and at least one move.
pub(super) struct Question<'a> {
    pub(super) state: &'a State,
    pub(super) count: usize,
    pub(super) listener: Listener<'a>,
}

impl Question<'_> {
    /// `moves` are all the legal ones if there is a `threat`. Equal ones keep their order.
    fn answer(&self, mut moves: Vec<Candidate>, threat: Option<&[Cell]>) -> Comparison {
        moves.sort_by_key(|it| Reverse(it.merit()));

        let is_lost = |it: &Candidate| it.standing.win_chance.is_some_and(|it| it < HOPELESS);
        let threat = threat.map(|line| {
            let (losing, defences) = moves.iter().cloned().partition(is_lost);
            let line = line.to_vec();
            Threat {
                line,
                defences,
                losing,
            }
        });

        let proved = moves.iter().filter(|it| !it.is_open());
        let is_complete = proved.count() == self.state.legal_moves().count();
        let value = moves.first().and_then(|it| it.standing.value);
        let value = value.filter(|&it| it == Value::Win || is_complete);

        moves.truncate(self.count);
        Comparison {
            candidates: moves,
            threat,
            value,
            ..Comparison::default()
        }
    }

    /// The engine's moves, with what the prover can add. `known` is the position's value, if any.
    pub(super) fn by_engine(&self, engine: &mut EnginePlayer, known: Option<Value>) -> Comparison {
        let threat = gomoku::threat(self.state);
        let count = threat.as_ref().map_or(self.count, |_| usize::MAX);

        let moves_of = |ranking: &Ranking| ranking.moves.iter().map(Candidate::of_search).collect();
        let answer = |moves, ranking: &Ranking| Comparison {
            depth: Some(ranking.depth),
            nodes: Some(ranking.nodes),
            ..self.answer(moves, threat.as_deref())
        };

        let tell = |ranking: &Ranking| (self.listener)(&answer(moves_of(ranking), ranking));
        let ranking = engine.rank(self.state, count, &tell).unwrap_or_default();

        let mut moves: Vec<Candidate> = moves_of(&ranking);
        self.prove(&mut moves, known == Some(Value::Loss));
        answer(moves, &ranking)
    }

    /// Asks the prover about the one-sided moves. That is brief, so it is done even after a stop.
    fn prove(&self, moves: &mut [Candidate], all_lose: bool) {
        let mut prover = Prover::new(store::net_for(self.state.board()));
        let (mover, mut left) = (self.state.to_move(), NODES_FOR_ALL);

        for candidate in moves.iter_mut().filter(|it| it.is_open()) {
            let chance = candidate.standing.win_chance.filter(|_| !all_lose);
            let chance = chance.unwrap_or(0.0);
            let nodes = match chance {
                0.0 | 1.0 => NODES_IF_DECIDED,
                _ if OPEN_GAME.contains(&chance) => 0,
                _ => NODES_IF_ONE_SIDED,
            };
            prover.nodes = nodes.min(left);
            let after = self.state.after(candidate.cell);
            let Some(after) = after.filter(|_| prover.nodes > 0) else {
                continue;
            };

            let wins = chance > 0.5;
            let found = prover.find_win(&after, if wins { mover } else { mover.other() });
            left = left.saturating_sub(found.nodes);

            if found.value.is_some() {
                let line = [vec![candidate.cell], found.line].concat();
                *candidate = Candidate::new(line, Some(Value::decided(wins)));
            }
        }
    }

    /// The solver's moves, with the `best` before their equals, and whether all was in reach.
    /// The values have `time`, and so have the lines.
    pub(super) fn by_solver(
        &self,
        assessor: &mut Assessor,
        best: Cells,
        time: Duration,
    ) -> (Comparison, bool) {
        let mut moves = self.solved_moves(assessor, best, time);
        let mut is_whole = !moves.iter().any(Candidate::is_open);

        let started = Instant::now();
        let mut play_on = |state: &State| {
            let (mut position, mut line) = (state.small()?, Vec::new());

            while !position.is_over() {
                let left = Effort::Time(time.saturating_sub(started.elapsed()));
                let cell = sharp_move(assessor.oracle_for(&position, left), &position)?;
                line.push(cell);
                position = position.play(cell);
            }
            Some(line)
        };

        let mut passed = self.state.clone();
        passed.pass();
        let threat = gomoku::threat(self.state)
            .or_else(|| wins_by_fork(&passed).then(|| play_on(&passed))?);

        // Only a line tells the quick wins and losses from the slow ones.
        moves.sort_by_key(|it| Reverse(it.merit()));
        let last = moves.get(self.count - 1).filter(|_| threat.is_none());
        let least = last.and_then(|it| it.standing.value);

        for (place, candidate) in moves.iter_mut().enumerate() {
            let value = candidate.standing.value;
            let may_rise = value == least && value != Some(Value::Draw);

            if value.is_some() && (place < self.count || may_rise || threat.is_some()) {
                let rest = self.state.after(candidate.cell).and_then(|it| play_on(&it));
                is_whole &= rest.is_some();
                candidate.line.extend(rest.unwrap_or_default());
            }
        }
        (self.answer(moves, threat.as_deref()), is_whole)
    }

    /// Every legal move with its value, if that is in reach: the `best`, and then from the centre out.
    fn solved_moves(&self, assessor: &mut Assessor, best: Cells, time: Duration) -> Vec<Candidate> {
        let board = self.state.board();
        let (row, column) = board.row_and_column(board.centre());

        let unsolved = |cell| Candidate::new(vec![cell], None);
        let mut moves: Vec<Candidate> = self.state.legal_moves().map(unsolved).collect();
        moves.sort_by_key(|it| {
            let place = board.row_and_column(it.cell);
            let distance = place.0.abs_diff(row) + place.1.abs_diff(column);
            (!best.contains(it.cell), distance)
        });

        let mut spent = Duration::ZERO;
        while spent < time && moves.iter().any(Candidate::is_open) {
            let turn = spent.max(FIRST_TURN).min(time - spent);
            let open = Vec::from_iter(moves.iter_mut().filter(|it| it.is_open()));
            let cells = Vec::from_iter(open.iter().map(|it| it.cell));
            let values = assessor.move_values(self.state, &cells, turn);

            for (it, value) in open.into_iter().zip(values) {
                *it = Candidate::new(vec![it.cell], value);
            }
            spent += turn;
            (self.listener)(&self.answer(moves.clone(), None));
        }
        moves
    }
}

/// Whether the side to move wins at once, or by making two threats with one move.
fn wins_by_fork(state: &State) -> bool {
    let wins = |position| Oracle::default().wins_within(&position, state.to_move(), 2);
    state.small().map(wins) == Some(Ok(true))
}

/// The quickest win or the latest loss, or else a move that keeps the draw, if that is in reach.
fn sharp_move(oracle: &mut Oracle, position: &Position) -> Option<Cell> {
    if is_late(position) || oracle.value(position).ok()? == Value::Loss {
        return oracle.verdict(position).ok()?.sharp()?.first();
    }
    oracle.solve(position).ok()?.best_move
}
