//! The players of five in a row: random moves, the net alone, whose default is the paper's rules,
//! and the engine at some strength.

use std::str::FromStr;
use std::time::Duration;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::engine::{Engine, Listener, Ranking, SearchLimits, SearchResult};
use super::{Grid, Net};
use crate::game::random::{self, Generator};
use crate::game::text::shortened;
use crate::game::{Cell, State, Swap2, Variant};
use crate::limits::Undecided;
use crate::player::{Agent, PlayerError, Random};

const MAX_SECONDS: f64 = 1e6;
const MAX_NODES: u64 = 1_000_000_000_000;

fn one_of(cells: &[Cell], seed: u64) -> Result<Cell, PlayerError> {
    random::one_of(cells, &mut random::generator(seed, 0)).ok_or(PlayerError::NoMove)
}

impl Agent for Random {
    fn pick(&mut self, position: &State, seed: u64) -> Result<Cell, PlayerError> {
        one_of(&position.legal_moves().collect::<Vec<_>>(), seed)
    }

    fn swap2(&mut self, position: &State, seed: u64) -> Result<Vec<Cell>, PlayerError> {
        let mut generator = random::generator(seed, 0);
        let count = match Swap2::at(position)? {
            Swap2::Offer => Swap2::OFFERED,
            Swap2::ChooseOrAdd => generator.random_range(0..=2_u32) as usize,
            _ => generator.random_range(0..=1_u32) as usize,
        };

        let mut cells: Vec<Cell> = position.legal_moves().collect();
        Ok(cells.partial_shuffle(&mut generator, count).0.to_vec())
    }

    fn is_random(&self) -> bool {
        true
    }
}

impl Agent for Net {
    fn pick(&mut self, position: &State, seed: u64) -> Result<Cell, PlayerError> {
        one_of(&self.choices(position), seed)
    }

    fn swap2(&mut self, position: &State, seed: u64) -> Result<Vec<Cell>, PlayerError> {
        Ok(match Swap2::at(position)? {
            Swap2::Offer => {
                let mut generator = random::generator(seed, 0);
                let offers = self.offers(position.board(), &mut generator, || false);
                offers[0].moves().to_vec()
            }
            _ if self.win_chance(position) < 0.5 => Vec::new(),
            _ => vec![self.pick(position, seed)?],
        })
    }

    fn is_random(&self) -> bool {
        true
    }
}

/// An [`Engine`] that plays at some [`Strength`].
#[derive(Debug)]
pub struct EnginePlayer {
    engine: Engine,
    strength: Strength,
}

impl EnginePlayer {
    /// The player.
    pub fn new(engine: Engine, strength: Strength) -> Self {
        Self { engine, strength }
    }

    /// What the engine thinks at this strength, with no slips. In a finished game: nothing.
    pub(crate) fn think(&mut self, position: &State) -> Option<SearchResult> {
        self.engine.think(position, self.strength.limits)
    }

    /// The same for its best `count` moves.
    pub(crate) fn rank(
        &mut self,
        position: &State,
        count: usize,
        listener: Listener<'_, Ranking>,
    ) -> Option<Ranking> {
        (self.engine).rank(position, count, self.strength.limits, listener)
    }

    /// Moves as [`pick`](Agent::pick) does. `listener` hears each round of the search and then
    /// its conclusion, or nothing if the move is a slip.
    pub fn pick_aloud(
        &mut self,
        position: &State,
        seed: u64,
        listener: impl Fn(&SearchResult) + Sync,
    ) -> Result<Cell, PlayerError> {
        self.pick_by(position, seed, Some(&listener))
    }

    fn pick_by(
        &mut self,
        position: &State,
        seed: u64,
        listener: Option<Listener<'_>>,
    ) -> Result<Cell, PlayerError> {
        let mut generator = random::generator(seed, 0);

        if generator.random_bool(self.strength.slips)
            && let Some(cell) = careless_move(position, &mut generator)
        {
            return Ok(cell);
        }

        let result = match listener {
            Some(_) => (self.engine).think_aloud(position, self.strength.limits, listener),
            None => self.engine.choose(position, self.strength.limits, None),
        };
        if let Some((listener, result)) = listener.zip(result.as_ref()) {
            listener(result);
        }
        if self.engine.stop.is_requested() {
            return Err(Undecided::Stopped.into());
        }
        result.map(|it| it.best()).ok_or(PlayerError::NoMove)
    }
}

impl Agent for EnginePlayer {
    fn pick(&mut self, position: &State, seed: u64) -> Result<Cell, PlayerError> {
        self.pick_by(position, seed, None)
    }

    fn swap2(&mut self, position: &State, seed: u64) -> Result<Vec<Cell>, PlayerError> {
        let stones = self.engine.swap2(position, self.strength.limits, seed)?;
        self.engine.stop.check()?;
        Ok(stones)
    }

