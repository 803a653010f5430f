//! Flags that several commands share.

use std::time::Duration;

use crate::formats::Reader;
use crate::game::{Board, BoardChoice, Mark, Rule, Variant, parse_size};
use crate::limits::Limits;
use anyhow::Result;

use super::interrupt;

const MAX_SECONDS: f64 = 1e7;
const MAX_MEGABYTES: i64 = 1 << 20;

#[derive(clap::Args, Clone, Copy, Default)]
pub(crate) struct BoardArgs {
    /// The board's size, up to 20x20; with a side over 8 the game is five in a row [default: 3x3]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size)]
    pub(crate) size: Option<(usize, usize)>,

    /// How many marks in a row win [default: 3, or 5 with a side over 8]
    #[arg(short, value_name = "K")]
    pub(crate) k: Option<usize>,

    /// With a side over 8: whether six or more in a row win [default: freestyle, where they do]
    #[arg(long, value_name = "freestyle|standard")]
    pub(crate) rule: Option<Rule>,
}

impl BoardArgs {
    pub(crate) fn choice(&self) -> BoardChoice {
        BoardChoice {
            size: self.size,
            k: self.k,
            rule: self.rule,
        }
    }

    pub(crate) fn variant(&self) -> Result<Variant> {
        Ok(self.choice().or(Board::classic().into())?)
    }

    /// The board, for a command that takes none over 8×8.
    pub(crate) fn board(&self) -> Result<Board> {
        Ok(self.variant()?.try_into()?)
    }

    /// A reader of positions on the board that the flags ask for.
    pub(crate) fn reader(&self) -> Reader {
        self.choice().into()
    }

    /// The same, for a command that takes no board over 8×8.
    pub(crate) fn small_reader(&self) -> Result<Reader> {
        if self.rule == Some(Rule::Standard) {
            self.board()?;
        }
        Ok(self.reader())
    }
}

impl From<BoardChoice> for BoardArgs {
    fn from(BoardChoice { size, k, rule, .. }: BoardChoice) -> Self {
        Self { size, k, rule }
    }
}

#[derive(clap::Args, Clone, Copy)]
pub(crate) struct LimitArgs {
    /// Give up on a search or a proof after this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, display_order = 800)]
    pub(crate) time_limit: Option<Duration>,

    /// The most memory for a search's tables [default: 1024]
    #[arg(long, value_name = "MB", display_order = 801)]
    #[arg(value_parser = megabytes())]
    pub(crate) memory: Option<u32>,
}

impl LimitArgs {
    pub(crate) fn limits(&self) -> Limits {
        self.limits_or(Limits::default())
    }

    /// The limits that the flags ask for; what they leave out comes from `fallback`.
    pub(crate) fn limits_or(&self, fallback: Limits) -> Limits {
        let time = self.time_limit.unwrap_or(fallback.time());
        let megabytes = self
            .memory
            .map_or(fallback.megabytes(), |memory| memory as usize);

        fallback
            .with_time(time)
            .with_megabytes(megabytes)
            .with_stop(interrupt::stop())
    }
}

pub(crate) fn megabytes() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=MAX_MEGABYTES)
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err(format!(
            "give a number of seconds above 0 and up to {MAX_SECONDS}"
        )),
    }
}

/// For flags such as `--as` and `--to-move`.
pub(crate) fn parse_mark(text: &str) -> Result<Mark, String> {
    match text {
        "x" | "X" => Ok(Mark::X),
        "o" | "O" => Ok(Mark::O),
        _ => Err("give x or o".into()),
    }
}
