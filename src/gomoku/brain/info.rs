//! What `INFO` lines have said: the rule, the clocks and the other limits.

use std::time::Duration;

use super::pace;
use crate::game::Rule;
use crate::gomoku::engine::SearchLimits;
use crate::player::exec::gomocup::first_word;
use crate::player::exec::quoted;

/// The time for a move where the manager names no limit at all.
const DEFAULT_TURN: Duration = Duration::from_secs(1);

/// The same where it names only a depth, which might never be reached.
const TURN_FOR_A_DEPTH: Duration = Duration::from_secs(30);

/// A move usually gets this share of the time that is left for the game.
const MOVES_AHEAD: u32 = 16;

/// Of a move's time, this and a twentieth more are kept for the answer's way back.
const SAFETY: Duration = Duration::from_millis(10);

/// The memory that the program needs besides its table, with room to spare.
const OTHER_BYTES: u64 = 20 << 20;

/// What a manager has shown that it speaks. Each adds to the one before.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dialect {
    #[default]
    Gomocup,
    /// Rule 2 is renju.
    Yixin,
    /// That GUI writes a cell's row first, and counts the rows on its screen from the bottom.
    YixinBoard,
}

/// A limit that was not sent is `None`, and so is one that was sent as "no limit".
#[derive(Clone, Default)]
pub(super) struct Info {
    pub(super) dialect: Dialect,
    /// Whether each round of a search is to be reported.
    pub(super) wants_detail: bool,
    /// The rule's number, as it was sent.
    rule: Option<String>,
    turn: Option<Duration>,
    game: Option<Duration>,
    has_endless_game: bool,
    left: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<u64>,
    memory: Option<u64>,
    table_bytes: Option<u64>,
    threads: u64,
}

impl Info {
    pub(super) fn rule(&self) -> Result<Rule, String> {
        let text = self.rule.as_deref().unwrap_or("0");
        let name = match text.parse::<u8>() {
            Ok(0) => return Ok(Rule::Freestyle),
            Ok(1) => return Ok(Rule::Standard),
            Ok(2) if self.dialect >= Dialect::Yixin => return Ok(Rule::Renju),
            Ok(4 | 5) => return Ok(Rule::Renju),
            Ok(2..8) => "a continuous game",
            Ok(8..16) => "caro",
            _ => "unknown",
        };

        Err(format!(
            "rule {} is {name}, and dooz plays only 0 (freestyle), 1 (exactly five) and 4 (renju)",
            quoted(text)
        ))
    }

    /// Takes one `INFO` line. Unknown keys are ignored, and a bad value changes nothing.
    pub(super) fn set(&mut self, text: &str) -> Result<(), String> {
        let (key, value) = first_word(text);
        let refusal = || format!("INFO {key} needs a whole number, not {}", quoted(value));
        let number = || match value.parse::<i128>() {
            Ok(number) => Ok(number.clamp(0, u64::MAX.into()) as u64),
            Err(_) => Err(refusal()),
        };
        let limit = || number().map(|number| Some(number).filter(|&number| number > 0));

        match key.to_ascii_lowercase().as_str() {
            "rule" => self.rule = Some(value.into()),
            "timeout_turn" => self.turn = Some(Duration::from_millis(number()?)),
            "timeout_match" => {
                self.game = limit()?.map(Duration::from_millis);
                self.has_endless_game = self.game.is_none();
                self.left = self.game;
            }
            "time_left" => self.left = Some(Duration::from_millis(number()?)),
            "max_node" => self.nodes = limit()?,
            "max_depth" => self.depth = limit()?,
            "max_memory" => self.memory = limit()?,
            "hash_size" => self.table_bytes = Some(number()?.saturating_mul(1024)),
            "thread_num" => self.threads = number()?,
            "show_detail" => self.wants_detail = number()? > 0,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn restart(&mut self) {
        self.left = self.game;
    }

    /// Keeps the game's clock, in case the manager does not say what is left.
    pub(super) fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time));
    }

    /// A move's share of the game's clock, if there is one.
    pub(super) fn usual_time(&self) -> Option<Duration> {
        let left = self.left.filter(|_| !self.has_endless_game)?;
        Some(less_safety(left / MOVES_AHEAD))
    }

    /// The most time for a move, which is [`Duration::MAX`] if there is no limit.
    pub(super) fn move_time(&self) -> Duration {
        let share = self.usual_time().map(|usual| usual * pace::LONGEST);
        let fallback = match (self.nodes, self.depth) {
            (Some(_), _) => None,
            (None, Some(_)) => Some(TURN_FOR_A_DEPTH),
            (None, None) if self.game.is_some() => None,
            (None, None) => Some(DEFAULT_TURN),
        };

        let turn = self.turn.or(fallback).map(less_safety);
        turn.into_iter().chain(share).min().unwrap_or(Duration::MAX)
    }

    /// The limits for a move, of whose `time` so much is `spent` already.
    pub(super) fn limits(&self, time: Duration, spent: Duration) -> SearchLimits {
        let depth = self.depth.and_then(|depth| depth.try_into().ok());

        SearchLimits {
            time: (time < Duration::MAX).then(|| time.saturating_sub(spent)),
            nodes: self.nodes.unwrap_or(u64::MAX),
            depth: depth.unwrap_or(u32::MAX),
            threads: self.threads.try_into().unwrap_or(usize::MAX),
        }
    }

    pub(super) fn table_bytes(&self) -> usize {
        let room = self.memory.map(|it| it.saturating_sub(OTHER_BYTES));
        let bytes = room.into_iter().chain(self.table_bytes).min();
        bytes
            .and_then(|it| it.try_into().ok())
            .unwrap_or(usize::MAX)
    }
}

fn less_safety(time: Duration) -> Duration {
    (time - time / 20).saturating_sub(SAFETY)
}