    fn new_game(&mut self, board: Variant) -> Result<(), PlayerError> {
        self.engine.prepare(board);
        Ok(())
    }

    fn is_random(&self) -> bool {
        self.strength.slips > 0.0
    }

    fn is_repeatable(&self) -> bool {
        !self.is_random() && self.strength.limits.time.is_none()
    }
}

/// A move beside one of the last marks, whatever it overlooks. Not even a beginner misses a five.
fn careless_move(position: &State, generator: &mut Generator) -> Option<Cell> {
    let grid = Grid::of(position);
    if !(grid.own().fives | grid.other().fives).is_empty() {
        return None;
    }

    let board = position.board();
    let is_beside_last = |&cell: &Cell| {
        let (row, column) = board.row_and_column(cell);
        let last = position.moves().iter().rev().take(2);
        let mut last = last.map(|&it| board.row_and_column(it));
        last.any(|last| row.abs_diff(last.0) <= 1 && column.abs_diff(last.1) <= 1)
    };

    let cells: Vec<Cell> = position.legal_moves().filter(is_beside_last).collect();
    random::one_of(&cells, generator)
}

/// An engine's limits for a move, and how often it slips on purpose.
///
/// It is written as `200ms`, `2s`, `5000n` or the name of a level. `4x2s` is four threads for two seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    /// What a search may spend.
    pub limits: SearchLimits,
    /// The chance that a move is a careless one, made without a search.
    slips: f64,
}

/// A text that is no [`Strength`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is no limit for an engine: give a time such as 200ms or 2s (up to {MAX_SECONDS} s), \
     threads and a time such as 4x2s (up to {threads} threads), \
     nodes such as 5000n (up to {MAX_NODES}), or a level: {levels}; \
     a model comes after the limit, as in engine:1s:mine.dooz",
    threads = SearchLimits::MAX_THREADS,
    levels = Strength::levels().collect::<Vec<_>>().join(", ")
)]
pub struct StrengthError(String);

/// Each level's name, nodes and chance to slip. A stronger net gets fewer nodes, so that a level stays as easy.
const LEVELS: [(&str, u64, f64); 4] = [
    ("beginner", 1, 0.5),
    ("easy", 20, 0.1),
    ("medium", 120, 0.0),
    ("hard", 6_000, 0.0),
];

impl Strength {
    /// The names of the levels, the weakest first.
    pub(crate) fn levels() -> impl Iterator<Item = &'static str> {
        LEVELS.iter().map(|(name, ..)| *name)
    }

    /// The same on a clock that allows so much for a move.
    pub(crate) fn within(self, move_time: Duration) -> Self {
        let limits = self.limits.within(move_time);
        Self { limits, ..self }
    }
}

impl From<SearchLimits> for Strength {
    fn from(limits: SearchLimits) -> Self {
        Self { limits, slips: 0.0 }
    }
}

impl FromStr for Strength {
    type Err = StrengthError;

    fn from_str(text: &str) -> Result<Self, StrengthError> {
        let word = text.trim().to_lowercase();

        if let Some(&(_, nodes, slips)) = LEVELS.iter().find(|(name, ..)| *name == word) {
            let limits = SearchLimits::nodes(nodes);
            return Ok(Self { limits, slips });
        }

        let forms = [in_time, on_threads, in_nodes];
        let limits = forms.iter().find_map(|read| read(&word));
        (limits.map(Self::from)).ok_or_else(|| StrengthError(shortened(text, 24)))
    }
}

fn in_time(word: &str) -> Option<SearchLimits> {
    let seconds = match word.strip_suffix("ms") {
        Some(number) => number.parse::<f64>().ok()? / 1000.0,
        None => word.strip_suffix('s')?.parse().ok()?,
    };

    let is_in_range = seconds > 0.0 && seconds <= MAX_SECONDS;
    is_in_range.then(|| SearchLimits::time(Duration::from_secs_f64(seconds)))
}

/// Only a time goes with threads: a number of nodes promises repeatable moves, and threads race.
fn on_threads(word: &str) -> Option<SearchLimits> {
    let (threads, time) = word.split_once('x')?;
    let (threads, limits) = (threads.parse().ok()?, in_time(time)?);

    let is_in_range = (1..=SearchLimits::MAX_THREADS).contains(&threads);
    is_in_range.then_some(SearchLimits { threads, ..limits })
}

fn in_nodes(word: &str) -> Option<SearchLimits> {
    let nodes = word.strip_suffix('n')?.parse().ok()?;

    let is_in_range = (1..=MAX_NODES).contains(&nodes);
    is_in_range.then(|| SearchLimits::nodes(nodes))
}
