//! How a position stands: by the solver, else the prover, else the engine.

use std::collections::HashMap;
use std::fmt;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::formats::store;
use crate::game::{Cell, Mark, Position, State};
use crate::gomoku::{Engine, Prover, SearchLimits, SearchResult};
use crate::limits::{Limits, Undecided};
use crate::solve::{FEW_EMPTY_CELLS, Oracle, Value};

/// A node of the prover takes about as long as so many of the engine's or the solver's.
const PROVER_NODE_COST: u64 = 3;

/// How much work a question may take.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// So many positions, which gives the same answer on every run.
    Nodes(u64),
    /// So much time by the clock.
    Time(Duration),
}

impl Effort {
    pub(super) fn times(self, factor: f64) -> Self {
        match self {
            Self::Nodes(nodes) => Self::Nodes((nodes as f64 * factor) as u64),
            Self::Time(time) => {
                let time = Duration::try_from_secs_f64(time.as_secs_f64() * factor);
                Self::Time(time.unwrap_or(Duration::MAX))
            }
        }
    }
}

/// What is known of one side's prospects. The default is undecided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Standing {
    /// The result of perfect play, if it is proved.
    pub value: Option<Value>,
    /// The side's share of the points, from 0 to 1. Without a value it is the engine's estimate.
    pub win_chance: Option<f64>,
}

impl Standing {
    pub(super) fn proved(value: Value) -> Self {
        let chance = match value {
            Value::Win => 1.0,
            Value::Draw => 0.5,
            Value::Loss => 0.0,
        };
        Self {
            value: Some(value),
            win_chance: Some(chance),
        }
    }

    pub(super) fn opposite(self) -> Self {
        Self {
            value: self.value.map(Value::opposite),
            win_chance: self.win_chance.map(|chance| 1.0 - chance),
        }
    }

    /// X's standing as `side` sees it, or the other way round.
    pub(crate) fn seen_by(self, side: Mark) -> Self {
        match side {
            Mark::X => self,
            Mark::O => self.opposite(),
        }
    }
}

/// Prints `win`, `draw` or `loss`, or an estimate, which is never all or nothing: `~54%`.
impl fmt::Display for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match (self.value, self.win_chance) {
            (Some(value), _) => value.to_string(),
            (None, Some(chance)) => format!("~{:.0}%", (100.0 * chance).clamp(1.0, 99.0)),
            (None, None) => "undecided".into(),
        })
    }
}

/// What was found for the side to move.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Assessment {
    /// How that side stands.
    #[serde(flatten)]
    pub standing: Standing,
    /// The best moves: every sharp one late in a solved game, and else one.
    pub moves: Vec<Cell>,
    /// Both sides' moves, as far as they are foreseen.
    pub line: Vec<Cell>,
    /// The moves that the solver knows to keep the value.
    #[serde(skip)]
    pub(crate) optimal: Vec<Cell>,
    /// Whether the solver stopped at the first such move.
    #[serde(skip)]
    pub(super) is_one_of_many: bool,
    /// The moves of both sides until a five that the engine expects.
    #[serde(skip)]
    pub(crate) moves_to_five: Option<usize>,
}

impl Assessment {
    pub(super) fn proved(value: Value, line: Vec<Cell>) -> Self {
        Self {
            standing: Standing::proved(value),
            moves: Vec::from_iter(line.first().copied()),
            line,
            ..Self::default()
        }
    }

    pub(super) fn of_search(result: SearchResult) -> Self {
        Self {
            standing: Standing {
                value: result.proved_value,
                win_chance: Some(result.win_chance.into()),
            },
            moves: vec![result.best()],
            moves_to_five: result.moves_to_five,
            line: result.line,
            ..Self::default()
        }
    }

    /// The engine's conclusion in words. Only what is proved is said to be certain.
    pub(crate) fn outlook(&self) -> String {
        let chance = self.standing.win_chance.unwrap_or(0.5);
        let result = if chance > 0.5 { "win" } else { "loss" };

        match (self.moves_to_five, self.standing.value) {
            (Some(1), _) => "a win at once".into(),
            (Some(moves), Some(_)) => format!("a certain {result} within {moves} moves"),
            (Some(moves), None) => format!("a {result} within {moves} moves, by its estimate"),
            (None, _) => format!("a win chance of {:.0}%, by its estimate", 100.0 * chance),
        }
    }
}

/// Assesses the positions of one board, and builds on what it found for the earlier ones.
#[derive(Debug)]
pub struct Assessor {
    limits: Limits,
    pub(super) oracle: Oracle,
    is_solver_spent: bool,
    /// It is made when first needed. Its net guides the prover too.
    pub(super) engine: Option<Engine>,
}

impl Assessor {
    /// An assessor with the built-in net. An [`Effort::Time`] overrules the time of `limits`.
    pub fn new(limits: Limits) -> Self {
        Self {
            oracle: Oracle::new(limits.clone()),
            limits,
            is_solver_spent: false,
            engine: None,
        }
    }

    /// The best answer that there is. The searches that play this game share the effort.
    pub fn assess(&mut self, state: &State, effort: Effort) -> Assessment {
        let is_five = state.board().five().is_ok();
        let searches = u8::from(self.can_solve(state)) + 2 * u8::from(is_five);
        let share = effort.times(1.0 / f64::from(searches.max(1)));

        let mut found = self.by_solver(state, share);
        if is_five && found.standing.value.is_none() {
            found = self.prove(state, share);
        }
        if is_five && found.standing.value.is_none() {
            found = self.by_engine(state, share);
        }
        found
    }

