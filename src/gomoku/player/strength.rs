//! How strongly an engine plays: a time, a number of nodes, or a named level.

use std::str::FromStr;
use std::time::Duration;

use crate::game::text::shortened;
use crate::gomoku::engine::SearchLimits;

const MAX_SECONDS: f64 = 1e6;
const MAX_NODES: u64 = 1_000_000_000_000;

/// An engine's budget for a move, and how often it slips on purpose.
///
/// It is written as `200ms`, `2s`, `5000n` or the name of a level. `4x2s` is four threads for two seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    pub(super) budget: SearchLimits,
    /// The chance that a move is a careless one, made without a search.
    pub(super) slips: f64,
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

/// Each level's name, nodes and chance to slip.
const LEVELS: [(&str, u64, f64); 4] = [
    ("beginner", 1, 0.5),
    ("easy", 30, 0.1),
    ("medium", 300, 0.0),
    ("hard", 20_000, 0.0),
];

impl Strength {
    /// The names of the levels, the weakest first.
    pub fn levels() -> impl Iterator<Item = &'static str> {
        LEVELS.iter().map(|(name, ..)| *name)
    }

    /// What a search may spend.
    pub fn budget(self) -> SearchLimits {
        self.budget
    }

    /// The same on a clock that allows so much for a move.
    #[must_use]
    pub fn within(self, move_time: Duration) -> Self {
        let budget = self.budget.within(move_time);
        Self { budget, ..self }
    }
}

/// A second for each move.
impl Default for Strength {
    fn default() -> Self {
        SearchLimits::time(Duration::from_secs(1)).into()
    }
}

impl From<SearchLimits> for Strength {
    fn from(budget: SearchLimits) -> Self {
        Self { budget, slips: 0.0 }
    }
}

impl FromStr for Strength {
    type Err = StrengthError;

    fn from_str(text: &str) -> Result<Self, StrengthError> {
        let word = text.trim().to_lowercase();

        if let Some(&(_, nodes, slips)) = LEVELS.iter().find(|(name, ..)| *name == word) {
            let budget = SearchLimits::nodes(nodes);
            return Ok(Self { budget, slips });
        }

        let budget = in_time(&word)
            .or_else(|| on_threads(&word))
            .or_else(|| in_nodes(&word));
        budget
            .map(Self::from)
            .ok_or_else(|| StrengthError(shortened(text, 24)))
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
    let (threads, budget) = (threads.parse().ok()?, in_time(time)?);

    (1..=SearchLimits::MAX_THREADS)
        .contains(&threads)
        .then_some(SearchLimits { threads, ..budget })
}

fn in_nodes(word: &str) -> Option<SearchLimits> {
    let nodes = word.strip_suffix('n')?.parse().ok()?;

    (1..=MAX_NODES)
        .contains(&nodes)
        .then(|| SearchLimits::nodes(nodes))
}