    /// The solver is not asked again once it has failed, since a review goes on to harder positions.
    pub(super) fn can_solve(&self, state: &State) -> bool {
        !self.is_solver_spent && state.small().is_some()
    }

    /// The last few moves of a game take no work worth counting, and are always solved.
    pub(super) fn by_solver(&mut self, state: &State, effort: Effort) -> Assessment {
        if let Some(outcome) = state.outcome() {
            let value = (outcome.winner()).map(|side| Value::decided(side == state.to_move()));
            return Assessment::proved(value.unwrap_or(Value::Draw), Vec::new());
        }
        let Some(position) = state.small().filter(|_| !self.is_solver_spent) else {
            return Assessment::default();
        };

        let oracle = self.oracle_for(&position, effort);
        let found = if is_late(&position) {
            oracle.verdict(&position).map(|verdict| {
                let sharp = verdict.sharp().unwrap_or(verdict.optimal);
                (verdict.value, sharp, verdict.optimal)
            })
        } else {
            oracle.solve(&position).map(|solution| {
                let best = solution.best_move.into_iter().collect();
                (solution.value, best, best)
            })
        };

        let Ok((value, best, optimal)) = found else {
            (self.is_solver_spent, self.oracle) = (true, Oracle::new(self.limits.clone()));
            return Assessment::default();
        };
        Assessment {
            moves: best.iter().collect(),
            optimal: optimal.iter().collect(),
            is_one_of_many: !is_late(&position),
            ..Assessment::proved(value, Vec::from_iter(best.first()))
        }
    }

    /// Looks only for a forced win or loss in five in a row.
    pub(crate) fn prove(&mut self, state: &State, effort: Effort) -> Assessment {
        let (nodes, time) = self.bounds(effort);
        let prover = Prover {
            net: self.engine(state).net.clone(),
            limits: self.limits.clone().with_time(time),
            nodes: nodes / PROVER_NODE_COST,
        };

        let result = prover.solve(state);
        let proved = (result.value).map(|value| Assessment::proved(value, result.line));
        proved.unwrap_or_default()
    }

    pub(super) fn move_values(
        &mut self,
        state: &State,
        cells: &[Cell],
        time: Duration,
    ) -> Vec<Option<Value>> {
        let started = Instant::now();
        let left = || time.saturating_sub(started.elapsed());

        if state.small().is_none() {
            // The proof of a win speaks of one move, and that of a loss of all.
            let found = self.prove(state, Effort::Time(time));
            let covers = |value, cell| value == Value::Loss || found.moves.contains(cell);
            let value_of = |cell| found.standing.value.filter(|&value| covers(value, cell));
            return cells.iter().map(value_of).collect();
        }

        // Moves that are mirror images of each other are solved once.
        let class_after = |&cell: &Cell| Some(state.after(cell)?.small()?.canonical());
        let classes: Vec<Option<Position>> = cells.iter().map(class_after).collect();

        let mut values = HashMap::new();
        let mut open: Vec<Position> = classes.iter().flatten().copied().collect();
        open.retain(|&after| values.insert(after, None).is_none());

        // A hard move gets only its share at first, and later what the easy ones have left.
        loop {
            let mut waiting = open.len() as u32;

            open.retain(|&after| {
                let is_first = classes[0] == Some(after);
                let shares = if is_first { waiting.min(2) } else { waiting };
                let oracle = self.oracle_for(&after, Effort::Time(left() / shares));
                let value = oracle.value(&after);
                waiting -= 1;

                values.insert(after, value.ok().map(Value::opposite));
                value == Err(Undecided::Time)
            });

            if open.is_empty() || left().is_zero() {
                return classes.into_iter().map(|class| values[&class?]).collect();
            }
        }
    }

    fn by_engine(&mut self, state: &State, effort: Effort) -> Assessment {
        let (nodes, time) = self.bounds(effort);
        let result = (self.engine(state)).search(state, SearchLimits::nodes(nodes).within(time));

        let finished = result.filter(|_| !self.limits.stop().is_requested());
        finished.map(Assessment::of_search).unwrap_or_default()
    }

    pub(super) fn oracle_for(&mut self, position: &Position, effort: Effort) -> &mut Oracle {
        let endless = Effort::Time(Duration::MAX);
        let (nodes, time) = self.bounds(if is_late(position) { endless } else { effort });

        self.oracle.set_nodes(nodes);
        self.oracle.set_time(time);
        &mut self.oracle
    }

    fn engine(&mut self, state: &State) -> &mut Engine {
        let built_in = || Engine::new(store::net_for(state.board())).with_limits(&self.limits);
        self.engine.get_or_insert_with(built_in)
    }

    fn bounds(&self, effort: Effort) -> (u64, Duration) {
        match effort {
            Effort::Nodes(nodes) => (nodes, self.limits.time()),
            Effort::Time(time) => (u64::MAX, time),
        }
    }
}

pub(super) fn is_late(position: &Position) -> bool {
    position.empty_cells().len() <= FEW_EMPTY_CELLS
}

/// What each of `cells` leads to for the side that plays it, if that is legal and can be proved.
/// The time is for them all. The first may take half of it, so put the one that matters most there.
pub fn move_values(state: &State, cells: &[Cell], limits: Limits) -> Vec<Option<Value>> {
    Assessor::new(limits.clone()).move_values(state, cells, limits.time())
}
